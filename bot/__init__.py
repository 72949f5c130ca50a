"""Lootledger: wealth and gear for shared tabletop campaigns."""
