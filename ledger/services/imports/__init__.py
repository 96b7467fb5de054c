"""Bringing in results and members: each game once, or a question."""
