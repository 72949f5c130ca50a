"""Reading the file that `/campaign export` writes."""
