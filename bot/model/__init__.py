"""Frozen state, item definitions and refusals."""
