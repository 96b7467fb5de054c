"""Pairings as chess-results prints them: a board a row, with the same columns for both players."""
