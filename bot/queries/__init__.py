"""Data for views. A query authorises and reads, changes nothing, and knows nothing of Discord."""
