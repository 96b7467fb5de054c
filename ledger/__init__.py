"""elobook: a chess rating ledger for clubs and federations."""
