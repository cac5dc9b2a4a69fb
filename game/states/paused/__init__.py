"""The pause menu, and what it opens over the still picture."""
