"""Measurements of the real bot. docs/performance.md gives the method and the results."""
