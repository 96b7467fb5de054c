"""Cells to values: dates, results, time controls, people and headings."""
