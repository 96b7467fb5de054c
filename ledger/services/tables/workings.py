"""Every game's working, a row for each side, from the engine's own arrays."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from ledger.array_types import Games, Numbers, Records
from ledger.dates import FOR_EVER, Month
from ledger.results import HALF_POINTS, Result
from ledger.rules.arithmetic import POINT
from ledger.rules.arrays import distinct, joined
from ledger.rules.engine import RatedList, rate_list
from ledger.rules.games import GAME, Mark, Verdict, has
from ledger.rules.pools import GROUP
from ledger.services.explain.games import officers_reason, shown_verdicts
from ledger.services.lists.replay import Replay
from ledger.services.state import LedgerState
from ledger.services.tables import columns
from ledger.services.tables.columns import Column, Table
from ledger.store.database import Database
from ledger.store.results import games as stored_games
from ledger.views.reasons import why_not_counted

_SIDE = np.dtype(
    [
        ("change", "i8"),  # In millionths, like `expected`.
        ("expected", "i4"),
        ("player", "i4"),
        ("opponent", "i4"),
        ("own_rating", "i2"),
        ("opponent_rating", "i2"),
        ("difference", "i2"),
        ("capped", "i2"),
        ("k", "i2"),
        ("basis", "i2"),
        ("colour", "i1"),  # 0 for white, 1 for black.
        ("verdict", "i1"),
    ]
)
Sides = Records


def working_table(database: Database, first: Month | None, last: Month | None) -> Table:
    """Of these lists, published or not; by default of all. In order of list, event and game, White first."""
    with database.reading() as connection:
        state = LedgerState(connection)
        spanned = stored_games.lists_spanned(connection)
        months = range(max(first or 0, spanned.start), min((last or FOR_EVER) + 1, spanned.stop))
        games = []
        sides = []
        for rated in _rated_lists(state, months):
            games_by_side, its_sides = _sides_in_order(rated, state.opening)
            games.append(games_by_side)
            sides.append(its_sides)
        return _table(state, joined(games, GAME), joined(sides, _SIDE))


def _rated_lists(state: LedgerState, months: range) -> Iterator[RatedList]:
    if not months:
        return
    start = max(min(months.start, state.coming), state.opening + 1)
    replay = Replay(state, start, max(months[-1], start), fields=None)
    for month in range(months.start, min(months.stop, start)):  # Games that the opening ratings already hold.
        games = state.merged(stored_games.games_on(state.connection, month))
        yield rate_list(month, games, replay.history, joined([], GROUP), replay.facts)
    for month in replay.months:
        rated = replay.advance(month).working
        if rated and month in months:
            yield rated


def _sides_in_order(rated: RatedList, opening: Month) -> tuple[Games, Sides]:
    """Each side's game, and its working. A bye has only one side."""
    seats = rated.seats
    sides = np.zeros((2, len(rated.games)), _SIDE)
    sides["colour"][1] = 1
    sides["player"] = [rated.games["white"], rated.games["black"]]
    sides["opponent"] = sides["player"][::-1]
    has_no_own = seats.own == 0
    sides["own_rating"] = np.where(has_no_own & (seats.own_origin > 0), seats.seen, seats.own).take(seats.of_side)
    sides["opponent_rating"] = seats.seen.take(seats.of_side[::-1]) * (sides["opponent"] > 0)
    sides["difference"], sides["capped"] = rated.differences()
    sides["expected"] = rated.expected
    sides["k"] = rated.k.take(seats.of_side)
    sides["change"] = rated.changes()
    sides["basis"] = seats.basis.take(seats.of_side)
    sides["verdict"] = shown_verdicts(rated, opening)

    order = np.argsort(stored_games.game_ids(rated.games), kind="stable")
    in_order = sides.T.take(order, axis=0).ravel()
    is_somebody = in_order["player"] > 0
    return rated.games.take(order.repeat(2)[is_somebody]), in_order.compress(is_somebody)


def _table(state: LedgerState, games: Games, sides: Sides) -> Table:
    """The columns have the names and the meanings of a GameLine's fields."""
    ids, names = columns.ids_and_names(state, np.stack([sides["player"], sides["opponent"]]))
    has_colours = (games["black"] > 0) & ~has(games, Mark.NO_COLOURS)
    is_counted = sides["verdict"] == Verdict.COUNTED

    def if_counted(numbers: Numbers) -> Column:
        return np.ma.masked_array(numbers, ~is_counted)

    return {
        "id": ids[0],
        "name": names[0],
        "game": columns.references(games),
        "event_id": games["event"],
        "event": columns.event_titles(state, games),
        "date": columns.dates(games),
        "round": columns.unless_zero(games["round"]),
        "speed": columns.speed_names(games["speed"]),
        "list": columns.month_names(games["list"]),
        "colour": np.array(["", "white", "black"], object).take(has_colours * (sides["colour"] + 1)),
        "opponent_id": ids[1],
        "opponent": names[1],
        "result": columns.result_texts(games),
        "score": HALF_POINTS[sides["colour"], games["result"]] / 2,
        "basis": columns.month_names(sides["basis"]),
        "own_rating": columns.unless_zero(sides["own_rating"]),
        "opponent_rating": columns.unless_zero(sides["opponent_rating"]),
        "difference": if_counted(sides["difference"]),
        "capped": if_counted(sides["capped"]),
        "expected": np.where(is_counted, sides["expected"] / POINT, np.nan),
        "k": if_counted(sides["k"]),
        "change": np.where(is_counted, sides["change"] / POINT, np.nan),
        "verdict": columns.texts(sides["verdict"], lambda verdict: Verdict(verdict).name.lower()),
        "reason": _reasons(state, games, sides),
    }


def _reasons(state: LedgerState, games: Games, sides: Sides) -> Column:
    """Why each side did not count; None if it did."""
    uncounted = np.flatnonzero(sides["verdict"] != Verdict.COUNTED)
    said = stored_games.exclusion_reasons(state.connection, distinct(games["event"][uncounted]))

    @cache
    def worded(verdict: int, result: int, basis: Month, officer_said: str) -> str:
        return str(why_not_counted(Verdict(verdict), Result(result), state.rulebook.for_games(basis), officer_said))

    reasons = np.full(len(sides), None)
    their_games = games[["event", "number", "result"]][uncounted].tolist()
    their_sides = sides[["verdict", "basis"]][uncounted].tolist()
    for row, (event, number, result), (verdict, basis) in zip(
        uncounted.tolist(), their_games, their_sides, strict=True
    ):
        reasons[row] = worded(verdict, result, basis, officers_reason(said, event, number, verdict))
    return reasons
