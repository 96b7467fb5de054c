"""Which lists a season covers."""

from itertools import groupby

from ledger.dates import Month, month_name
from ledger.errors import LedgerError, NotFound
from ledger.messages import Phrase, Problem
from ledger.services.lists.today import last_list_to_come, lists_with_games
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
    earliest = lists_with_games(state).start
    if last < earliest:
        phrase = Phrase("This ledger rates games from list {list} on.", list=month_name(earliest))
        raise NotFound(Problem("before-first-games", phrase))
    return range(max(first, earliest), last + 1)


def spans_by_year(state: LedgerState) -> dict[int, Span]:
    """The lists that rate each year's games, which run from February to January. The latest year comes first."""
    spans = {}
    for year, lists in groupby(lists_with_games(state), key=lambda month: (month - 1) // 12):
        months = list(lists)
        spans[year] = range(months[0], months[-1] + 1)
    return dict(reversed(spans.items()))
