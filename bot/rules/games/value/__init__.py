"""Wealth checks, licences and the black market, after d20 Modern."""
