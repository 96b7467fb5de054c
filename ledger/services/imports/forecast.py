"""For the receipt: what the imported games are expected to do, and which of them will not be rated."""

import numpy as np

from ledger.records import Array, Speed
from ledger.results import HALF_POINTS, Result
from ledger.rules.arrays import compact, joined, totals
from ledger.rules.games import GAME, Verdict
from ledger.rules.history import SPEEDS, cards_of
from ledger.services.events.describe import describe
from ledger.services.lists.replay import Replay
from ledger.services.state import LedgerState
from ledger.views.figures import points
from ledger.views.reasons import why_not_counted
from ledger.views.receipts import ExpectedChange, NotRated, Receipt


def add_forecast(state: LedgerState, receipt: Receipt, saved: Array, is_added: Array, limit: int | None) -> None:
    """Rates the added games with all the others on their lists, as those bear on K. `saved` is whole events."""
    lists = saved["list"].copy()
    held, is_rated = saved.compress(is_added & (lists <= state.opening)), is_added & (lists > state.opening)
    games, cards = [held], 0
    sides = [(np.full((2, len(held)), Verdict.BEFORE_OPENING), *np.zeros((2, 2, len(held)), np.int16))]
    if is_rated.any():
        first = min(int(lists[is_rated].min()), state.coming)
        replay = Replay(state, first, int(lists[is_rated].max()), at_hand=saved)
        cards = replay.history.cards
        for month in replay.months:
            working, mine = replay.advance(month).working, is_rated[lists == month]
            if working and mine.any():
                at = np.flatnonzero(mine) + len(working.games) - len(mine)
                own = working.seats.own.take(working.seats.of_side)
                games.append(working.games.take(at))
                sides.append(tuple(each.take(at, axis=1) for each in (working.verdicts(), working.changes(), own)))
    added = state.merged(joined(games, GAME))
    verdicts, changes, ratings = (np.concatenate(each, axis=1) for each in zip(*sides, strict=True))

    reason = verdicts.min(axis=0)  # Rated for either player is rated.
    for verdict in np.flatnonzero(np.bincount(reason)).tolist():
        why = why_not_counted(Verdict(verdict), Result.DRAW, state.rulebook.for_games(state.coming))
        if why and verdict != Verdict.POOLED:
            which = np.flatnonzero(reason == verdict)
            receipt.not_rated.append(NotRated(why, len(which), describe(state, added[which[:3]])))

    used = verdicts <= Verdict.POOLED
    distinct, slot = compact(cards_of(np.stack([added["white"], added["black"]]), added["speed"])[used], cards)
    columns = np.ones(len(slot), np.int64), HALF_POINTS.take(added["result"], axis=1)[used], changes[used]
    played, half_points, change = (totals(slot, each, len(distinct)) for each in columns)
    rating = np.zeros(len(distinct), ratings.dtype)
    np.maximum.at(rating, slot, ratings[used])
    shown = np.argsort(-np.abs(change), kind="stable")[:limit]
    shown = shown[np.argsort(-change[shown], kind="stable")]
    names = state.named(distinct[shown] // SPEEDS)
    receipt.expected_count = len(distinct)
    for card, own, count, score, total in np.stack([distinct, rating, played, half_points, change], axis=1)[
        shown
    ].tolist():
        who, speed = names[card // SPEEDS], Speed(card % SPEEDS).text
        receipt.expected.append(
            ExpectedChange(who.id, who.name, speed, own or None, count, score / 2, points(total) if own else None)
        )
