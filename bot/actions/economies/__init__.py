"""Buying and selling, and the actions that belong to one rule set."""
