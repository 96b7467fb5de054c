"""Results and gains over a span of lists."""
