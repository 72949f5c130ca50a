"""The PostgreSQL engine. Only this package needs the `postgresql` extra."""
