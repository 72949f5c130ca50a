"""Parties that are out on their own, each in a place with its own stash, market and battle."""
