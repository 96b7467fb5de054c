"""Publishing, reading, revising and exporting the monthly lists."""
