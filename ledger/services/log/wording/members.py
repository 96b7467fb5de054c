"""Log lines about imported members."""

from ledger.messages import Phrase

WORDING: dict[str, Phrase] = {}
