"""Game time, and what waits for it."""
