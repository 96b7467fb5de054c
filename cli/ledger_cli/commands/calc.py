"""The calculator, which needs no ledger."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ledger.messages import Phrase
from ledger.records import Speed
from ledger.views.figures import decimal, score_text
from ledger_cli import options as o
from ledger_cli.output.tables import right, table
from ledger_cli.output.terminal import show

if TYPE_CHECKING:
    from ledger.services.explain.calculator import Calculation

app = typer.Typer()


def _lines(calculation: "Calculation") -> Iterator[object]:
    return _prospect_lines(calculation) if calculation.prospects else _game_lines(calculation)


def _prospect_lines(calculation: "Calculation") -> Iterator[object]:
    from ledger.services.explain.calculator import not_rated

    results = {"win": Phrase("win"), "draw": Phrase("draw"), "loss": Phrase("loss")}
    headings = [
        right(Phrase("Opponent")),
        right(Phrase("Expected")),
        Phrase("Result"),
        right(Phrase("Change")),
        right(Phrase("Rating")),
        right(Phrase("Their change")),
        right(Phrase("Their rating")),
    ]
    rows = [
        (
            prospect.opponent,
            decimal(prospect.expected),
            results[prospect.result],
            decimal(prospect.change, signed=True),
            prospect.rating or Phrase("unrated"),
            decimal(prospect.opponent_change, signed=True),
            prospect.opponent_rating or Phrase("unrated"),
        )
        for prospect in calculation.prospects
    ]
    yield table(headings, rows)
    for prospect in calculation.prospects:
        if prospect.reason and prospect.result == "win":
            yield not_rated(prospect.opponent, prospect.reason)
    yield Phrase("With K {k}. Unless --k is given, each player has the K of an established adult.", k=calculation.k)


def _game_lines(calculation: "Calculation") -> Iterator[object]:
    headings = [Phrase("Opponent"), Phrase("Score"), Phrase("Diff"), Phrase("Expected"), "K", Phrase("Change")]
    rows = []
    for game in calculation.games:
        working: list[object] = [None] * 4
        if game.expected is not None and game.change is not None:
            working = [f"{game.difference:+}", decimal(game.expected), calculation.k, decimal(game.change, signed=True)]
        rows.append([game.opponent, score_text(game.score), *working])
    yield table([right(heading) for heading in headings], rows)
    yield from calculation.steps
    if calculation.change is None and calculation.rating:
        yield Phrase("First rating: {rating}", rating=calculation.rating)
    elif calculation.change is None:
        yield Phrase("No rating yet.")


@app.command()
def calc(
    rating: Annotated[str, typer.Argument(metavar="RATING", help='The player\'s rating, or "unrated".')],
    games: Annotated[list[str], typer.Argument(metavar="OPP[:SCORE]", help="Such as 1700:1 1650:0.5 1800:0.")],
    k: Annotated[int | None, typer.Option("--k", metavar="K", help="By default 20, or 10 from 2400.")] = None,
    formula: Annotated[Literal["table", "logistic"], typer.Option(help="FIDE's table, or classic Elo.")] = "table",
    no_cap: Annotated[bool, typer.Option("--no-cap", help="Use differences over 400 as they are.")] = False,
    speed: o.SpeedOption = "standard",
    as_json: o.Json = False,
) -> None:
    """What some games would do to a rating. With no score: win, draw and loss for both players."""
    from ledger.services.explain.calculator import calculate_without_ledger, parse_all

    own, parsed = parse_all(rating, games)
    show(calculate_without_ledger(own, parsed, Speed.named(speed), k, formula, cap=not no_cap), as_json, _lines)
