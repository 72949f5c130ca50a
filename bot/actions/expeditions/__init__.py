"""The shared world: expeditions, hauls, shops and trades."""
