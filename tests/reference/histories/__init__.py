"""Small, messy histories from a seed, told both to the command line and to the model."""
