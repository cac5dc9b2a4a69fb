"""The screens after a run."""
