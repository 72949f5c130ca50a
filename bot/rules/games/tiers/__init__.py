"""Frameworks Games: tiered assets, Currency, Treasure and being Strapped."""
