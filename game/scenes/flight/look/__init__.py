"""The stage, and how each kind of thing on it looks."""
