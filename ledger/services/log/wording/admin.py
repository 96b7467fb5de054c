"""Log lines about the ledger, its rules and its lists."""

from ledger.messages import Phrase

WORDING: dict[str, Phrase] = {}
