"""What every purchase and sale goes through, whatever the economy."""
