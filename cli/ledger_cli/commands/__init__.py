"""The commands, a feature a file."""
