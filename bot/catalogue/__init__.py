"""Loading item definitions and matching names."""
