"""The shared rules core: pure, synchronous, one module per rule set."""
