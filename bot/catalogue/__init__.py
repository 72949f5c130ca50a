"""Finding items by name, in a catalogue and in a pack."""
