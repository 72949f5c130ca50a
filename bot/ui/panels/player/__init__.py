"""The player's panel: the controls on a sheet, and the pages that they lead to."""
