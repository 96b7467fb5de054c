"""Which player a name or an id is."""
