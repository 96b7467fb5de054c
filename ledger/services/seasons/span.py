"""Which lists a season covers."""

from ledger.dates import Month, month_name
from ledger.errors import LedgerError, NotFound
from ledger.messages import Phrase, Problem
from ledger.services.lists.today import last_list_to_come
from ledger.services.state import LedgerState

Span = range  # Of lists.
USUAL_LISTS = 12


def span_of(state: LedgerState, first: Month | None, last: Month | None) -> Span:
    """By default the twelve lists that end with the waiting games. It never reaches beyond the ledger's games."""
    to_come = last_list_to_come(state)
    last = min(last or to_come, to_come)
    first = first or last - USUAL_LISTS + 1
    if first > last:
        phrase = Phrase(
            "The report would begin with list {first}, after its last list, {last}.",
            first=month_name(first),
            last=month_name(last),
        )
        raise LedgerError(Problem("span-backwards", phrase))
    earliest = first_with_games(state)
    if last < earliest:
        phrase = Phrase("This ledger rates games from list {list} on.", list=month_name(earliest))
        raise NotFound(Problem("before-first-games", phrase))
    return range(max(first, earliest), last + 1)


def first_with_games(state: LedgerState) -> Month:
    """The first list that can rate a game, as the opening list does not."""
    first = state.published[0] if state.published else state.coming
    return max(first, state.opening + 1)
