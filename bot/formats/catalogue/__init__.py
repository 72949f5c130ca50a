"""The columns of a catalogue, the shipped list, and catalogues as files."""
