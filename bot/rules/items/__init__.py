"""Using, damaging and awarding items."""
