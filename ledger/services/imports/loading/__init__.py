"""An import's rows, and the stored games that they could be, made ready to compare."""
