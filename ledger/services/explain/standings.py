"""What the calculator takes from a stored ledger."""

from dataclasses import replace

from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem
from ledger.records import Speed
from ledger.services.explain.calculator import rating_used
from ledger.services.explain.imagined import ImaginedLedger, Side
from ledger.services.identity.find import find_player
from ledger.services.state import LedgerState
from ledger.store import lists
from ledger.store.database import Database


def imagine(database: Database) -> ImaginedLedger:
    with database.reading() as connection:
        state = LedgerState(connection)
        return ImaginedLedger(state.rulebook, state.opening, state.last)


def side_of(database: Database, ledger: ImaginedLedger, player_id: str, speed: Speed) -> Side:
    """A player as the published lists leave them. They must have a rating to play on."""
    with database.reading() as connection:
        state = LedgerState(connection)
        player = find_player(state, player_id, exactly=True)
        entries = lists.read_entries(connection, state.published, [player.number])
        starts = state.starts([player.number])
    side = Side(None, player.id, player.name or player.id, player.birth_year, entries, starts)
    rating = rating_used(ledger, side, speed)
    if not rating:
        phrase = Phrase("{name} has no rating at this speed. Type a number.", name=side.name)
        raise LedgerError(Problem("no-rating-at-speed", phrase))
    return replace(side, rating=rating)
