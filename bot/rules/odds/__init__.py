"""Chances: what the rules may give, and how the dice have fallen."""
