"""Member lists and rating lists."""
