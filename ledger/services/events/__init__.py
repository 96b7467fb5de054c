"""Showing, correcting and storing events and their games."""
