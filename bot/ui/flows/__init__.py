"""Interactions of several steps, and what follows a commit."""
