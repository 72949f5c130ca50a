"""Entries, the hash chain, fair dice, undo and verification. All pure."""
