"""Each rule set's own controls on the player's panel."""
