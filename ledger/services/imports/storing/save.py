"""An import written to the ledger: its players, games and sources, its log line, and what it takes to undo it."""

from collections.abc import Sequence

import numpy as np

from ledger.array_types import Numbers, Records
from ledger.messages import Message, Phrase
from ledger.progress import announce
from ledger.records import Reading
from ledger.rules.arrays import joined, occurrences
from ledger.services.changes import Change, Consent, record
from ledger.services.events.save import save_events
from ledger.services.imports.entrants import Entrants
from ledger.services.imports.matching.overlaps import pair_equal
from ledger.services.imports.matching.sources import Version
from ledger.services.imports.questions.files import FileQuestions
from ledger.services.imports.storing.apply import Applied
from ledger.services.imports.storing.birth_years import fill_in_birth_years
from ledger.services.imports.storing.forecast import add_forecast
from ledger.services.imports.storing.guests import note_members_by_name
from ledger.services.imports.storing.newcomers import Newcomers
from ledger.services.imports.storing.notes import kept_without_rows
from ledger.services.imports.storing.receipt import Done
from ledger.services.imports.storing.undo_record import UndoRecord
from ledger.services.state import LedgerState
from ledger.store import log
from ledger.store.database import Database
from ledger.store.results import games as game_store
from ledger.store.results.imports import note_empty_import, remember_answers
from ledger.store.results.sources import SOURCE_ROW, Source, fingerprints, save_sources
from ledger.views.receipts import Receipt
from ledger.views.records import Named

_CONTENT = ("fingerprint", "details", "game", "day", "end", "has_left")


def store_import(
    database: Database,
    applied: Applied,
    versions: list[Version],
    entrants: Entrants,
    readings: Sequence[Reading],
    asking: FileQuestions,
    consent: Consent,
    limit: int | None,
) -> Receipt:
    state = applied.both.state
    connection = state.connection
    register = entrants.register
    notes: list[Message] = [*entrants.identifier.remarks(), *fill_in_birth_years(state, applied, entrants)]
    notes += note_members_by_name(state, entrants, asking)
    traces = entrants.identifier.save()
    saved = save_events(state, applied.edits)
    _copy_exclusions(applied)

    newcomers = Newcomers(applied, entrants, asking, saved.games)

    done = Done(applied, saved.games)
    receipt = done.receipt(readings, asking)
    receipt.warnings += [
        *kept_without_rows(applied, versions),
        *notes,
        *newcomers.notes,
        *asking.questions.unused_answers(),
    ]
    receipt.players_added = len(newcomers.members)
    receipt.guests_added = len(register.new) - len(newcomers.members)
    receipt.new_players = [Named(player.id, player.name) for player in newcomers.members[:limit]]

    # Sorting, trimming or respelling a sheet changes its source, and nothing that the log should tell of.
    is_logged = bool(done.has_changes or register.new or traces or newcomers.has_changes or asking.questions.answered)
    number = log.next_line(connection) if is_logged else 0
    undo = UndoRecord.of_games(applied)
    _save_sources(applied, versions, number, undo)
    if is_logged:
        first = min(filter(None, (saved.first, newcomers.guest_ratings.first_list())), default=0)
        text = newcomers.guest_ratings.log_text(done.log_text(receipt))
        change = Change("import", text, first, alters_games=bool(first))
        receipt.outcome = record(database, connection, change, consent)
        receipt.outcome.id = str(number)
        undo.note_players(register.first_new, len(register.new))
        newcomers.note_for_undo(undo)
        undo.save(connection, number, traces)
        remember_answers(connection, number, asking.questions.to_remember)
    else:
        note_empty_import(connection)

    announce(Phrase("Working out the changes"))
    add_forecast(LedgerState(connection), receipt, saved.games, done.is_added, limit)
    return receipt


def _copy_exclusions(applied: Applied) -> None:
    """The officer's reason goes with a game that moves to another event."""
    connection = applied.both.state.connection
    moved = [match.game.position for match in applied.plan.changes if "event" in match.differences]
    before = applied.both.games[["event", "number"]][moved].tolist()
    after = applied.games[["event", "number"]][moved].tolist()
    reasons = game_store.exclusion_reasons(connection, {event for event, _ in before}) if moved else {}
    for (old_event, old_number), (event, number) in zip(before, after, strict=True):
        if (old_event, old_number) in reasons:
            game_store.set_exclusion(connection, event, number, reasons[old_event, old_number])
        if (old_event, 0) in reasons and applied.events[event].withdrawn:
            game_store.set_exclusion(connection, event, 0, reasons[old_event, 0])


def _save_sources(applied: Applied, versions: list[Version], number: int, undo: UndoRecord) -> None:
    as_read = applied.both.rows.as_read.copy()
    as_read["game"] = applied.ids_by_row()
    as_read["import_number"] = number
    removed = np.array([0, *applied.both.ids(applied.plan.removals)], np.int64)
    differs = _contents(as_read) != _contents(applied.both.last_read)
    changed = []
    for version in versions:
        source = version.source
        has_same_rows = len(source.rows) == len(as_read[version.rows]) and not len(version.absent)
        if has_same_rows and not differs[version.rows].any():
            continue
        rows = _with_those_that_left(as_read[version.rows], version.absent, removed, number)
        if not version.typed:  # A correction finds a typed row by its place.
            rows = _in_order(rows)
        if len(source.rows):
            ours, theirs = pair_equal(_contents(rows), _contents(source.rows))
            if len(ours) == len(rows) == len(source.rows):
                continue
            rows["import_number"][ours] = source.rows["import_number"][theirs]
            undo.note_source(source, np.delete(source.rows, theirs))
        changed.append(Source(source.number, source.kind, rows))
    save_sources(applied.both.state.connection, changed)


def _with_those_that_left(present: Records, absent: Records, removed: Numbers, number: int) -> Records:
    """A row that has gone is remembered while its game is kept, so that it adds nothing if it comes back."""
    if not len(absent):
        return present
    left = absent[~np.isin(absent["game"], removed) & ~np.isin(absent["game"], present["game"])]
    left["has_left"] = True
    left["import_number"] = number
    return joined([present, left], SOURCE_ROW)


def _in_order(rows: Records) -> Records:
    """Every game's first row comes before any copy, so that when a copy is deleted it is the copy that is missed."""
    if (np.diff(rows["game"]) > 0).all():
        return rows
    return rows.take(np.lexsort((rows["game"], occurrences(rows["game"]), rows["has_left"])))


def _contents(rows: Records) -> Numbers:
    return fingerprints(*(rows[column] for column in _CONTENT))
