"""How names are spelt, and which are alike."""
