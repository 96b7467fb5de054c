"""What a submission tells its sender: the officer's own words, or a code that is worded when it is read."""

from ledger.messages import Phrase, Verbatim
from ledger.services.log.read import worded
from ledger.services.state import LedgerState
from ledger.store import log
from ledger.store.database import Connection
from ledger.views.receipts import nothing_new
from ledger.views.records import Outcome

# A code begins with a tab. What a person types is stripped, so it cannot be taken for one.
ERASURE = "\terasure"
REPLACED = "\treplaced"
DISCARDED = "\tdiscarded"  # A draft, which nobody else has seen.
UNTOUCHED = "\tuntouched"  # A correction that was only opened.
SET_APART = "\tapart"  # A draft from a form that was left open.
_NOTHING_NEW = "\tunchanged"
_LOG_LINE = "\tline"  # Followed by the number of the import's line in the log.

WHY_SET_APART = Phrase("This night was changed or sent in another window, so what is typed here is a draft of its own.")


def typed_response(text: str) -> str:
    return text.strip()


def accepted_response(outcome: Outcome) -> str:
    if not outcome.stored:
        return _NOTHING_NEW
    return f"{_LOG_LINE}{outcome.id}"


def import_number(response: str) -> int:
    """0 if it stored nothing, or was accepted by release 0.1.0."""
    return int(response.removeprefix(_LOG_LINE)) if response.startswith(_LOG_LINE) else 0


def worded_response(connection: Connection, response: str) -> Phrase | None:
    if response in ("", UNTOUCHED):
        return None
    if response == ERASURE:
        return Phrase(
            "A player who may be named in it has been erased, so its files were removed. Please send it again."
        )
    if response == REPLACED:
        return Phrase("A corrected report has taken its place.")
    if response == SET_APART:
        return WHY_SET_APART
    if response == DISCARDED:
        return Phrase("It was thrown away without being sent.")
    if response == _NOTHING_NEW:
        return nothing_new().summary
    if number := import_number(response):
        line = log.lines(connection, [number])[number]
        return worded(LedgerState(connection), [line.text])[0]
    return Verbatim(response)
