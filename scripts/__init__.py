"""Scripts that regenerate parts of the manual."""
