"""Adding a player by hand, and changing their details, membership or rating."""
