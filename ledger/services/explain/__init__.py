"""The working behind a rating, and the calculator."""
