"""How each game ended, and whether it counts."""
