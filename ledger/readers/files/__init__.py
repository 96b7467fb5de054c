"""Bytes to text, and to rows of cells."""
