"""The published games, each declared as a rule set."""
