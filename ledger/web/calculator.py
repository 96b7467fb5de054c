"""The calculator page."""

from itertools import zip_longest
from typing import Literal, NamedTuple

from flask import Blueprint, request

from ledger.errors import LedgerError
from ledger.messages import Phrase
from ledger.records import MAX_RATING, Speed
from ledger.rules.settings import Rules
from ledger.services.admin.rules import rules_in_force
from ledger.services.explain.calculator import (
    Calculation,
    Prospect,
    calculate,
    calculator_rules,
    curve,
    parse_game,
    prospects,
)
from ledger.views.charts import Chart, score_chart
from ledger.views.figures import decimal
from ledger.web.serving import asked_speed, message_of, number, one_of, page, public, text

routes = Blueprint("calculator", __name__)
_MOST_GAMES = 60
_FORMULAS: tuple[Literal["table", "logistic"], ...] = ("table", "logistic")


class Side(NamedTuple):
    rating: int
    k: int | None = None
    name: str = ""  # For a player of the ledger.


class Asked(NamedTuple):
    own: Side | None  # None is unrated.
    result: Calculation | None  # Of the games that have a score.
    prospects: dict[Side, list[Prospect]]
    chart: Chart | None


def _rules() -> Rules:
    own = rules_in_force(public().database)[0]
    capped = one_of("cap", "yes", "no") or ("yes" if own.cap else "no")
    return calculator_rules(one_of("formula", *_FORMULAS) or own.expectation, capped == "yes", own)


def _rows() -> list[tuple[str, str]]:
    rows = zip_longest(request.args.getlist("opponent"), request.args.getlist("score"), fillvalue="")
    return [(opponent.strip(), score) for opponent, score in rows if opponent.strip()]


def _side(who: str, speed: Speed) -> Side:
    """A number that could be a rating is one. Anything else, or an id after a #, is a player, who brings their K."""
    if who.isdecimal() and len(who) <= 4 and int(who[0]) and int(who) <= MAX_RATING:
        return Side(int(who))
    player = public().profile(who[1:] if who[0] == "#" and who[1:].isdecimal() else who)
    for standing in player.standings:
        if standing.speed == speed.text and standing.rating:
            return Side(standing.rating, standing.k, player.name or player.id)
    raise LedgerError(Phrase("{name} has no rating at this speed. Type a number.", name=player.name or player.id))


def asked_calculation() -> Asked:
    rules, speed, rows, typed_k = _rules(), asked_speed(), _rows(), number("k", 1000, 1)
    if not 0 < len(rows) <= _MOST_GAMES:
        raise LedgerError(Phrase("Give from 1 to {most} opponents.", most=_MOST_GAMES))
    own = None if text("rating").lower() in ("", "unrated") else _side(text("rating"), speed)
    opponents = [_side(who, speed) for who, _ in rows]
    scored = [parse_game(f"{each.rating}:{score}") for each, (_, score) in zip(opponents, rows, strict=True) if score]
    if not own:
        if not scored:
            raise LedgerError(Phrase("Give your rating or, for a first rating, the results."))
        return Asked(None, calculate(None, scored, rules, speed=speed), {}, None)
    k = typed_k or own.k
    result = calculate(own.rating, scored, rules, k, speed) if scored else None
    found = {each: prospects(own.rating, each.rating, rules, k, each.k or typed_k, speed) for each in opponents}
    differences = {own.rating - each.rating: win.expected for each, (win, *_) in found.items()}
    reach = max(800, *((abs(each) // 200 + 1) * 200 for each in differences))
    marks = [(each, expected, decimal(round(expected, 2))) for each, expected in differences.items()]
    return Asked(own, result, found, score_chart(curve(own.rating, reach, rules, speed), marks))


@routes.get("/calculator")
def calculator() -> tuple[str, int]:
    rules, rows, found, problem = _rules(), _rows(), None, None
    try:
        found = asked_calculation() if rows else None
    except LedgerError as error:
        problem = message_of(error)
    rows += [("", "")] * max(5 - len(rows), 2)
    shown = page("calculator.html", found=found, problem=problem, rows=rows, rules=rules, asked=request.args)
    return shown, 400 if problem else 200
