"""The GM's panel: the controls on /party, and the pages that they lead to."""
