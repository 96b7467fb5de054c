"""Log lines about changes to players."""

from ledger.messages import Phrase

WORDING: dict[str, Phrase] = {}
