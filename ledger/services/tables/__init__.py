"""The whole ledger as columns, for analysis elsewhere."""
