"""Log lines about accounts and submissions."""

from ledger.messages import Phrase

WORDING: dict[str, Phrase] = {}
