"""The calculator page."""

import re
from itertools import zip_longest
from typing import NamedTuple

from flask import Blueprint, request

from ledger.errors import LedgerError, NotFound
from ledger.messages import Phrase, Problem
from ledger.records import MAX_RATING, Speed
from ledger.services.explain.calculator import (
    Calculation,
    Formula,
    Prospect,
    calculate,
    curve,
    parse_rating,
    parse_score,
    prospects,
    rating_used,
    with_formula,
)
from ledger.services.explain.imagined import ImaginedLedger, Side
from ledger.services.explain.standings import imagine, side_of
from ledger.views.charts import Chart, score_chart
from ledger.views.figures import decimal
from ledger.web.desk.frame.access import user_if_any
from ledger.web.serving import asked_speed, message_of, number, one_of, page, public, text

routes = Blueprint("calculator", __name__)
_MOST_GAMES = 60
_ROWS_AT_A_TIME = 5
_FIGURES = re.compile(r"[-+]?\d[\d ,.]*")
_FORMULAS: tuple[Formula, ...] = ("table", "logistic")


class Asked(NamedTuple):
    own: Side
    result: Calculation | None  # Of the games that have a score.
    prospects: dict[Side, list[Prospect]]
    chart: Chart | None


def _ledger() -> ImaginedLedger:
    cap = one_of("cap", "yes", "no")
    return with_formula(imagine(public().database), one_of("formula", *_FORMULAS), cap == "yes" if cap else None)


def _rows() -> list[tuple[str, str]]:
    """Each opponent and score. Empty rows are left out."""
    rows = zip_longest(request.args.getlist("opponent"), request.args.getlist("score"), fillvalue="")
    return [(opponent.strip(), score) for opponent, score in rows if opponent.strip() or score]


def _require_opponents(rows: list[tuple[str, str]]) -> None:
    if not 0 < len(rows) <= _MOST_GAMES:
        raise LedgerError(Problem("too-many-games", Phrase("Give from 1 to {most} opponents.", most=_MOST_GAMES)))
    for row, (opponent, _) in enumerate(rows, 1):
        if not opponent:
            phrase = Phrase("Row {row} has a result but no opponent.", row=row)
            raise LedgerError(Problem("opponent-missing", phrase))


def _own_side(ledger: ImaginedLedger, speed: Speed) -> Side:
    is_newcomer = text("rating").lower() in ("", "unrated")
    return Side() if is_newcomer else _side(ledger, text("rating"), speed)


def _side(ledger: ImaginedLedger, who: str, speed: Speed) -> Side:
    """A number that could be a rating is one. Anything else, or an id after a #, is a player, who brings their K."""
    if who.isdecimal() and len(who) <= 4 and int(who[0]) and int(who) <= MAX_RATING:
        return Side(int(who))
    try:
        listed = public().profile(who[1:] if who[0] == "#" and who[1:].isdecimal() else who)
    except NotFound:
        if _FIGURES.fullmatch(who):  # A slip in a rating is likelier than one in an id.
            return Side(parse_rating(who[:20]))
        raise
    return side_of(public().database, ledger, listed.id, speed)


def asked_calculation() -> Asked:
    ledger = _ledger()
    speed = asked_speed()
    rows = _rows()
    k = number("k", 1000, 1)
    own = _own_side(ledger, speed)
    _require_opponents(rows)
    opponents = []
    scored = []
    for who, score in rows:
        opponent = _side(ledger, who, speed)
        opponents.append(opponent)
        if score:
            scored.append((opponent, parse_score(score, f"{opponent.rating}:{score}")))

    result = calculate(ledger, own, scored, speed, k) if scored else None
    rating = rating_used(ledger, own, speed)
    if rating:
        by_opponent = {side: prospects(ledger, own, side, speed, k) for side in dict.fromkeys(opponents)}
        wins = [three[0] for three in by_opponent.values()]
        return Asked(own, result, by_opponent, _chart(ledger, own, rating, wins, speed))
    if not result:
        raise LedgerError(Problem("score-missing", Phrase("Give your rating or, for a first rating, the results.")))
    return Asked(own, result, {}, None)


def _chart(ledger: ImaginedLedger, own: Side, rating: int, wins: list[Prospect], speed: Speed) -> Chart:
    expected = {rating - win.opponent: win.expected for win in wins}
    widest = max(map(abs, expected))
    reach = max(800, (widest // 200 + 1) * 200)
    callouts = [(difference, score, decimal(round(score, 2))) for difference, score in expected.items()]
    return score_chart(curve(ledger, own, speed, reach), callouts)


def _answer() -> Asked | None:
    """None until the form is sent, though a rating that came with a link is checked at once."""
    if text("more"):
        return None
    if "opponent" in request.args or "score" in request.args:
        return asked_calculation()
    _own_side(_ledger(), asked_speed())
    return None


def _with_empty_rows(rows: list[tuple[str, str]]) -> list[tuple[str, str]]:
    wanted = max(len(rows) + 2, _ROWS_AT_A_TIME)
    if text("more"):
        wanted = len(request.args.getlist("opponent")) + _ROWS_AT_A_TIME
    return rows + [("", "")] * (min(wanted, _MOST_GAMES) - len(rows))


@routes.get("/calculator")
def calculator() -> tuple[str, int]:
    rules = _ledger().rules
    rows = _rows()
    answer = None
    problem = None
    try:
        answer = _answer()
    except LedgerError as error:
        problem = message_of(error)
    shown = page(
        "calculator.html",
        user=user_if_any(),
        answer=answer,
        problem=problem,
        rows=_with_empty_rows(rows),
        most_rows=_MOST_GAMES,
        rules=rules,
        asked=request.args,
    )
    return shown, 400 if problem else 200
