"""From a file's sheets to catalogue changes or holdings, by guesses that a GM can change."""
