"""The lists that a ledger is given: which of them is the opening list, and storing and removing their ratings."""

import numpy as np

from ledger import clock
from ledger.array_types import GivenRatings
from ledger.dates import Month, month_name, month_of
from ledger.errors import LedgerError
from ledger.messages import Blank, Note, Phrase, Plural, Problem, SetOption, TakeAction
from ledger.rules.arrays import copied, distinct, is_among, joined
from ledger.rules.given import GIVEN, look_up
from ledger.rules.history import SPEEDS
from ledger.services.imports.storing.undo_record import UndoRecord
from ledger.services.initial_ratings import Stored, changes_to, store_openings
from ledger.services.lists.load import load_history
from ledger.services.state import LedgerState
from ledger.store.connection import Connection
from ledger.store.ratings.early_lists import drop_lists, redate
from ledger.store.ratings.given import OPENINGS, STARTS, clear_given, has_given, read_given, write_given
from ledger.store.ratings.past_lists import read_past_ratings, write_past_list
from ledger.store.results import games, imports
from ledger.store.settings import write_settings

AS_STARTING = TakeAction(
    Phrase("Give starting ratings to players who join later"), "player import", Blank("FILE"), starting=True
)
# What makes two ratings the same one to an undo. Older imports noted no more than this.
AS_IMPORTED = ["card", "career", "last_played", "since", "rating", "k", "peak", "inactive", "guest"]


def opening_with(state: LedgerState, month: Month) -> Month:
    """The opening list, once the ledger has a list of this month too; 0 if it is to have none."""
    if month > month_of(clock.today()) + 1:
        phrase = Phrase("List {month} lies in the future, so it cannot be the opening list", month=month_name(month))
        raise LedgerError(Problem("opening-list-in-future", phrase))
    if state.last in (0, state.opening):
        return max(month, state.opening, *state.past_lists)
    if state.opening:
        if month > state.opening:
            raise _after_the_opening_list(state, month)
        return state.opening

    first = state.published[0]
    if month >= first:
        phrase = Phrase("An opening list must come before the first published list, {month}.", month=month_name(first))
        earlier = SetOption(Phrase("Use an earlier month"), list=Blank("YYYY-MM"))
        raise LedgerError(Problem("opening-list-too-late", phrase, remedies=[earlier, AS_STARTING]))
    # A ledger that has been rating its players without an opening list is not started again from years before.
    has_rated = len(load_history(state.connection, state.last, state.last).entries) > 0
    is_latest = month >= max(state.past_lists, default=0)
    return month if is_latest and (month == first - 1 or not has_rated) else 0


def _after_the_opening_list(state: LedgerState, month: Month) -> LedgerError:
    opening = month_name(state.opening)
    phrase = Phrase(
        "List {list} cannot be loaded: this ledger has published its own lists since its opening list, {opening}.",
        list=month_name(month),
        opening=opening,
    )
    add_to_it = SetOption(Phrase("Add to the opening list"), list=opening)
    return LedgerError(Problem("second-opening-list", phrase, remedies=[add_to_it, AS_STARTING]))


def move_opening(connection: Connection, month: Month) -> None:
    """The opening list becomes a past one, and this month's, which may be empty so far, takes its place.

    No game moves: one whose list is not after the opening one is history, under the list that it would have had.
    """
    state = LedgerState(connection)
    old = state.opening
    if old:
        write_past_list(connection, old, read_given(connection, OPENINGS))
        clear_given(connection, OPENINGS)
    if month in state.past_lists:
        ratings = read_past_ratings(connection, [month])
        write_given(connection, OPENINGS, ratings)
        write_past_list(connection, month, ratings[:0])
    write_settings(connection, opening=month)
    if old and state.last == old:
        drop_lists(connection, old)
        if month:
            _follow_the_coming_list(connection, old + 1, month + 1)


def _follow_the_coming_list(connection: Connection, old: Month, new: Month) -> None:
    """Starting ratings and adjustments were given for the coming list, whichever month that now is."""
    redate(connection, old, new)
    if not has_given(connection, STARTS):
        return
    for line, arrays in imports.imports_from(connection, 0):
        undo = UndoRecord(arrays)
        undo.redate(old, new)
        imports.replace_import(connection, line, undo.arrays, imports.read_traces(connection, line))


def notes_on_new_opening(state: LedgerState, old: Month) -> list[Note]:
    """What it means that the newest of several lists has become the opening one. `old` was that before, or is 0."""
    latest = max(state.past_lists)
    values = {"old": month_name(latest), "new": month_name(state.opening)}
    notes = [Note("opening-list", Phrase("list {new} is the opening list, and earlier ones are past lists", **values))]
    cards = state.past_ratings([latest])["card"].copy()  # So that the rest of each rating is not kept.
    if count := int(np.count_nonzero(~is_among(cards, state.openings()["card"]))):
        phrase = Plural(
            "{count:,} rating of list {old} is not on list {new}, so the player is unrated and keeps the peak",
            "{count:,} ratings of list {old} are not on list {new}, so the players are unrated and keep their peaks",
            count=count,
            **values,
        )
        notes.append(Note("no-longer-rated", phrase))
    if count := sum(waiting for month, waiting, _ in games.waiting(state.connection, old) if month <= state.opening):
        phrase = Plural(
            "{count:,} stored game will not be rated, as list {new} already holds it",
            "{count:,} stored games will not be rated, as list {new} already holds them",
            count=count,
            **values,
        )
        notes.append(Note("games-now-history", phrase))
    return notes


def _read_list(state: LedgerState, month: Month) -> GivenRatings:
    """The opening list or a past one, by card."""
    if month != state.opening:
        return read_past_ratings(state.connection, [month])
    ratings = read_given(state.connection, OPENINGS)
    ratings["since"] = month
    return ratings


def store_list_ratings(state: LedgerState, month: Month, given: GivenRatings) -> Stored:
    """Adds to the opening list or a past one, and corrects it. What is lost and gained has the month as `since`."""
    if month == state.opening:
        given = copied(given)
        given["since"] = 0
        stored = store_openings(state, given, month)
        stored.lost["since"] = month
        stored.gained["since"] = month
        return stored
    held = _read_list(state, month)
    stored = changes_to(state, held, given)
    if stored.count:
        unchanged = held.compress(~is_among(held["card"], stored.lost["card"]))
        write_past_list(state.connection, month, joined([unchanged, stored.gained], GIVEN))
    return stored


def notes_on_those_left_out(state: LedgerState, month: Month, given: GivenRatings) -> list[Note]:
    """For a file that corrects a past list. It may hold only a part of the list, so nobody is removed."""
    held = _read_list(state, month)["card"]
    is_left_out = np.isin(held % SPEEDS, distinct(given["card"] % SPEEDS)) & ~is_among(held, given["card"])
    if not is_left_out.any():
        return []
    phrase = Plural(
        "{count:,} rating on list {list} is not in this file, and stays",
        "{count:,} ratings on list {list} are not in this file, and stay",
        count=int(is_left_out.sum()),
        list=month_name(month),
    )
    remedy = TakeAction(Phrase("To be rid of them, undo the import that brought them"), "undo", Blank("IMPORT"))
    return [Note("ratings-stay", phrase, remedies=[remedy])]


def revert_lists(state: LedgerState, undo: UndoRecord) -> Month:
    """Takes an import's ratings off its lists, whichever of them is the opening one by now.

    Returns the first list that can differ. A rating that was changed again since stays.
    """
    connection = state.connection
    lost, gained = undo.ratings(OPENINGS)
    months = undo.lists
    if months is None:  # From before there were past lists.
        months = [state.opening] if state.opening else []
        lost["since"] = state.opening
        gained["since"] = state.opening
    if not months:
        return 0

    for month in months:
        held = _read_list(state, month)
        given = look_up(_on_list(gained, month), held["card"])
        players = held["card"] // SPEEDS
        is_new_player = (players >= undo.new_players.start) & (players < undo.new_players.stop)
        staying = held.compress((given[AS_IMPORTED] != held[AS_IMPORTED]) & ~is_new_player)
        back = _on_list(lost, month)
        ratings = joined([staying, back.compress(~is_among(back["card"], staying["card"]))], GIVEN)
        if month == state.opening:
            clear_given(connection, OPENINGS)
            write_given(connection, OPENINGS, ratings)
        else:
            write_past_list(connection, month, ratings)
    _replace_empty_opening_list(LedgerState(connection))
    state = LedgerState(connection)
    return state.opening or state.published.start


def _on_list(ratings: GivenRatings, month: Month) -> GivenRatings:
    """By card."""
    ratings = ratings.compress(ratings["since"] == month)
    return ratings.take(np.argsort(ratings["card"], kind="stable"))


def _replace_empty_opening_list(state: LedgerState) -> None:
    """The latest past list takes its place. With none, it goes, unless lists are built on it."""
    if not state.opening or has_given(state.connection, OPENINGS):
        return
    if state.past_lists or state.last == state.opening:
        move_opening(state.connection, max(state.past_lists, default=0))
