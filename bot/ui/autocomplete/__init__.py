"""Suggestions while someone types an option."""
