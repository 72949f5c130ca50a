"""Shops, under whichever economies are on."""
