"""A ledger's games as the models take them: one rating period a list."""

from dataclasses import dataclass

import numpy as np

from ledger.array_types import Floats, Games, Mask, Months, Numbers, PlayerNumbers, Positions
from ledger.dates import FOR_EVER, Month, first_day
from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem, Remedy, TakeAction
from ledger.records import Speed
from ledger.results import HALF_POINTS
from ledger.rules.arithmetic import POINT
from ledger.rules.arrays import compact
from ledger.rules.engine import RatedList
from ledger.rules.games import Verdict
from ledger.rules.seats import RatingOrigin
from ledger.rules.settings import Rulebook
from ledger.services.state import LedgerState
from ledger.store.people import players

ENOUGH_GAMES = 30
JUNIOR_AGE = 18
ESTABLISHED_GAMES = 30
RECENT_LISTS = 24
# How far a rating may be from the truth when a model first meets its player.
ESTABLISHED = 100.0
PROVISIONAL = 200.0
UNKNOWN = 350.0
_NOBODY_RATED = 1500.0

REPLAYING = Phrase("Replaying list")
FITTING = Phrase("Fitting strengths")


def not_enough_games(count: int, wanted: Phrase, *remedies: Remedy) -> LedgerError:
    """`wanted` says which games count, and `count` is how many of those there are."""
    phrase = Phrase(
        "Not enough games: this needs {needed} {wanted}, and the ledger has {count}",
        needed=ENOUGH_GAMES,
        wanted=wanted,
        count=count,
    )
    return LedgerError(Problem("not-enough-games", phrase, remedies=remedies))


@dataclass(frozen=True)
class Period:
    month: Month
    players: PlayerNumbers  # [colour, game]
    score: Floats  # White's.
    rating: Floats  # [colour, game]: the ledger's before the game; for an unrated player, the period's average.
    deviation: Floats  # [colour, game]


def participants(sides: PlayerNumbers) -> tuple[PlayerNumbers, Positions, Positions]:
    """The players, sorted; where each first appears in `sides`, flattened; and each side's place among them."""
    numbers, slots = compact(sides, int(sides.max(initial=0)) + 1)
    first = np.full(len(numbers), sides.size)
    np.minimum.at(first, slots.ravel(), np.arange(sides.size))
    return numbers, first, slots


def players_of(games: Games) -> PlayerNumbers:
    """[colour, game]"""
    return np.stack([games["white"], games["black"]])


def scores(games: Games) -> Floats:
    """[colour, game]"""
    points: Floats = HALF_POINTS.take(games["result"], axis=1) / 2
    return points


def is_evidence(games: Games, speed: Speed) -> Mask:
    """A penalty such as 0-0 says nothing of who is stronger."""
    shares_a_point = scores(games).sum(axis=0) == 1
    evidence: Mask = (games["speed"] == int(speed)) & shares_a_point & (games["white"] != games["black"])
    return evidence


def is_usable(working: RatedList, speed: Speed) -> Mask:
    usable: Mask = is_evidence(working.games, speed) & (working.objection == 0)
    return usable


def period_of(working: RatedList, speed: Speed) -> Period:
    usable = is_usable(working, speed)
    games = working.games.compress(usable)
    seats = working.seats
    seat = seats.of_side.compress(usable, axis=1)

    rating = np.where(seats.own > 0, seats.own, seats.seen).take(seat).astype(np.float32)
    is_rated = rating > 0
    rating[~is_rated] = rating[is_rated].mean() if is_rated.any() else _NOBODY_RATED

    career = np.where(seats.own > 0, seats.career, 0)
    has_record = (career > 0) | (seats.own_origin == int(RatingOrigin.GUEST))
    deviation = np.select([career >= ESTABLISHED_GAMES, has_record], [ESTABLISHED, PROVISIONAL], UNKNOWN)
    return Period(working.month, players_of(games), scores(games)[0], rating, deviation.astype(np.float32).take(seat))


def is_rated_game(working: RatedList) -> Mask:
    """Whether each game counted for both players."""
    counted: Mask = (working.verdicts() == Verdict.COUNTED).all(axis=0)
    return counted


def white_expects(working: RatedList) -> Floats:
    """Where only one player has the cap, the two expectations do not add up to 1, so this is their mean."""
    expected: Floats = (working.expected[0] + POINT - working.expected[1]) / (2 * POINT)
    return expected


def is_ahead(working: RatedList) -> Mask:
    """Whether each game began after those of the earlier lists had ended, unlike a late report or a long event."""
    ahead: Mask = working.games["start"] >= first_day(working.month - 1).toordinal()
    return ahead


def lists_from(state: LedgerState, first: Month | None) -> range:
    if not state.published:
        remedy = TakeAction(Phrase("See what waits to be published"), "status")
        raise not_enough_games(0, Phrase("games on published lists"), remedy)
    return range(state.require_published(first or state.published.start), state.last + 1)


def speeds_behind(speed: Speed, *rulebooks: Rulebook) -> set[Speed]:
    """Those whose games bear on this speed's ratings. A start by age goes by the first game at any speed."""
    for rulebook in rulebooks:
        if any(rules.start_by_age for _, rules in rulebook.rule_sets):
            return set(Speed)
    return {Speed.STANDARD, speed}


def hidden(state: LedgerState) -> PlayerNumbers:
    """The unlisted and the erased."""
    return players.left_off(state.connection, FOR_EVER)


def erased(state: LedgerState) -> PlayerNumbers:
    return players.erased_by(state.connection, FOR_EVER)


def birth_years(state: LedgerState) -> Numbers:
    """By player. An erased player's year is kept for the ratings' arithmetic alone."""
    born = players.birth_years(state.connection)
    born[erased(state)] = 0
    return born


def ages(born: Numbers, month: Month | Months) -> Numbers:
    """As FIDE counts: at the end of the year. -1 if unknown."""
    return np.where(born > 0, np.maximum(month // 12 - born, 0), -1)
