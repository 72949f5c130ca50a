"""A small Discord on loopback, for running the real process under load and through faults."""
