"""Where a sheet's games stand, and what each column holds."""
