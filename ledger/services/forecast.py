"""For the receipt: what the imported games are expected to do, and which of them will not be rated."""

import numpy as np

from ledger.records import Array, Speed
from ledger.reports.phrases import points
from ledger.reports.reasons import why_not_counted
from ledger.reports.receipts import ExpectedChange, NotRated, Receipt
from ledger.results import HALF_POINTS, Result
from ledger.rules.games import GAME, Verdict
from ledger.rules.history import SPEEDS, cards_of, compact, joined, totals
from ledger.services.books import Books
from ledger.services.reconciling import describe
from ledger.services.replay import Replay
from ledger.store.games import RATED_FIELDS


def _keys(games: Array) -> Array:
    keys: Array = games["event"].astype(np.int64) << 32 | games["number"]
    return keys


def add_forecast(books: Books, receipt: Receipt, added: Array, limit: int | None) -> None:
    """Rates the added games with all the others on their lists, as those bear on K."""
    held = added.compress(added["list"] <= books.opening)
    added = added.compress(added["list"] > books.opening)
    games, sides = [held], [np.full((3, 2, len(held)), np.array([Verdict.BEFORE_OPENING, 0, 0])[:, None, None])]
    cards = 0
    if len(added):
        first = min(int(added["list"].min()), books.coming)
        replay = Replay(books, first, int(added["list"].max()), (*RATED_FIELDS, "event", "number"))
        cards = replay.history.cards
        for month in replay.months:
            working = replay.advance(month).working
            mine = added.compress(added["list"] == month)
            if working and len(mine):
                stored = _keys(working.games)
                order = np.argsort(stored, kind="stable")
                at = order.take(np.searchsorted(stored, _keys(mine), sorter=order))
                own = working.seats.own.take(working.seats.of_side)
                games.append(mine)
                sides.append(np.stack([each.take(at, axis=1) for each in (working.verdicts(), working.changes(), own)]))
    added = books.merged(joined(games, GAME))
    verdicts, changes, ratings = np.concatenate(sides, axis=2)

    reason = verdicts.min(axis=0)  # Rated for either player is rated.
    for verdict in np.flatnonzero(np.bincount(reason)).tolist():
        why = why_not_counted(Verdict(verdict), Result.DRAW, books.rulebook.for_games(books.coming))
        if why and verdict != Verdict.POOLED:
            which = np.flatnonzero(reason == verdict)
            receipt.not_rated.append(NotRated(why, len(which), describe(books, added[which[:3]])))

    used = verdicts <= Verdict.POOLED
    distinct, slot = compact(cards_of(np.stack([added["white"], added["black"]]), added["speed"])[used], cards)
    columns = np.ones(len(slot)), HALF_POINTS.take(added["result"], axis=1)[used], changes[used]
    played, half_points, change = (totals(slot, each, len(distinct)) for each in columns)
    rating = np.zeros(len(distinct), np.int64)
    np.maximum.at(rating, slot, ratings[used])
    shown = np.argsort(-np.abs(change), kind="stable")[:limit]
    shown = shown[np.argsort(-change[shown], kind="stable")]
    names = books.named(distinct[shown] // SPEEDS)
    receipt.expected_count = len(distinct)
    for card, own, count, score, total in np.stack([distinct, rating, played, half_points, change], axis=1)[
        shown
    ].tolist():
        who, speed = names[card // SPEEDS], Speed(card % SPEEDS).text
        receipt.expected.append(
            ExpectedChange(who.id, who.name, speed, own or None, count, score / 2, points(total) if own else None)
        )
