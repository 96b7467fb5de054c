"""Tables with a player a row. TRF files share the step from cells to pairings."""
