"""Everything that people see and press."""
