"""Taking back an import, as a correction like any other."""

import numpy as np

from ledger.array_types import Games, Numbers
from ledger.dates import Month
from ledger.messages import Note, Phrase, Plural
from ledger.rules.arrays import distinct, is_among, joined
from ledger.rules.games import GAME, Mark, has, is_played, set_mark
from ledger.rules.history import SPEEDS
from ledger.services.changes import Change, Consent, record
from ledger.services.events.save import EventEdit, load_events, save_events
from ledger.services.guest_ratings import (
    NO_RATING,
    Side,
    SideRatings,
    first_published_list,
    read_ratings,
    write_ratings,
)
from ledger.services.identity.traces import Trace, take_back
from ledger.services.imports.member_lists.details import forget_details_of_undone_lists, restore_past_details
from ledger.services.imports.member_lists.old_lists import AS_IMPORTED, revert_lists
from ledger.services.imports.storing.events import narrowed
from ledger.services.imports.storing.receipt import events_text, numbered_text
from ledger.services.imports.storing.undo_record import EVENT_FACTS, UndoRecord
from ledger.services.imports.undo_checks import (
    import_meant,
    listed_references,
    require_restorable,
    require_unmerged,
    require_untouched_since,
)
from ledger.services.initial_ratings import dated_cards
from ledger.services.lists.revise import first_list_of
from ledger.services.state import LedgerState
from ledger.store.database import Connection, Database
from ledger.store.log_text import LogText
from ledger.store.ratings.given import STARTS, drop_given, read_given, write_given
from ledger.store.results import imports
from ledger.store.results.games import by_event, events_by, game_ids, games_of_events, in_order
from ledger.store.results.sources import SOURCE_ROW, Source, save_sources, sources_between
from ledger.views.records import Outcome

_PLAYED_AS = ["white", "black", "result", "round", "day", "speed"]


def undo_import(database: Database, number: int | None, consent: Consent) -> Outcome:
    """By default the last import that still stands."""
    with database.writing(consent.dry_run) as connection:
        state = LedgerState(connection)
        number = import_meant(connection, number)
        later = {line: UndoRecord(arrays) for line, arrays in imports.imports_from(connection, number)}
        undo = later.pop(number)
        require_unmerged(connection, number, undo)
        require_untouched_since(number, undo, later)

        edits = list(load_events(state, events_by(connection, "number", undo.added_numbers, removed_too=True)).values())
        stored = joined([edit.stored for edit in edits], GAME)
        added_ids = np.sort(undo.added_ids)
        taken = stored.compress(is_among(game_ids(stored), added_ids))
        restored, corrected = _to_restore(undo, stored)
        require_restorable(state, undo, restored, stored, later)
        for edit, of_event in zip(
            edits, by_event(in_order(restored), [edit.event.number for edit in edits]), strict=True
        ):
            _revert(edit, undo, of_event)
        guest_ratings, reverted_sides = _reverted_guest_ratings(state, undo, stored)
        saved = save_events(state, edits)
        write_ratings(state, {side.event for side in guest_ratings}, guest_ratings)
        in_other_files = _revert_sources(connection, number, undo, added_ids)

        traces = [Trace(*row) for row in imports.read_traces(connection, number)]
        firsts = [saved.first, _revert_starts(state, undo), first_published_list(state, reverted_sides)]
        opening = state.opening
        if undo.is_of_members:
            firsts.append(revert_lists(state, undo))
            state = LedgerState(connection)
        restore_past_details(state, traces)
        notes = take_back(state, traces, range(0))
        if state.opening != opening:
            forget_details_of_undone_lists(state)
        if traces:
            firsts.append(first_list_of(state, {trace.player for trace in traces}))
        imports.drop_import(connection, number)

        text = _log_text(number, undo, edits, taken, restored)
        change = Change("undo", text, min(filter(None, firsts), default=0), alters_games=bool(saved.first))
        outcome = record(database, connection, change, consent)
        outcome.notes += notes + _note_corrected(corrected)
        outcome.notes += _note_in_other_files(taken[np.isin(game_ids(taken), in_other_files) & is_played(taken)])
        # Last, as a player can go only once no list holds them.
        outcome.notes += take_back(LedgerState(connection), [], undo.new_players)
        LedgerState(connection).past_peaks()  # Packs them again.
        outcome.id = str(number)
        return outcome


def _log_text(number: int, undo: UndoRecord, edits: list[EventEdit], taken: Games, restored: Games) -> LogText:
    if undo.is_of_members:
        return LogText("member-import-undone", number=number)
    text = LogText("import-undone", number=number, count=int(is_played(taken).sum()))
    if edits:
        events = events_text([edit.event for edit in edits])
        text = LogText("undo-of-events", line=text, events=events)
    if len(restored):
        text = LogText("undo-restored", line=text, games=[numbered_text(game) for game in restored])
    return text


def _to_restore(undo: UndoRecord, stored: Games) -> tuple[Games, Games]:
    """The games to put back as they were, and those to leave because the officer has corrected them since."""
    before = undo.games_before
    after = undo.games_after
    _, ours, theirs = np.intersect1d(game_ids(before), game_ids(stored), return_indices=True)
    is_corrected = np.zeros(len(before), bool)
    is_corrected[ours] = stored[theirs][_PLAYED_AS] != after[ours][_PLAYED_AS]
    is_excluded = has(before, Mark.EXCLUDED)
    is_excluded[ours] = has(stored[theirs], Mark.EXCLUDED)
    set_mark(before, Mark.EXCLUDED, is_excluded)
    return before[~is_corrected], before[is_corrected]


def _revert(edit: EventEdit, undo: UndoRecord, restored: Games) -> None:
    event = edit.event
    first, last = undo.added_numbers[event.number]
    goes = (edit.stored["number"] >= first) & (edit.stored["number"] <= last)
    goes |= np.isin(edit.stored["number"], restored["number"])
    edit.games = in_order(joined([edit.stored[~goes], restored], GAME))
    if event.number in undo.event_changes:
        before, after = undo.event_changes[event.number]
        unchanged_since = [fact for fact in EVENT_FACTS if getattr(event, fact) == after[fact]]
        facts = {fact: type(event._field_defaults.get(fact, 0))(before[fact]) for fact in unchanged_since}
        edit.event = narrowed(event._replace(**facts), edit.games, edit.games[:0])
    else:
        edit.event = narrowed(event, edit.games, edit.stored[goes])


def _reverted_guest_ratings(state: LedgerState, undo: UndoRecord, stored: Games) -> tuple[SideRatings, list[Side]]:
    """All those of the events that the import touched, and the sides whose rating goes back. A later change stays."""
    changes = undo.guest_ratings
    other_events = {side.event for side in changes} - undo.added_numbers.keys()
    ratings = read_ratings(state, joined([stored, games_of_events(state.connection, other_events)], GAME))
    reverted = []
    for side, (old, new) in changes.items():
        if ratings.get(side, NO_RATING) == new:
            ratings[side] = old
            if old.rating != new.rating:
                reverted.append(side)
    return ratings, reverted


def _revert_sources(connection: Connection, number: int, undo: UndoRecord, removed_ids: Numbers) -> Numbers:
    """Every row of the games that go is forgotten, in whichever source, so that sending it again adds it again.

    `removed_ids` are in order. Returns the games of the forgotten rows that stand in other files than the import's own.
    """
    sources = {source.number: source for source in sources_between(connection, *undo.days)}
    changed = {}
    in_other_files = [removed_ids[:0]]
    for source in sources.values():
        is_own = source.rows["import_number"] == number
        goes = is_own | is_among(source.rows["game"], removed_ids)
        if not is_own.any():
            in_other_files.append(source.rows["game"][goes & ~source.rows["has_left"]])
        if goes.any():
            changed[source.number] = Source(source.number, source.kind, source.rows[~goes])
    for dropped in undo.dropped_rows:
        current = changed.get(dropped.number) or sources.get(dropped.number)
        kept = current.rows if current else dropped.rows[:0]
        is_back = ~np.isin(dropped.rows[["fingerprint", "game"]], kept[["fingerprint", "game"]])
        changed[dropped.number] = Source(
            dropped.number, dropped.kind, joined([kept, dropped.rows[is_back]], SOURCE_ROW)
        )
    save_sources(connection, list(changed.values()))
    return np.concatenate(in_other_files)


def _revert_starts(state: LedgerState, undo: UndoRecord) -> Month:
    """Returns the first list that can differ. A rating that was changed again since stays."""
    connection = state.connection
    lost, gained = undo.ratings(STARTS)
    stored = read_given(connection, STARTS, distinct(np.append(lost["card"], gained["card"]) // SPEEDS))
    going = stored[np.isin(stored[AS_IMPORTED], gained[AS_IMPORTED])]
    if undo.is_of_members:
        going = np.concatenate([going, read_given(connection, STARTS, undo.new_players)])
    else:
        # A guest whom a later report brought back must not turn into a member.
        newcomers = [player for player in distinct(going["card"] // SPEEDS).tolist() if player in undo.new_players]
        games = state.games_of(newcomers)
        staying = np.intersect1d(newcomers, np.append(games["white"], games["black"]))
        going = going[~np.isin(going["card"] // SPEEDS, staying)]
    remaining = stored[~np.isin(stored, going)]
    lost = lost[~np.isin(dated_cards(lost), dated_cards(remaining))]
    if not len(going) and not len(lost):
        return 0
    drop_given(connection, STARTS, going)
    write_given(connection, STARTS, lost)
    return first_list_of(state, distinct(np.append(going["card"], lost["card"]) // SPEEDS).tolist())


def _note_corrected(games: Games) -> list[Note]:
    if not len(games):
        return []
    phrase = Phrase("Corrected since, and left as they are: games {games}", games=listed_references(games))
    return [Note("corrected-since", phrase)]


def _note_in_other_files(games: Games) -> list[Note]:
    if not len(games):
        return []
    phrase = Plural(
        "{count:,} of these games is also in a file that was imported later. Import that file again to have it back",
        "{count:,} of these games are also in a file that was imported later. Import that file again to have them back",
        count=len(games),
    )
    return [Note("also-in-later-file", phrase)]
