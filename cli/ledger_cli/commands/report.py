"""report: a season's results and gains."""

from typing import TYPE_CHECKING, Annotated

import typer

from ledger.views.report import Order
from ledger.writers.list_formats import REPORT_FORMATS
from ledger_cli.flag_groups import with_flags_of
from ledger_cli.listing import Output, chosen_format, filters, write_out
from ledger_cli.options import FirstList, Json, LastList, database, month_or_none

if TYPE_CHECKING:
    from ledger.services.lists.selection import Selection

app = typer.Typer()


@app.command()
@with_flags_of("selection", filters)
def report(
    context: typer.Context,
    selection: "Selection",
    first: FirstList = None,
    last: LastList = None,
    sort: Annotated[Order, typer.Option(case_sensitive=False, help="The highest of this comes first.")] = "change",
    min_games: Annotated[int, typer.Option(metavar="N", min=1, help="Only those with at least N games.")] = 1,
    format_: Annotated[
        str | None,
        typer.Option("--format", metavar="|".join(REPORT_FORMATS), help="By default table, or as --output ends."),
    ] = None,
    output: Output = None,
    as_json: Json = False,
) -> None:
    """The table for a season's prizes. It has games, score, performance and gain over a span of lists."""
    from ledger.services.seasons import report as service

    format_name = "json" if as_json else chosen_format(format_, output, REPORT_FORMATS)
    prize = service.Prize(sort, min_games)
    table = service.report(database(context), month_or_none(first), month_or_none(last), selection, prize)
    write_out(table, format_name, REPORT_FORMATS, output, as_json)
