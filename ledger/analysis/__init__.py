"""Second opinions on a ledger. They only read, and nothing else in the library imports them."""
