"""Hauls: what a GM gives a party, and how the party shares it out."""
