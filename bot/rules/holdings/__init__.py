"""What a holder has, and the limits on it."""
