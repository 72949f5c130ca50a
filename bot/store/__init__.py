"""All SQL: migrations, the one writer and the readers."""
