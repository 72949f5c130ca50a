"""What an operator runs: the service, its backups, restoring and the doctor."""
