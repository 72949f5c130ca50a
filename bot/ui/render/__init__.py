"""Turning data into embeds and lines of markdown. Nothing here sends anything."""
