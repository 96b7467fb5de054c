"""Which row of a file is which stored game. Nothing here reads or writes the ledger."""
