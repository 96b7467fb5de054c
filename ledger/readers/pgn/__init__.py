"""PGN files."""
