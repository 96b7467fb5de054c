"""Taking back a list that was published before its date."""

from collections.abc import Iterator

import numpy as np

from ledger import clock
from ledger.dates import Month, first_day, month_name
from ledger.errors import LedgerError
from ledger.messages import Blank, Note, Phrase, Plural, Problem, Series, TakeAction
from ledger.rules.arrays import joined
from ledger.rules.games import GAME, Mark, has, is_played, set_mark
from ledger.rules.schedule import schedule
from ledger.services.changes import Change, Consent, record
from ledger.services.events.save import EventEdit, is_settled, load_waiting_events, save_events, spans_of
from ledger.services.identity.traces import Trace, redated
from ledger.services.imports.storing.undo_record import UndoRecord
from ledger.services.lists.early import early_lists
from ledger.services.state import LedgerState
from ledger.store.database import Connection, Database
from ledger.store.log_text import LogText
from ledger.store.people.former_details import first_open_list, show_today_from
from ledger.store.ratings import lists
from ledger.store.ratings.early_lists import drop_lists, redate
from ledger.store.results import imports
from ledger.views.records import Outcome


def unpublish(database: Database, month: Month | None, consent: Consent) -> Outcome:
    """That list and any after it, or else the last one. What came in meanwhile goes where it would have gone."""
    with database.writing(consent.dry_run) as connection:
        state = LedgerState(connection)
        first = state.require_published(month)
        _require_early(state, first)
        months = range(first, state.last + 1)
        notes = list(_rules_keep_their_date(state, first))
        for last in reversed(months):
            notes += _take_back(LedgerState(connection), last)

        text = LogText("unpublished", lists=[LogText("named-list", month=month_name(month)) for month in months])
        outcome = record(database, connection, Change("unpublish", text), consent)
        phrase = Phrase("Files, pages and print-outs that were made of it are out of date: take those back yourself.")
        outcome.notes += [*notes, Note("copies-of-the-list", phrase)]
        return outcome


def revocable_lists(database: Database) -> list[str]:
    with database.reading() as connection:
        return [month_name(month) for month in early_lists(LedgerState(connection))]


def _require_early(state: LedgerState, month: Month) -> None:
    if month in early_lists(state):
        return
    if month == state.opening:
        phrase = Phrase("List {list} is the opening list, which was loaded and not published.", list=month_name(month))
        remedy = TakeAction(Phrase("Undo the import that loaded it"), "undo", Blank("IMPORT"))
        raise LedgerError(Problem("opening-list-stays", phrase, remedies=[remedy]))
    phrase = Phrase(
        "List {list} has been in force since {date}, so it can no longer be taken back. It can still be corrected.",
        list=month_name(month),
        date=min(first_day(month), clock.today()),
    )
    raise LedgerError(Problem("list-in-force", phrase))


def _take_back(state: LedgerState, month: Month) -> list[Note]:
    """For the last list."""
    connection = state.connection
    published = lists.published_list(connection, month)
    assert published
    later_imports = {line: UndoRecord(arrays) for line, arrays in imports.imports_from(connection, published.published)}

    drop_lists(connection, month)
    _redate(connection, month, later_imports)

    state = LedgerState(connection)
    edits = load_waiting_events(state)
    for edit in edits:
        _rename_list_of_late_games(state, edit, month)
    notes = list(_end_seasons(state, edits, list(later_imports.values())))
    saved = save_events(state, edits)

    before = joined([edit.stored for edit in edits], GAME)
    is_moved = is_played(before) & (before["list"] != month) & (saved.games["list"] == month)
    if count := int(np.count_nonzero(is_moved)):
        phrase = Plural(
            "{count:,} game that came in meanwhile now waits for list {list}.",
            "{count:,} games that came in meanwhile now wait for list {list}.",
            count=count,
            list=month_name(month),
        )
        notes.append(Note("games-moved-back", phrase))
    return notes


def _redate(connection: Connection, month: Month, later_imports: dict[int, UndoRecord]) -> None:
    """What was stored for the list after this one is for this one, also in what it takes to undo an import."""
    redate(connection, month + 1, month)
    first_open = first_open_list(connection)
    show_today_from(connection, first_open)
    for line, undo in later_imports.items():
        undo.redate(month + 1, month)
        traces = [redated(Trace(*row), month + 1, first_open) for row in imports.read_traces(connection, line)]
        imports.replace_import(connection, line, undo.arrays, traces)


def _rename_list_of_late_games(state: LedgerState, edit: EventEdit, month: Month) -> None:
    """A late game that the officer let onto the coming list stays on the coming list."""
    is_named = has(edit.games, Mark.LIST_NAMED) & (edit.games["list"] == month + 1)
    if not is_named.any():
        return
    unnamed = edit.games.copy()
    set_mark(unnamed, Mark.LIST_NAMED, False)
    schedule(unnamed, spans_of([edit]), state.rulebook, state.opening, month)
    edit.games["list"][is_named & has(unnamed, Mark.LATE)] = month


def _end_seasons(state: LedgerState, edits: list[EventEdit], later_imports: list[UndoRecord]) -> Iterator[Note]:
    """An event turns into a season if it gains games after some were published, and now none of these were."""
    turned = set()
    for undo in later_imports:
        for number, (before, after) in undo.event_changes.items():
            if after["season"] and not before["season"]:
                turned.add(number)
    for edit in edits:
        event = edit.event
        if event.number in turned and event.season and not is_settled(state, edit.games).any():
            edit.event = event._replace(season=False)
            phrase = Phrase(
                "{event} (event {number}) is rated as a whole again.", event=event.title, number=event.number
            )
            remedy = TakeAction(Phrase("Rate its games month by month"), "event correct", event.number, season=True)
            yield Note("no-longer-a-season", phrase, remedies=[remedy])


def _rules_keep_their_date(state: LedgerState, first: Month) -> Iterator[Note]:
    """Their date may have been chosen, so it is left to the officer."""
    months = [since for since, _ in state.rulebook.rule_sets if first < since <= state.coming]
    if months:
        phrase = Phrase("The rules still change on list {lists}.", lists=Series(map(month_name, months)))
        remedy = TakeAction(Phrase("Change them sooner"), "rules set", Blank("FILE"), since=month_name(first))
        yield Note("rules-keep-their-date", phrase, remedies=[remedy])
