"""An event as a file."""

from ledger.services.events.show import event_results, find_event
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.people.players import Player, players_by
from ledger.writers.event_trf import Particulars, event_as_trf


def event_trf(database: Database, which: str, birth_years: bool = False) -> bytes:
    with database.reading() as connection:
        state = LedgerState(connection)
        event = find_event(state, which, follow_merge=True)
        results = event_results(state, event)
        results.name = event.name or results.name  # With no section, so that the file finds its event again.
        players = players_by(connection, "id", [row.player.id for row in results.players])
    particulars = {player.id: _particulars(player, birth_years) for player in players.values()}
    return event_as_trf(results, particulars)


def _particulars(player: Player, with_birth_year: bool) -> Particulars:
    """An erased player's birth year is never shown."""
    birth_year = player.birth_year if with_birth_year and not player.erased_from else 0
    return Particulars(player.sex, player.title, player.federation, player.fide_id, birth_year)
