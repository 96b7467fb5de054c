"""For the receipt: what the added games are expected to do, and which of them will not be rated."""

from dataclasses import dataclass

import numpy as np

from ledger.array_types import Games, Mask, Numbers
from ledger.dates import month_name
from ledger.messages import Note
from ledger.records import Speed
from ledger.results import HALF_POINTS, Result
from ledger.rules.arrays import compact, joined, totals
from ledger.rules.engine import RatedList
from ledger.rules.games import GAME, Verdict
from ledger.rules.history import SPEEDS, History, cards_of
from ledger.services.events.describe import describe
from ledger.services.lists.replay import Replay
from ledger.services.state import LedgerState
from ledger.views.figures import points
from ledger.views.reasons import WAIVABLE, time_waiver, why_not_counted
from ledger.views.receipts import ExpectedChange, NotRated, Receipt

_EXAMPLES = 3


@dataclass
class _Sides:
    """Some games, and what the engine made of each side. The other arrays are [colour, game]."""

    games: Games
    verdicts: Numbers
    changes: Numbers
    before: Numbers  # The rating that the list's change, or on a ladder the day's, is added to.


def add_forecast(state: LedgerState, receipt: Receipt, saved: Games, is_added: Mask, limit: int | None) -> None:
    """Runs the lists as a preview does, as their other games bear on K and on the result. `saved` is whole events."""
    is_rated = is_added & (saved["list"] > state.opening)
    history = saved.compress(is_added & ~is_rated)
    nothing = np.zeros((2, len(history)), np.int16)
    parts = [_Sides(history, nothing + Verdict.BEFORE_OPENING, nothing, nothing)]
    if not is_rated.any():
        receipt.not_rated = _not_rated(state, parts[0])
        return

    lists = saved["list"][is_rated]
    last = int(lists.max())
    replay = Replay(state, min(int(lists.min()), state.coming), last, at_hand=saved)
    for month in replay.months:
        rated = replay.advance(month).working
        is_ours = is_rated[saved["list"] == month]
        if rated and is_ours.any():
            parts.append(_sides(rated, is_ours))
    sides = _Sides(
        state.merged(joined([part.games for part in parts], GAME)),
        np.concatenate([part.verdicts for part in parts], axis=1),
        np.concatenate([part.changes for part in parts], axis=1),
        np.concatenate([part.before for part in parts], axis=1),
    )
    receipt.not_rated = _not_rated(state, sides)
    receipt.warnings += _time_waivers(receipt, sides)
    receipt.expected_list = month_name(last)
    receipt.expected_count, receipt.expected = _expected(state, sides, replay.history, last, limit)


def _sides(rated: RatedList, is_ours: Mask) -> _Sides:
    """The games at hand come last in their list."""
    positions = np.flatnonzero(is_ours) + len(rated.games) - len(is_ours)
    seats = rated.seats
    if rated.days:
        positions = positions[np.argsort(seats.of_side[0, positions], kind="stable")]  # Seats go day by day.
        before = seats.own.take(seats.of_side.take(positions, axis=1))
    else:
        before = rated.base.take(seats.slot.take(seats.of_side.take(positions, axis=1)))
    verdicts = rated.verdicts().take(positions, axis=1)
    return _Sides(rated.games.take(positions), verdicts, rated.changes().take(positions, axis=1), before)


def _not_rated(state: LedgerState, sides: _Sides) -> list[NotRated]:
    verdicts = sides.verdicts.min(axis=0)  # Rated for either player is rated.
    rules = state.rulebook.for_games(state.coming)
    not_rated = []
    for verdict in np.flatnonzero(np.bincount(verdicts)).tolist():
        why = why_not_counted(Verdict(verdict), Result.DRAW, rules)
        if why and verdict != Verdict.POOLED:
            positions = np.flatnonzero(verdicts == verdict)
            not_rated.append(NotRated(why, len(positions), describe(state, sides.games[positions[:_EXAMPLES]])))
    return not_rated


def _time_waivers(receipt: Receipt, sides: _Sides) -> list[Note]:
    too_short = sides.games[np.isin(sides.verdicts.min(axis=0), WAIVABLE)]
    events = set(too_short["event"].tolist())
    return [time_waiver(event.id, event.name) for event in receipt.events if event.id in events]


def _expected(
    state: LedgerState, sides: _Sides, history: History, last: int, limit: int | None
) -> tuple[int, list[ExpectedChange]]:
    """How many players' ratings the games bear on, and the largest changes."""
    games = sides.games
    # Game by game, so that a player's earliest list comes first.
    is_used = (sides.verdicts <= Verdict.POOLED).T
    side_cards = cards_of(np.stack([games["white"], games["black"]]), games["speed"]).T[is_used]
    cards, owner = compact(side_cards, history.cards)
    played = np.bincount(owner, minlength=len(cards))
    half_points = totals(owner, HALF_POINTS.take(games["result"], axis=1).T[is_used], len(cards))
    changes = totals(owner, sides.changes.T[is_used], len(cards))
    is_counted = totals(owner, sides.verdicts.T[is_used] == Verdict.COUNTED, len(cards)) > 0
    before = np.zeros(len(cards), np.int64)
    before[owner[::-1]] = sides.before.T[is_used][::-1]

    largest = np.argsort(-np.abs(changes), kind="stable")[:limit]
    shown = largest[np.argsort(-changes[largest], kind="stable")]
    after = history.on(last, cards[shown])["rating"].tolist()
    names = state.named(cards[shown] // SPEEDS)
    columns = (column[shown].tolist() for column in (cards, before, played, half_points, changes, is_counted))
    expected = []
    for card, rating, count, score, change, counts, new_rating in zip(*columns, after, strict=True):
        player = names[card // SPEEDS]
        speed = Speed(card % SPEEDS).text
        worth = points(change) if counts else None
        figures = (rating or None, count, score / 2, worth, new_rating or None)
        expected.append(ExpectedChange(player.id, player.name, speed, *figures, player.native_name))
    return len(cards), expected
