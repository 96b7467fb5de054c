"""Log lines about corrections to games and events."""

from ledger.messages import Phrase

WORDING: dict[str, Phrase] = {}
