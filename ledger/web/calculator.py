"""The calculator page."""

from itertools import zip_longest
from typing import Literal, NamedTuple

from flask import Blueprint, request

from ledger.errors import LedgerError
from ledger.records import Speed
from ledger.reports.charts import Chart, score_chart
from ledger.reports.phrases import decimal
from ledger.rules.settings import Rules
from ledger.services.calculator import (
    Calculation,
    Prospect,
    calculate,
    calculator_rules,
    curve,
    parse_game,
    parse_rating,
    prospects,
)
from ledger.services.rulebook import rules_in_force
from ledger.web.serving import number, one_of, page, public, text

views = Blueprint("calculator", __name__)
_MOST_ROWS = 60
_FORMULAS: tuple[Literal["table", "logistic"], ...] = ("table", "logistic")


class Asked(NamedTuple):
    result: Calculation
    prospects: list[Prospect]
    chart: Chart | None


def _rules() -> Rules:
    own = rules_in_force(public().database)[0]
    capped = one_of("cap", "yes", "no") or ("yes" if own.cap else "no")
    return calculator_rules(one_of("formula", *_FORMULAS) or own.expectation, capped == "yes", own)


def _rows() -> list[tuple[str, str]]:
    rows = zip_longest(request.args.getlist("opponent"), request.args.getlist("score"), fillvalue="")
    return [(opponent.strip(), score) for opponent, score in rows if opponent.strip()][:_MOST_ROWS]


def _rating(who: str, speed: Speed) -> tuple[int | None, int | None]:
    """A number is a rating, and anything else a player of the ledger, who brings their K."""
    if who.isdecimal() and len(who) <= 4:
        return parse_rating(who), None
    if who.lower() in ("", "unrated"):
        return None, None
    standings = {each.speed: each for each in public().profile(who).standings if each.rating}
    standing = standings.get(speed.text) or standings.get(Speed.STANDARD.text)
    return (standing.rating, standing.k) if standing else (None, None)


def asked_calculation() -> Asked:
    rules, speed = _rules(), Speed.named(text("speed") or "standard")
    rating, own_k = _rating(text("rating"), speed)
    games, ks = [], {}
    for who, score in _rows():
        opponent, their_k = _rating(who, speed)
        if opponent is None:
            raise LedgerError(f'"{who}" has no rating, so a game against them would not count')
        games.append(parse_game(f"{opponent}:{score}" if score else str(opponent)))
        ks[opponent] = their_k or number("k", 1000, 1)
    k = number("k", 1000, 1) or own_k
    result = calculate(rating, games, rules, k, speed)
    if rating is None:
        return Asked(result, [], None)
    found = [each for opponent in ks for each in prospects(rating, opponent, rules, k, ks[opponent], speed)]
    reach = max(800, *((abs(rating - each) // 200 + 1) * 200 for each in ks))
    marks = [(rating - each.opponent, each.expected, decimal(round(each.expected, 2))) for each in found[::3]]
    return Asked(result, found, score_chart(curve(rating, reach, rules, speed), marks))


@views.get("/calculator")
def calculator() -> tuple[str, int]:
    found, problem = None, ""
    try:
        found = asked_calculation() if _rows() else None
    except LedgerError as error:
        problem = str(error)
    rows = [*_rows(), *[("", "")] * (2 if _rows() else 5)]
    shown = page("calculator.html", found=found, problem=problem, rows=rows, rules=_rules(), asked=request.args)
    return shown, 400 if problem else 200
