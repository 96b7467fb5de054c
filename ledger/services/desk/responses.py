"""What a closed submission tells its sender: the officer's own words, or a code that is worded when it is read."""

from ledger.messages import Phrase, Verbatim
from ledger.services.log.read import worded
from ledger.services.state import LedgerState
from ledger.store import desk, log
from ledger.store.database import Connection
from ledger.views.receipts import nothing_new
from ledger.views.records import Outcome

# A code begins with a tab. What a person types is stripped, so it cannot be taken for one.
ERASURE = "\terasure"
_NOTHING_NEW = "\tunchanged"
_LOG_LINE = "\tline"  # Followed by the number of the import's line in the log.


def typed_response(text: str) -> str:
    return text.strip()


def accepted_response(connection: Connection, outcome: Outcome) -> str:
    """Call it in the import's transaction."""
    if not outcome.stored:
        return _NOTHING_NEW
    return f"{_LOG_LINE}{desk.last_import(connection)}"


def worded_response(connection: Connection, response: str) -> Phrase | None:
    if not response:
        return None
    if response == ERASURE:
        return Phrase(
            "A player who may be named in it has been erased, so its files were removed. Please send it again."
        )
    if response == _NOTHING_NEW:
        return nothing_new().summary
    if response.startswith(_LOG_LINE):
        number = int(response.removeprefix(_LOG_LINE))
        line = log.lines(connection, [number])[number]
        return worded(LedgerState(connection), [line.text])[0]
    return Verbatim(response)
