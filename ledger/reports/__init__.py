"""Lists, statements and charts in each format."""
