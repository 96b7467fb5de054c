"""What the calculator takes from a stored ledger."""

from dataclasses import replace

import numpy as np

from ledger import clock
from ledger.array_types import Entries
from ledger.dates import month_of
from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem
from ledger.records import Speed
from ledger.services.explain.calculator import rating_used
from ledger.services.explain.games import history_of
from ledger.services.explain.imagined import ImaginedLedger, Side
from ledger.services.identity.find import find_player
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.ratings import lists
from ledger.store.results import games


def imagine(database: Database) -> ImaginedLedger:
    with database.reading() as connection:
        state = LedgerState(connection)
        return ImaginedLedger(state.rulebook, state.opening, state.last)


def side_of(database: Database, ledger: ImaginedLedger, player_id: str, speed: Speed) -> Side:
    """A player as they would play today. They must have a rating to play on."""
    with database.reading() as connection:
        state = LedgerState(connection)
        player = find_player(state, player_id, exactly=True)
        entries = _entries_to_play_on(state, player.number)
        starts = state.starts([player.number])
        past_peaks = state.past_peaks([player.number])
        hides_ages = not state.settings.show_birth_years
    side = Side(None, player.id, player.name or player.id, player.birth_year, entries, starts, past_peaks)
    rating = rating_used(ledger, side, speed)
    if not rating or (hides_ages and _goes_by_age(ledger, side, speed)):
        phrase = Phrase("{name} has no rating at this speed. Type a number.", name=side.name)
        raise LedgerError(Problem("no-rating-at-speed", phrase))
    return replace(side, rating=rating)


def _goes_by_age(ledger: ImaginedLedger, side: Side, speed: Speed) -> bool:
    """Whether a child and an adult would start differently. The rating would then tell anyone which this is."""
    as_child = replace(side, born=clock.today().year)
    as_adult = replace(side, born=0)
    return rating_used(ledger, as_child, speed) != rating_used(ledger, as_adult, speed)


def _entries_to_play_on(state: LedgerState, player: int) -> Entries:
    """Those of the published lists or, on a ladder, where the last day of play left the player."""
    if not state.rulebook.on(month_of(clock.today()) + 1).daily:
        return lists.read_entries(state.connection, state.published, [player])
    last = max(games.lists_spanned(state.connection).stop - 1, state.last)
    entries = history_of(state, [player], last + 1).whole(last)
    entries["list"] = np.minimum(entries["list"], month_of(clock.today()))
    return entries
