"""Which import an undo means, and what has happened since that stands in its way."""

from collections.abc import Iterator

import numpy as np

from ledger.array_types import Games, Mask, Numbers
from ledger.errors import LedgerError, NotFound, Refused
from ledger.messages import Blank, Phrase, Problem, Series, TakeAction
from ledger.results import Result
from ledger.rules.arrays import pair_keys
from ledger.rules.games import Mark, has, players_in
from ledger.services.events.describe import describe, references
from ledger.services.imports.loading.nearby import NEAR_DAYS
from ledger.services.imports.storing.undo_record import UndoRecord
from ledger.services.state import LedgerState
from ledger.store.database import Connection
from ledger.store.people.players import players_by
from ledger.store.results import imports
from ledger.store.results.games import events_by, events_of, game_ids
from ledger.store.results.merged_events import event_merges
from ledger.store.settings import read_settings

Later = dict[int, UndoRecord]  # By number: the imports since the one that is to be undone.


def import_meant(connection: Connection, number: int | None) -> int:
    """With no number, the last one, unless the user has since run one that left nothing to undo."""
    standing = imports.import_numbers(connection)
    see_log = TakeAction(Phrase("See the log"), "log")
    if not standing:
        phrase = Phrase("There is no import to undo. Those that version 0.1 made cannot be undone")
        raise NotFound(Problem("nothing-to-undo", phrase, remedies=[see_log]))
    if not number and read_settings(connection).empty_import_after == standing[-1]:
        phrase = Phrase("The last import changed nothing, so there is nothing of it to take back")
        earlier = TakeAction(Phrase("See what undoing the one before it would do"), "undo", standing[-1], dry_run=True)
        raise LedgerError(Problem("last-import-empty", phrase, remedies=[earlier, see_log]))
    if number and number not in standing:
        phrase = Phrase(
            "Line {number} of the log is not an import that can be undone. The latest are {numbers}",
            number=number,
            numbers=Series(standing[-5:]),
        )
        raise NotFound(Problem("no-such-import", phrase, remedies=[see_log]))
    return number or standing[-1]


def listed_references(games: Games) -> Series:
    return Series(references(games), most=10)


def require_unmerged(connection: Connection, number: int, undo: UndoRecord) -> None:
    """A merge renumbers games and joins two events' dates, which an earlier import's record knows nothing of."""
    events = set(undo.added_numbers)
    for source in undo.dropped_rows:
        events.update(events_of(source.rows["game"]).tolist())
    for merge in event_merges(connection).values():
        if merge.line > number and events & {merge.event, merge.kept}:
            phrase = Phrase(
                "Import {number} cannot be undone, as event {dropped} has since been merged into event {kept}",
                number=number,
                dropped=merge.event,
                kept=merge.kept,
            )
            remedies = [
                TakeAction(
                    Phrase("Take one game out of the ratings"), "game exclude", Blank("GAME"), reason=Blank('"why"')
                ),
                TakeAction(Phrase("Take the whole event out"), "event withdraw", merge.kept, reason=Blank('"why"')),
            ]
            raise LedgerError(Problem("undo-event-merged", phrase, remedies=remedies))


def require_untouched_since(number: int, undo: UndoRecord, later: Later) -> None:
    touched = undo.touched_ids
    for later_number, record in reversed(later.items()):
        is_shared = np.isin(game_ids(record.games_before), touched)
        if not is_shared.any():
            continue
        before = record.games_before[is_shared]
        is_changed = ~_only_filled_in(before, record.games_after[is_shared])
        if is_changed.any():
            phrase = Phrase(
                "Import {later} has since changed or removed games of import {number}: {games}",
                later=later_number,
                number=number,
                games=listed_references(before[is_changed]),
            )
        else:
            phrase = Phrase(
                "Import {later} holds games of import {number} too, and has filled in their details: {games}",
                later=later_number,
                number=number,
                games=listed_references(before),
            )
        raise LedgerError(Problem("undo-later-first", phrase, remedies=[_undo_first(later_number)]))


def _only_filled_in(before: Games, after: Games) -> Mask:
    """An import's record has a game that it removed as the same before and after."""
    facts = ["event", "white", "black", "result", "speed", "list"]
    is_filled_in: Mask = (before != after) & (before[facts] == after[facts])
    for column in ("round", "day", "seconds"):
        is_filled_in &= (before[column] == 0) | (before[column] == after[column])
    return is_filled_in


def _undo_first(number: int) -> TakeAction:
    return TakeAction(Phrase("Undo that one first"), "undo", number)


def require_restorable(state: LedgerState, undo: UndoRecord, restored: Games, stored: Games, later: Later) -> None:
    """`stored` are the present games of the events that the import touched."""
    problems = [*_merged_since(state, restored), *_stored_again(state, undo, restored, stored, later)]
    if problems:
        raise Refused(problems)


def _merged_since(state: LedgerState, restored: Games) -> Iterator[Problem]:
    merged = state.merged(restored)
    games = restored[merged["white"] == merged["black"]]
    for game, text in zip(games, describe(state, games), strict=True):
        phrase = Phrase(
            "Game {event}.{number} cannot be brought back, as its two players have since been merged: {game}",
            event=int(game["event"]),
            number=int(game["number"]),
            game=text,
        )
        dropped = next(int(game[side]) for side in ("white", "black") if int(game[side]) in state.merges)
        player = players_by(state.connection, "number", [dropped])[dropped]
        remedy = TakeAction(Phrase("Separate the two players first"), "player unmerge", player.id)
        yield Problem("undo-merged-since", phrase, remedies=[remedy])


def _stored_again(
    state: LedgerState, undo: UndoRecord, restored: Games, stored: Games, later: Later
) -> Iterator[Problem]:
    """Games that would come back beside a copy that a later import has stored."""
    restored = state.merged(_counting(restored))
    if not len(restored) or not later:
        return
    theirs = _counting(state.games_of(players_in(restored)))
    spans = _Spans(state, np.concatenate([restored["event"], theirs["event"], stored["event"]]))

    # A game that is only changed back doubles nothing that does not already stand beside it.
    is_still_stored = np.isin(game_ids(undo.games_after), game_ids(stored))
    as_left = state.merged(undo.games_after[is_still_stored])
    original_ids = game_ids(undo.games_before[is_still_stored])

    for number, record in reversed(later.items()):
        since = theirs[np.isin(game_ids(theirs), record.touched_ids) & ~_only_filled_in_by(record, theirs)]
        for position in np.flatnonzero(np.isin(_pairs(restored), _pairs(since))).tolist():
            game = restored[position : position + 1]
            game_id = game_ids(game)
            is_copy = spans.alike(game, since)
            if (original_ids == game_id).any():
                is_copy &= ~spans.alike(as_left[original_ids == game_id], since)
            if is_copy.any():
                yield _would_double(state, game, since[is_copy][:1], number)


def _only_filled_in_by(record: UndoRecord, games: Games) -> Mask:
    before = record.games_before
    return np.isin(game_ids(games), game_ids(before[_only_filled_in(before, record.games_after)]))


def _pairs(games: Games) -> Numbers:
    """One number for a game's two players, whoever had White."""
    return pair_keys(np.minimum(games["white"], games["black"]), np.maximum(games["white"], games["black"]))


def _counting(games: Games) -> Games:
    return games[(games["result"] < int(Result.NOT_YET)) & ~has(games, Mark.EXCLUDED | Mark.WITHDRAWN)]


def _would_double(state: LedgerState, game: Games, copy: Games, later_number: int) -> Problem:
    phrase = Phrase(
        "This would bring back {game}, but import {later} has since stored one like it, as game {reference}: {copy}",
        game=describe(state, game)[0],
        later=later_number,
        reference=listed_references(copy),
        copy=describe(state, copy)[0],
    )
    return Problem("undo-would-double", phrase, remedies=[_undo_first(later_number)])


class _Spans:
    """When games were played. One with no date of its own has its event's days."""

    def __init__(self, state: LedgerState, event_numbers: Numbers) -> None:
        events = events_by(state.connection, "number", np.unique(event_numbers), removed_too=True)
        self._numbers = np.array(list(events))
        self._days = np.array([(event.first_day, event.last_day) for event in events.values()])

    def _of(self, games: Games) -> Numbers:
        """[first or last day, game]"""
        of_events = self._days[np.searchsorted(self._numbers, games["event"])].T
        return np.where(games["day"] > 0, games["day"], of_events)

    def alike(self, game: Games, others: Games) -> Mask:
        """For one game: the others of its pair on its day, or with its colours and result on a day near it."""
        first, last = self._of(game)
        other_first, other_last = self._of(others)
        days_apart = np.maximum(first - other_last, other_first - last)
        has_colours = (others["white"] == game["white"]) & (others["black"] == game["black"])
        is_on_its_day = (_pairs(others) == _pairs(game)) & (days_apart <= 0)
        is_near = has_colours & (others["result"] == game["result"]) & (days_apart <= NEAR_DAYS)
        is_alike: Mask = is_on_its_day | is_near
        return is_alike
