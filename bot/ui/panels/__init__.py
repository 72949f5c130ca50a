"""The private pages that commands such as `/sheet` and `/party` show."""
