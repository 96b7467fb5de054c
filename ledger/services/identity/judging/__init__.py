"""The evidence for and against a name being a player, and the rules that weigh it."""
