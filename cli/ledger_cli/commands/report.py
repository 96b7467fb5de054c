"""report: a season's results and gains."""

from typing import Annotated

import typer

from ledger.records import Speed
from ledger.views.report import Order
from ledger.writers.list_formats import REPORT_FORMATS
from ledger_cli.listing import (
    Active,
    BirthYears,
    Club,
    Federation,
    Members,
    Output,
    Over,
    Top,
    Under,
    Women,
    chosen_format,
    write_out,
)
from ledger_cli.options import FirstList, Json, LastList, SpeedOption, database, month_or_none

app = typer.Typer()


@app.command()
def report(
    context: typer.Context,
    first: FirstList = None,
    last: LastList = None,
    speed: SpeedOption = "standard",
    sort: Annotated[Order, typer.Option(case_sensitive=False, help="The highest of this comes first.")] = "change",
    min_games: Annotated[int, typer.Option(metavar="N", min=1, help="Only those with at least N games.")] = 1,
    format_: Annotated[
        str | None,
        typer.Option("--format", metavar="|".join(REPORT_FORMATS), help="By default table, or as --output ends."),
    ] = None,
    output: Output = None,
    active: Active = False,
    top: Top = None,
    club: Club = "",
    federation: Federation = "",
    women: Women = False,
    under: Under = None,
    over: Over = None,
    birth_years: BirthYears = False,
    members: Members = None,
    as_json: Json = False,
) -> None:
    """Games, score, performance and gain over a span of lists: the table for a season's prizes."""
    from ledger.services.lists.selection import Selection
    from ledger.services.seasons import report as service

    format_name = "json" if as_json else chosen_format(format_, output, REPORT_FORMATS)
    selection = Selection(
        Speed.named(speed),
        active=active,
        top=top,
        club=club,
        federation=federation,
        women=women,
        under=under,
        over=over,
        birth_years=birth_years,
        members=members is True,
        everyone=members is False,
    )
    prize = service.Prize(sort, min_games)
    table = service.report(database(context), month_or_none(first), month_or_none(last), selection, prize)
    write_out(table, format_name, REPORT_FORMATS, output, as_json)
