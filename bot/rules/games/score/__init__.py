"""Immortal Freedom RPG: Wealth Scores, wealth dice and group purchases."""
