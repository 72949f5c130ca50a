"""Using, giving and listing items."""
