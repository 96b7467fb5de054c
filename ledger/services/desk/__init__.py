"""The web desk's accounts, and what arbiters submit."""
