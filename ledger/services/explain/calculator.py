"""What some games would do to a rating. Every figure is the engine's."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal
from unicodedata import normalize

import numpy as np

from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem
from ledger.records import MAX_RATING, Speed
from ledger.results import Result
from ledger.rules import pools
from ledger.rules.arithmetic import HIGHEST, expected_scores
from ledger.rules.games import Verdict
from ledger.rules.settings import PRESETS, Rulebook
from ledger.services.explain.first_rating import first_rating_steps
from ledger.services.explain.imagined import ImaginedLedger, ImaginedList, Side
from ledger.services.explain.steps import change_steps, listing_steps
from ledger.views.figures import points
from ledger.views.reasons import why_not_counted

Formula = Literal["table", "logistic"]

_SCORES = {"1": 2, "w": 2, "win": 2, "0.5": 1, ".5": 1, "0,5": 1, "1/2": 1, "=": 1, "d": 1, "draw": 1}
_SCORES |= {"0": 0, "l": 0, "loss": 0, "1.0": 2, "0.0": 0}
MOST_GAMES = 1000
_HIGHEST_K = 1000


@dataclass
class CalculatedGame:
    opponent: int
    score: float
    difference: int | None = None  # As used, after any cap.
    expected: float | None = None
    change: float | None = None
    reason: Phrase | None = None  # Why it is not rated.


@dataclass
class Prospect:
    """One result of one game, for both players."""

    opponent: int
    result: str  # "win", "draw" or "loss".
    expected: float
    change: float
    rating: int | None
    opponent_change: float
    opponent_rating: int | None
    reason: Phrase | None  # Why it is not rated.


@dataclass
class Calculation:
    change: float | None  # Unrounded.
    rating: int | None
    k: int | None = None
    games: list[CalculatedGame] = field(default_factory=list)
    steps: list[Phrase] = field(default_factory=list)
    prospects: list[Prospect] = field(default_factory=list)


def with_formula(ledger: ImaginedLedger, formula: Formula | None, cap: bool | None) -> ImaginedLedger:
    """The ledger with another formula or cap. None keeps its own."""
    rules = ledger.rules
    rulebook = ledger.rulebook
    if cap is not None and cap != bool(rules.cap):
        rulebook = rulebook.with_settings(cap=PRESETS["fide"].cap if cap else 0)
    if formula and formula != rules.expectation:
        rulebook = rulebook.with_settings(expectation=formula)
        if formula == "logistic" and not rules.floor_holds:  # Classic Elo leaves nobody unrated.
            rulebook = _without_floor(rulebook)
    return replace(ledger, rulebook=rulebook)


def _without_floor(rulebook: Rulebook) -> Rulebook:
    return rulebook.with_settings(floor=1, floor_holds=True)


def parse_rating(text: str) -> int:
    if not text.strip().isdecimal() or len(text) > 10 or not 0 < int(text) <= MAX_RATING:
        phrase = Phrase('"{text}" is not a rating: give a whole number from 1 to {most}', text=text, most=MAX_RATING)
        raise LedgerError(Problem("not-a-rating", phrase))
    return int(text)


def parse_score(score: str, game: str) -> int:
    """In half points."""
    key = normalize("NFKC", score).replace("\u2044", "/").strip().lower()
    if key not in _SCORES:
        phrase = Phrase('"{score}" in "{game}" is not a score: use 1, 0.5 or 0', score=score, game=game)
        raise LedgerError(Problem("not-a-score", phrase))
    return _SCORES[key]


def _parse_game(text: str) -> tuple[int, int | None]:
    """OPPONENT or OPPONENT:SCORE, as a rating and half points."""
    rating, colon, score = normalize("NFKC", text).partition(":")
    half_points = parse_score(score, text) if colon else None
    return parse_rating(rating), half_points


def parse_all(rating: str, games: Sequence[str]) -> tuple[int | None, list[tuple[int, int | None]]]:
    """A typed rating and games, or everything that is wrong with them."""
    problems = []
    own = None
    parsed = []
    try:
        own = None if rating.lower() == "unrated" else parse_rating(rating)
    except LedgerError as error:
        problems += error.problems
    for game in games:
        try:
            parsed.append(_parse_game(game))
        except LedgerError as error:
            problems += error.problems
    if problems:
        raise LedgerError(*problems)
    return own, parsed


def calculate_without_ledger(
    rating: int | None, games: list[tuple[int, int | None]], speed: Speed, k: int | None, formula: Formula, cap: bool
) -> Calculation:
    """Under FIDE's rules. With no scores, it gives the prospects."""
    if not 0 < len(games) <= MOST_GAMES:
        phrase = Phrase("Give 1 to {most} games, not {count}", most=MOST_GAMES, count=len(games))
        raise LedgerError(Problem("too-many-games", phrase))
    if k is not None and not 0 < k <= _HIGHEST_K:
        raise LedgerError(
            Problem("not-a-k", Phrase("{k} is not a K: give a whole number from 1 to {most}", k=k, most=_HIGHEST_K))
        )
    scored = [(Side(opponent), score) for opponent, score in games if score is not None]
    unplayed = [opponent for opponent, score in games if score is None]
    if unplayed and (scored or rating is None):
        raise LedgerError(
            Problem("score-missing", Phrase("Give a score for every game, such as 1700:1, 1650:0.5 or 1800:0"))
        )

    ledger = with_formula(ImaginedLedger(Rulebook(((0, PRESETS["fide"]),))), formula, cap)
    if rating and min([rating, *unplayed]) < ledger.rules.floor:  # Such a rating is a club's, which FIDE cannot remove.
        ledger = replace(ledger, rulebook=_without_floor(ledger.rulebook))
    player = Side(rating)
    if scored:
        return calculate(ledger, player, scored, speed, k)
    calculation = Calculation(None, None, calculate(ledger, player, [(player, 1)], speed, k).k)
    for opponent in unplayed:
        calculation.prospects += prospects(ledger, player, Side(opponent), speed, k)
    return calculation


def calculate(
    ledger: ImaginedLedger, player: Side, games: Sequence[tuple[Side, int]], speed: Speed, k: int | None = None
) -> Calculation:
    """`games` are opponents and the player's half points."""
    imagined = ledger.rate(player, games, speed, k)
    rated = imagined.rated
    calculation = Calculation(None, imagined.after)
    if rated.seats.own[imagined.seat]:
        calculation.change = points(rated.total[imagined.slot])
        calculation.k = int(rated.k[imagined.seat])
    verdicts = rated.verdicts()[0]
    differences, capped = rated.differences()
    changes = rated.changes()
    counted = []
    for position, (_, half_points) in enumerate(games):
        game = CalculatedGame(int(rated.seats.seen[rated.seats.of_side[1, position]]), half_points / 2)
        game.reason = _why_not_rated(imagined, position, Verdict(verdicts[position]))
        if verdicts[position] == Verdict.COUNTED:
            game.difference = int(capped[0, position])
            game.expected = points(rated.expected[0, position])
            game.change = points(changes[0, position])
            counted.append((int(differences[0, position]), game.difference))
        if game.reason:
            calculation.steps.append(not_rated(game.opponent, game.reason))
        calculation.games.append(game)
    calculation.steps += _steps(ledger, imagined, counted, is_pooled=Verdict.POOLED in verdicts)
    return calculation


def not_rated(opponent: int, reason: Phrase) -> Phrase:
    return Phrase("The game against {opponent} is not rated: {reason}.", opponent=opponent, reason=reason)


def _why_not_rated(imagined: ImaginedList, position: int, verdict: Verdict) -> Phrase | None:
    if verdict == Verdict.POOLED:
        return None
    result = Result(imagined.rated.games["result"][position])
    return why_not_counted(verdict, result, imagined.rated.seats.rule_sets[0])


def _steps(
    ledger: ImaginedLedger, imagined: ImaginedList, counted: list[tuple[int, int]], is_pooled: bool
) -> list[Phrase]:
    rated = imagined.rated
    rules = ledger.rulebook.on(rated.month)
    rating = imagined.before
    steps: list[Phrase] = []
    if counted:
        latest_list = ledger.last_published or ledger.basis
        rating, steps = change_steps(rated, imagined.slot, {ledger.basis: counted}, ledger.rulebook, latest_list)
    elif is_pooled:
        card = rated.seats.cards[[imagined.slot]]
        pool = pools.gather(rated.groups, card, np.zeros(1, int), rated.month, rules)
        rating, steps = first_rating_steps(pool.scores, rules)
    if rating:
        steps += listing_steps(rating, imagined.after, rated.month, rules)
    return steps


def prospects(ledger: ImaginedLedger, player: Side, opponent: Side, speed: Speed, k: int | None) -> list[Prospect]:
    """A win, a draw and a loss. An opponent from the ledger keeps their own K."""
    their_k = None if opponent.id else k
    three = []
    for result, half_points in (("win", 2), ("draw", 1), ("loss", 0)):
        ours = ledger.rate(player, [(opponent, half_points)], speed, k)
        theirs = ledger.rate(opponent, [(player, 2 - half_points)], speed, their_k)
        prospect = Prospect(
            opponent=int(theirs.rated.seats.seen[theirs.seat]),
            result=result,
            expected=points(ours.rated.expected[0, 0]),
            change=points(ours.rated.total[ours.slot]),
            rating=ours.after,
            opponent_change=points(theirs.rated.total[theirs.slot]),
            opponent_rating=theirs.after,
            reason=_why_not_rated(ours, 0, Verdict(ours.rated.verdicts()[0, 0])),
        )
        three.append(prospect)
    return three


def rating_used(ledger: ImaginedLedger, side: Side, speed: Speed) -> int | None:
    """The rating on which this side would play today."""
    imagined = ledger.rate(side, [(Side(), 1)], speed)
    seats = imagined.rated.seats
    return int(seats.own[imagined.seat] or seats.seen[imagined.seat]) or None


def curve(ledger: ImaginedLedger, player: Side, speed: Speed, reach: int) -> list[tuple[int, float]]:
    """The player's expected score at each rating difference within reach."""
    imagined = ledger.rate(player, [(Side(), 1)], speed)
    differences = np.arange(-reach, reach + 1, max(reach // 150, 1))
    scores = expected_scores(ledger.rules, int(imagined.rated.cap[imagined.seat])).take(differences + HIGHEST)
    return list(zip(differences.tolist(), map(points, scores.tolist()), strict=True))
