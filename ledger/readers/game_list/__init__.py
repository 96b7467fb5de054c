"""Games listed one by one. PGN files share the steps from cells to reports."""
