"""A ledger's games as the models take them: one rating period a list."""

from dataclasses import dataclass

import numpy as np

from ledger.dates import LAST_YEAR, Month, first_day, month_name
from ledger.errors import LedgerError
from ledger.records import Array, Speed
from ledger.results import HALF_POINTS
from ledger.rules.arithmetic import POINT
from ledger.rules.arrays import compact
from ledger.rules.engine import RatedList
from ledger.rules.games import Verdict
from ledger.rules.seats import RatingOrigin
from ledger.rules.settings import Rulebook
from ledger.services.state import LedgerState
from ledger.store import players

ENOUGH_GAMES = 30
JUNIOR_AGE = 18
ESTABLISHED_GAMES = 30
RECENT_LISTS = 24
# How far a rating may be from the truth when a model first meets its player.
ESTABLISHED, PROVISIONAL, UNKNOWN = 100.0, 200.0, 350.0
_NOBODY_RATED = 1500.0


class NotEnoughGames(LedgerError):
    def __init__(self, found: int, wanted: str) -> None:
        super().__init__(f"Not enough games: this needs {ENOUGH_GAMES} {wanted}, and the ledger has {found}")


@dataclass(frozen=True)
class Period:
    month: Month
    players: Array  # [colour, game]
    score: Array  # White's.
    rating: Array  # [colour, game]: the ledger's before the game; for an unrated player, the period's average.
    deviation: Array  # [colour, game]


def participants(sides: Array) -> tuple[Array, Array, Array]:
    """The players, sorted; where each first appears in `sides`, flattened; and each side's place among them."""
    numbers, slots = compact(sides, int(sides.max(initial=0)) + 1)
    first = np.full(len(numbers), sides.size)
    np.minimum.at(first, slots.ravel(), np.arange(sides.size))
    return numbers, first, slots


def scores(games: Array) -> Array:
    """[colour, game]"""
    found: Array = HALF_POINTS.take(games["result"], axis=1) / 2
    return found


def is_evidence(games: Array, speed: Speed) -> Array:
    """A penalty such as 0-0 says nothing of who is stronger."""
    found: Array = (
        (games["speed"] == int(speed)) & (scores(games).sum(axis=0) == 1) & (games["white"] != games["black"])
    )
    return found


def is_usable(working: RatedList, speed: Speed) -> Array:
    usable: Array = is_evidence(working.games, speed) & (working.objection == 0)
    return usable


def period_of(working: RatedList, speed: Speed) -> Period:
    usable, seats = is_usable(working, speed), working.seats
    games, seat = working.games.compress(usable), seats.of_side.compress(usable, axis=1)
    rating = np.where(seats.own > 0, seats.own, seats.seen).take(seat).astype(np.float32)
    is_rated = rating > 0
    rating[~is_rated] = rating[is_rated].mean() if is_rated.any() else _NOBODY_RATED
    career = seats.career * (seats.own > 0)
    has_record = (career > 0) | (seats.own_origin == int(RatingOrigin.GUEST))
    deviation = np.select([career >= ESTABLISHED_GAMES, has_record], [ESTABLISHED, PROVISIONAL], UNKNOWN)
    sides = np.stack([games["white"], games["black"]])
    return Period(working.month, sides, scores(games)[0], rating, deviation.astype(np.float32).take(seat))


def is_rated_game(working: RatedList) -> Array:
    """It counted for both players."""
    counted: Array = (working.verdicts() == Verdict.COUNTED).all(axis=0)
    return counted


def white_expects(working: RatedList) -> Array:
    """Where only one player has the cap, the two expectations do not add up to 1, so both are heard."""
    expected: Array = (working.expected[0] + POINT - working.expected[1]) / (2 * POINT)
    return expected


def is_ahead(working: RatedList) -> Array:
    """Begun after every game of the earlier lists had ended, unlike a late report or a long event."""
    ahead: Array = working.games["start"] >= first_day(working.month - 1).toordinal()
    return ahead


def lists_from(state: LedgerState, first: Month | None) -> range:
    if not state.published:
        raise NotEnoughGames(0, "games on published lists (see `elobook status`)")
    return range(state.require_published(first or state.published.start), state.last + 1)


def speeds_behind(speed: Speed, *rulebooks: Rulebook) -> set[Speed]:
    """Those whose games bear on this speed's ratings. A start by age goes by the first game at any speed."""
    is_by_age = any(rules.start_by_age for each in rulebooks for _, rules in each.rule_sets)
    return set(Speed) if is_by_age else {Speed.STANDARD, speed}


def span(months: range) -> tuple[str, str]:
    return month_name(months[0]), month_name(months[-1])


def hidden(state: LedgerState) -> Array:
    """The unlisted and the erased."""
    return players.left_off(state.connection, LAST_YEAR * 12 + 11)


def erased(state: LedgerState) -> list[int]:
    rows = players.player_columns(state.connection, ("number", "erased_from"), hidden(state))
    return [number for number, since in rows if since]


def birth_years(state: LedgerState) -> Array:
    """By player. An erased player's year is kept for the ratings' arithmetic alone."""
    born = players.birth_years(state.connection)
    born[erased(state)] = 0
    return born


def ages(born: Array, month: Month | Array) -> Array:
    """As FIDE counts: at the end of the year. -1 if unknown."""
    return np.where(born > 0, np.maximum(month // 12 - born, 0), -1)
