"""Hauls and loot tables."""
