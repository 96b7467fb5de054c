"""Joining one event that came in under two names."""

from collections import defaultdict

import numpy as np

from ledger.array_types import Games
from ledger.dates import day_name
from ledger.errors import LedgerError
from ledger.messages import SEMICOLON, Blank, Phrase, Plural, Problem, Series, SetOption, TakeAction
from ledger.rules.arrays import joined
from ledger.rules.games import GAME, Mark, has, is_played
from ledger.services.changes import Change, Consent, record
from ledger.services.event_names import SAME_EVENT_DAYS, days_between
from ledger.services.events.describe import describe, event_text, references
from ledger.services.events.save import EventEdit, is_settled, load_events, save_events
from ledger.services.events.show import find_event
from ledger.services.guest_ratings import carry_ratings_along
from ledger.services.state import LedgerState
from ledger.store import log
from ledger.store.database import Database
from ledger.store.log_text import LogText
from ledger.store.results.games import Event
from ledger.store.results.merged_events import hand_over
from ledger.views.records import Outcome

_MOST_SHOWN = 5


def merge_events(database: Database, keep: str, drop: str, consent: Consent, not_duplicate: bool = False) -> Outcome:
    """The dropped event's games are numbered on from the kept one's. Those on a published list stay on it."""
    with database.writing(consent.dry_run) as connection:
        state = LedgerState(connection)
        kept_event = find_event(state, keep)
        dropped_event = find_event(state, drop)
        _require_mergeable(kept_event, dropped_event)
        edits = load_events(state, {event.number: event for event in (kept_event, dropped_event)})
        kept = edits[kept_event.number]
        dropped = edits[dropped_event.number]
        _keep_dates(kept, dropped)
        if not not_duplicate:
            _require_different_games(state, kept, dropped)

        shift = _last_number(kept)
        kept.event = _joined_event(state, kept, dropped)
        moved = dropped.games
        moved["event"] = kept_event.number
        moved["number"] += shift
        kept.games = joined([kept.games, moved], GAME)
        dropped.games = moved[:0]
        dropped.event = dropped_event._replace(match_games=0)
        saved = save_events(state, [kept, dropped])
        carry_ratings_along(state, dropped.stored, moved)
        hand_over(connection, dropped_event, kept_event, shift, log.next_line(connection))

        text = LogText(
            "events-merged",
            dropped=event_text(dropped_event),
            kept=event_text(kept_event),
            first=f"{kept_event.number}.{shift + 1}",
        )
        outcome = record(database, connection, Change("event merge", text, saved.first), consent)
        outcome.id = str(kept_event.number)
        return outcome


def _require_mergeable(keep: Event, drop: Event) -> None:
    if keep.number == drop.number:
        phrase = Phrase("Both of these are event {number}: name two different events", number=keep.number)
        raise LedgerError(Problem("same-event", phrase))
    if drop.name and not keep.name:
        phrase = Phrase("Casual games can join an event, but an event cannot join casual games")
        remedy = TakeAction(Phrase("Keep the named event"), "event merge", drop.number, keep.number)
        raise LedgerError(Problem("merge-into-casual", phrase, remedies=[remedy]))
    if bool(keep.withdrawn) != bool(drop.withdrawn):
        withdrawn = keep if keep.withdrawn else drop
        phrase = Phrase(
            "{event} (event {number}) is withdrawn, and the other event is not",
            event=withdrawn.title,
            number=withdrawn.number,
        )
        remedy = TakeAction(Phrase("Let it count again"), "event withdraw", withdrawn.number, undo=True)
        raise LedgerError(Problem("merge-withdrawn", phrase, remedies=[remedy]))


def _keep_dates(kept: EventEdit, dropped: EventEdit) -> None:
    """A game with no date of its own has its event's, which are about to widen."""
    if (kept.event.first_day, kept.event.last_day) == (dropped.event.first_day, dropped.event.last_day):
        return
    for edit in (kept, dropped):
        if edit.event.first_day == edit.event.last_day:
            edit.games["day"][edit.games["day"] == 0] = edit.event.first_day

    are_all_dated = kept.games["day"].all() and dropped.games["day"].all()
    gap = days_between(kept.event, dropped.event.first_day, dropped.event.last_day)
    if gap > SAME_EVENT_DAYS and not are_all_dated:
        phrase = Phrase(
            "One began on {first} and the other on {second}, which is too far apart for one event",
            first=day_name(kept.event.first_day),
            second=day_name(dropped.event.first_day),
        )
        remedy = TakeAction(
            Phrase("Correct the date first"), "event correct", Blank("EVENT"), start=Blank("YYYY-MM-DD")
        )
        raise LedgerError(Problem("merge-far-apart", phrase, remedies=[remedy]))


def _last_number(edit: EventEdit) -> int:
    """An event of format 0001 did not note it."""
    return max(edit.event.last_number, int(edit.stored["number"].max(initial=0)))


def _joined_event(state: LedgerState, kept: EventEdit, dropped: EventEdit) -> Event:
    """What was declared of either part holds for the whole."""
    keep = kept.event
    drop = dropped.event
    games = joined([kept.games, dropped.games], GAME)
    is_waiting = is_played(games) & (games["list"] > state.last)
    has_grown_since_published = bool(is_settled(state, games).any() and is_waiting.any())
    return keep._replace(
        first_day=min(keep.first_day, drop.first_day),
        last_day=max(keep.last_day, drop.last_day),
        time_control=keep.time_control or drop.time_control,
        place=keep.place or drop.place,
        season=bool(keep.season or drop.season or has_grown_since_published),
        waive_time=bool(keep.waive_time or drop.waive_time),
        match_games=keep.match_games or drop.match_games,
        waive_match=bool(keep.waive_match or drop.waive_match),
        in_parts=True,
        last_number=_last_number(kept) + _last_number(dropped),
    )


def _require_different_games(state: LedgerState, kept: EventEdit, dropped: EventEdit) -> None:
    copies = _copies(state, kept, dropped)
    if not len(copies):
        return
    games = []
    for reference, text in zip(references(copies), describe(state, copies), strict=True):
        games.append(Phrase("{reference} {game}", reference=reference, game=text))
    phrase = Plural(
        "{count:,} game of event {dropped} seems to be in event {kept} too: {games}",
        "{count:,} games of event {dropped} seem to be in event {kept} too: {games}",
        count=len(copies),
        dropped=dropped.event.number,
        kept=kept.event.number,
        games=Series(games, SEMICOLON, most=_MOST_SHOWN),
    )
    once = TakeAction(Phrase("Count it once"), "game exclude", references(copies)[0], reason="stored twice")
    if len(copies) == len(_counting(dropped.games)):
        order = Phrase("Withdraw the copy instead")
        once = TakeAction(order, "event withdraw", dropped.event.number, reason="stored twice")
    twice = SetOption(Phrase("They are different games: merge all the same"), not_duplicate=True)
    raise LedgerError(Problem("merge-same-games", phrase, remedies=[once, twice]))


def _counting(games: Games) -> Games:
    return games[is_played(games) & ~has(games, Mark.EXCLUDED)]


def _copies(state: LedgerState, kept: EventEdit, dropped: EventEdit) -> Games:
    """The dropped event's games that the kept one seems to hold too."""
    kept_by_pair = defaultdict(list)
    for game in state.merged(_counting(kept.games)):
        kept_by_pair[_pair(game)].append(game)
    games = state.merged(_counting(dropped.games))
    is_copy = np.zeros(len(games), bool)
    for position, game in enumerate(games):
        others = kept_by_pair[_pair(game)]
        is_copy[position] = any(_is_same_game(game, dropped.event, other, kept.event) for other in others)
    return games[is_copy]


def _pair(game: np.void) -> frozenset[int]:
    return frozenset((int(game["white"]), int(game["black"])))


def _is_same_game(game: np.void, event: Event, other: np.void, other_event: Event) -> bool:
    """For two games of one pair: they share a round or, where that is unknown, a day and the colours."""
    if game["round"] and other["round"]:
        return bool(game["round"] == other["round"])
    has_colours = not (game["marks"] | other["marks"]) & Mark.NO_COLOURS
    if has_colours and game["white"] != other["white"]:
        return False
    first = max(game["day"] or event.first_day, other["day"] or other_event.first_day)
    last = min(game["day"] or event.last_day, other["day"] or other_event.last_day)
    return bool(first <= last)
