"""Log lines about imported results."""

from ledger.messages import Phrase

WORDING: dict[str, Phrase] = {}
