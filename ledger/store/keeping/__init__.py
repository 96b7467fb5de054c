"""The ledger as a whole: its file, its copies and its format."""
