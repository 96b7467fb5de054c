"""An event as a file."""

from ledger.services.events.show import event_results, find_event
from ledger.services.state import LedgerState
from ledger.store import players
from ledger.store.database import Database
from ledger.writers.event_trf import Particulars, event_as_trf


def event_trf(database: Database, which: str, birth_years: bool = False) -> bytes:
    with database.reading() as connection:
        state = LedgerState(connection)
        report = event_results(state, find_event(state, which))
        found = players.players_by(connection, "id", [row.player.id for row in report.players])
    particulars = {
        each.id: Particulars(
            each.sex,
            each.title,
            each.federation,
            each.fide_id,
            each.birth_year * (birth_years and not each.erased_from),
        )
        for each in found.values()
    }
    return event_as_trf(report, particulars)
