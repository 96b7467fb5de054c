"""The studies in words, tables and charts."""
