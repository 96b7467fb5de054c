"""FIDE tournament reports."""
