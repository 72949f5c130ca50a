"""Creating characters and editing their sheets."""
