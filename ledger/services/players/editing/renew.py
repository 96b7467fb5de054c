"""Renewing many memberships at once."""

from collections.abc import Sequence
from datetime import date

from ledger.messages import SEMICOLON, Phrase, Plural, Series
from ledger.services.changes import Consent
from ledger.services.identity.find import find_player
from ledger.services.players.editing.checks import Edit
from ledger.services.players.editing.edit import apply_edit
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.views.records import Outcome, Status

_MOST_NAMED = 60


def renew_memberships(database: Database, ids: Sequence[str], until: date, consent: Consent) -> Outcome:
    """All or none. Each is an edit of that player, with its own line in the log."""
    edit = Edit({"member_until": until.isoformat()})
    renewed = []
    with database.writing(consent.dry_run) as connection:
        for who in ids:
            state = LedgerState(connection)
            if apply_edit(database, state, who, edit, consent).status is not Status.UNCHANGED:
                renewed.append(find_player(state, who).label)
    if not renewed:
        return Outcome("nothing-to-change", Phrase("Nothing to change: it is stored so already."), Status.UNCHANGED)
    summary = Plural(
        "{count:,} player is paid up until {date}: {players}",
        "{count:,} players are paid up until {date}: {players}",
        count=len(renewed),
        date=until,
        players=Series(renewed, SEMICOLON, _MOST_NAMED),
    )
    return Outcome("memberships-renewed", summary, Status.of(consent.dry_run))
