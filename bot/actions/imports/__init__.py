"""Bringing in a catalogue or a party's holdings from a file, after a preview."""
