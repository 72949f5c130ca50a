"""The one grammar of typed lists, such as `237 gp, 2 potions; Mira: Longsword (A)`."""
