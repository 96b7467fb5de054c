"""The ledger in a browser, for the person at this computer alone."""
