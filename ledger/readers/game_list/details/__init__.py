"""The rest of a game's row: names, colours, clocks and dates."""
