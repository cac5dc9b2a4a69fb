"""From a file's bytes to checked tables and back, with messages that say what to mend."""
