"""A plan carried out: events, games, sources, the receipt, and what it takes to undo it."""
