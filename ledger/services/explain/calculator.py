"""What some games would do to a rating, with no ledger."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal
from unicodedata import normalize

import numpy as np

from ledger import clock
from ledger.dates import month_of
from ledger.errors import LedgerError
from ledger.messages import Phrase
from ledger.records import MAX_RATING, Speed
from ledger.rules.arithmetic import HIGHEST, POINT, caps, expected_scores, k_factors, limited_k, rounded
from ledger.rules.history import ENTRY
from ledger.rules.settings import PRESETS, Rulebook, Rules
from ledger.services.explain.first_rating import first_rating
from ledger.views.figures import points
from ledger.views.reasons import added, at_the_floor, how_expected, k_limited, summed

_SCORES = {"1": 2, "w": 2, "win": 2, "0.5": 1, ".5": 1, "0,5": 1, "1/2": 1, "=": 1, "d": 1, "draw": 1}
_SCORES |= {"0": 0, "l": 0, "loss": 0, "1.0": 2, "0.0": 0}
MOST_GAMES = _HIGHEST_K = 1000


@dataclass
class CalculatedGame:
    opponent: int
    score: float
    difference: int | None = None  # As used, after any cap.
    expected: float | None = None
    change: float | None = None


@dataclass
class Prospect:
    """One result of one game, for both players."""

    opponent: int
    result: str  # "win", "draw" or "loss".
    expected: float
    change: float
    rating: int
    opponent_change: float
    opponent_rating: int


@dataclass
class Calculation:
    change: float | None  # Unrounded.
    rating: int | None
    k: int | None = None
    games: list[CalculatedGame] = field(default_factory=list)
    steps: list[Phrase] = field(default_factory=list)
    prospects: list[Prospect] = field(default_factory=list)


def calculator_rules(formula: Literal["table", "logistic"], cap: bool, base: Rules = PRESETS["fide"]) -> Rules:
    rules = Rulebook(((0, base),)).for_games(month_of(clock.today()))
    return replace(rules, expectation=formula, cap=(rules.cap or PRESETS["fide"].cap) * cap)


def parse_rating(text: str) -> int:
    if not text.strip().isdecimal() or len(text) > 10 or not 0 < int(text) <= MAX_RATING:
        raise LedgerError(f'"{text}" is not a rating: give a whole number from 1 to {MAX_RATING}')
    return int(text)


def parse_game(text: str) -> tuple[int, int | None]:
    """OPPONENT or OPPONENT:SCORE, as a rating and half points."""
    rating, colon, score = normalize("NFKC", text).replace("\u2044", "/").partition(":")
    if colon and score.strip().lower() not in _SCORES:
        raise LedgerError(f'"{score}" in "{text}" is not a score: use 1, 0.5 or 0')
    return parse_rating(rating), _SCORES.get(score.strip().lower())


def parse_all(rating: str, games: Sequence[str]) -> tuple[int | None, list[tuple[int, int | None]]]:
    """The command line's arguments, or everything that is wrong with them."""
    problems = []
    for parse, text in [(_own_rating, rating), *((parse_game, each) for each in games)]:
        try:
            parse(text)
        except LedgerError as error:
            problems.append(str(error))
    if problems:
        raise LedgerError("\n".join(problems))
    return _own_rating(rating), list(map(parse_game, games))


def _own_rating(text: str) -> int | None:
    return None if text.lower() == "unrated" else parse_rating(text)


def calculate(
    rating: int | None,
    games: list[tuple[int, int | None]],
    rules: Rules,
    k: int | None = None,
    speed: Speed = Speed.STANDARD,
) -> Calculation:
    """`rating` None is unrated. With no `k`, each player has that of an established adult."""
    scored = [(opponent, score) for opponent, score in games if score is not None]
    if not 0 < len(games) <= MOST_GAMES:
        raise LedgerError(f"Give 1 to {MOST_GAMES} games, not {len(games)}")
    if k is not None and not 0 < k <= _HIGHEST_K:
        raise LedgerError(f"{k} is not a K: give a whole number from 1 to {_HIGHEST_K}")
    if rating is not None and not scored:
        found = [each for opponent, _ in games for each in prospects(rating, opponent, rules, k, k, speed)]
        return Calculation(None, None, _k(rating, k, rules), prospects=found)
    if len(scored) < len(games):
        raise LedgerError("Give a score for every game, such as 1700:1, 1650:0.5 or 1800:0")
    if rating is not None:
        return _change(rating, scored, rules, k, speed)
    first, steps = first_rating(len(scored), sum(score for _, score in scored), sum(each for each, _ in scored), rules)
    return Calculation(None, first, games=[CalculatedGame(each, score / 2) for each, score in scored], steps=steps)


def curve(rating: int, reach: int, rules: Rules, speed: Speed = Speed.STANDARD) -> list[tuple[int, float]]:
    """The expected score at each rating difference within reach."""
    differences = np.arange(-reach, reach + 1, max(reach // 150, 1))
    scores = expected_scores(rules, _cap(rating, rules, speed)).take(differences + HIGHEST)
    return list(zip(differences.tolist(), map(points, scores.tolist()), strict=True))


def _cap(rating: int, rules: Rules, speed: Speed) -> int:
    return int(caps(np.array([rating]), np.array([speed == Speed.STANDARD]), rules)[0])


def _k(rating: int, k: int | None, rules: Rules) -> int:
    entry = np.zeros(1, ENTRY)
    entry["peak"], entry["career"] = rating, rules.k_new_games
    return k or int(k_factors(entry, np.zeros(1, int), 0, rules)[0])


def _change(rating: int, games: list[tuple[int, int]], rules: Rules, k: int | None, speed: Speed) -> Calculation:
    opponents, half_points = np.array(games, np.int64).T
    cap = _cap(rating, rules, speed)
    expected = expected_scores(rules, cap).take(rating - opponents + HIGHEST)
    full = _k(rating, k, rules)
    k = int(limited_k(np.array([full]), np.array([len(games)]), rules)[0])
    changes = k * (half_points * (POINT // 2) - expected)
    total, change = points(changes.sum()), int(rounded(changes.sum(keepdims=True))[0])
    used = (rating - opponents).clip(-(cap or HIGHEST), cap or HIGHEST)
    lines = [
        CalculatedGame(opponent, score / 2, difference, points(chance), points(worth))
        for opponent, score, difference, chance, worth in np.stack(
            [opponents, half_points, used, expected, changes], axis=1
        ).tolist()
    ]
    steps = how_expected(list(zip((rating - opponents).tolist(), used.tolist(), strict=True)), rules)
    steps += [k_limited(full, len(games), k, rules)] * (k < full) + [summed(total, change), added(rating, change)]
    # Classic Elo has no floor, and whoever is rated under FIDE's plays by other rules.
    steps += [at_the_floor(rules)] * (rules.expectation == "table" and rating >= rules.floor > rating + change)
    return Calculation(total, rating + change, k, lines, steps)


def prospects(
    rating: int, opponent: int, rules: Rules, k: int | None, their_k: int | None, speed: Speed
) -> list[Prospect]:
    found = []
    for result, score in (("win", 2), ("draw", 1), ("loss", 0)):
        ours = _change(rating, [(opponent, score)], rules, k, speed)
        theirs = _change(opponent, [(rating, 2 - score)], rules, their_k, speed)
        figures = (
            ours.games[0].expected or 0,
            ours.change or 0,
            ours.rating or 0,
            theirs.change or 0,
            theirs.rating or 0,
        )
        found.append(Prospect(opponent, result, *figures))
    return found
