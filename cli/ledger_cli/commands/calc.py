"""calc."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ledger.records import Speed
from ledger.views.figures import decimal, score_text
from ledger.writers.text_table import table
from ledger_cli import options as o
from ledger_cli.output.terminal import show

if TYPE_CHECKING:
    from ledger.services.explain.calculator import Calculation

app = typer.Typer()


def _lines(found: "Calculation") -> Iterator[object]:
    if found.prospects:
        rows = [
            (each.opponent, decimal(each.expected), each.result, decimal(each.change, True), each.rating,
             decimal(each.opponent_change, True), each.opponent_rating)
            for each in found.prospects
        ]  # fmt: skip
        yield table([">Opponent", ">Expected", "Result", ">Change", ">Rating", ">Their change", ">Their rating"], rows)
        yield f"With K {found.k}. Unless --k is given, each player has the K of an established adult."
        return
    games = [
        (game.opponent, score_text(game.score), None, None, None, None)
        if game.expected is None or game.change is None
        else (
            game.opponent,
            score_text(game.score),
            f"{game.difference:+}",
            decimal(game.expected),
            found.k,
            decimal(game.change, True),
        )
        for game in found.games
    ]
    yield table([">Opponent", ">Score", ">Diff", ">Expected", ">K", ">Change"], games)
    yield from found.steps
    if found.change is None:
        yield f"First rating: {found.rating}" if found.rating else "No rating yet."


@app.command()
def calc(
    rating: Annotated[str, typer.Argument(metavar="RATING", help='The player\'s rating, or "unrated".')],
    games: Annotated[list[str], typer.Argument(metavar="OPP[:SCORE]...", help="Such as 1700:1 1650:0.5 1800:0.")],
    k: Annotated[int | None, typer.Option("--k", metavar="K", help="By default 20, or 10 from 2400.")] = None,
    formula: Annotated[Literal["table", "logistic"], typer.Option(help="FIDE's table, or classic Elo.")] = "table",
    no_cap: Annotated[bool, typer.Option("--no-cap", help="Use differences over 400 as they are.")] = False,
    speed: o.SpeedOption = "standard",
    as_json: o.Json = False,
) -> None:
    """What some games would do to a rating. With no score: win, draw and loss for both players."""
    from ledger.services.explain.calculator import calculate, calculator_rules, parse_all

    rules = calculator_rules(formula, cap=not no_cap)
    show(calculate(*parse_all(rating, games), rules, k, Speed.named(speed)), as_json, _lines)
