"""analyse."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from ledger.errors import LedgerError
from ledger.progress import announce
from ledger.records import MAX_RATING, Speed
from ledger_cli import options as o
from ledger_cli.output.terminal import say, show

if TYPE_CHECKING:
    from ledger.analysis.pages import Page

T = TypeVar("T")
LIBRARIES = ("matplotlib", "openskill", "scipy", "sknetwork")

app = typer.Typer()
analyse = typer.Typer(no_args_is_help=True, help="Study whether the ratings are right. Changes nothing.")
app.add_typer(analyse, name="analyse")


def _page_path(path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".html", ".htm"):
        advice = ". `analyse estimate --csv FILE` writes a member list" * (path.suffix.lower() == ".csv")
        raise typer.BadParameter(f"the report is a web page: name it as report.html{advice}")
    return path


Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE.html", callback=_page_path, help="Also write a page with charts."),
]
Since = Annotated[str | None, typer.Option("--from", metavar="YYYY-MM", help="Judge only the lists from this one on.")]
Top = Annotated[int, typer.Option(metavar="N", min=0, help="Rows of the table; 0 for all. JSON has them all.")]


def _require_libraries() -> None:
    if not all(map(find_spec, LIBRARIES)):
        raise LedgerError('`elobook analyse` needs libraries that are not installed: pip install "elobook[analysis]"')


def _report(found: T, page_of: Callable[[T], "Page"], as_json: bool, output: Path | None) -> None:
    from ledger.analysis.pages import text_lines, write_html
    from ledger.writers.files import whole_file

    if output:
        announce("Drawing charts")
        with whole_file(output) as stream:
            write_html(page_of(found), stream)
    show(found, as_json, lambda _: text_lines(page_of(found)))
    if output:
        say(f"Wrote {output}", error=True)


@analyse.command()
def health(
    context: typer.Context,
    speed: o.SpeedOption = "standard",
    since: Since = None,
    output: Output = None,
    as_json: o.Json = False,
) -> None:
    """Look for deflation, underrated juniors and separate groups."""
    _require_libraries()
    from ledger.analysis.health import health
    from ledger.analysis.health_page import health_page

    _report(health(o.database(context), Speed.named(speed), o.month_or_none(since)), health_page, as_json, output)


@analyse.command()
def compare(
    context: typer.Context,
    rules: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Other rules to try: a TOML file, fide or club. Repeatable."),
    ] = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="MODEL", help="Leave out glicko, glicko2, trueskill or bradley-terry.")
    ] = None,
    speed: o.SpeedOption = "standard",
    since: Since = None,
    output: Output = None,
    as_json: o.Json = False,
) -> None:
    """Score other rules and systems on predicting the games."""
    _require_libraries()
    from ledger.analysis.compare import compare
    from ledger.analysis.compare_page import compare_page

    found = compare(o.database(context), Speed.named(speed), o.month_or_none(since), rules or (), without or ())
    _report(found, compare_page, as_json, output)


@analyse.command()
def players(
    context: typer.Context,
    speed: o.SpeedOption = "standard",
    top: Top = 200,
    output: Output = None,
    as_json: o.Json = False,
) -> None:
    """Give a second opinion on each active player's rating."""
    _require_libraries()
    from ledger.analysis.opinions import opinions
    from ledger.analysis.player_pages import opinions_page

    found = opinions(o.database(context), Speed.named(speed), None if as_json or output else top or None)
    _report(found, lambda _: opinions_page(found, top or None), as_json, output)


def _anchor(text: str) -> tuple[str, int]:
    who, _, rating = (each.strip() for each in text.rpartition("="))
    if not who or not rating.isdecimal() or len(rating) > 4:
        raise typer.BadParameter(f'--anchor "{text}" must be written as "WHO=RATING", such as "Ann Lee=1850"')
    return who, int(rating)


@analyse.command()
def estimate(
    context: typer.Context,
    mean: Annotated[
        int | None,
        typer.Option(
            metavar="RATING",
            min=1,
            max=MAX_RATING,
            help="The average, where there is no anchor. By default 1800 under FIDE's rules, and 1500 under a club's.",
        ),
    ] = None,
    anchor: Annotated[
        list[str] | None, typer.Option(metavar='"WHO=RATING"', help="This player has this rating. Repeatable.")
    ] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE.csv", help="Write the ratings for `player import`.")] = None,
    speed: o.SpeedOption = "standard",
    top: Top = 200,
    output: Output = None,
    as_json: o.Json = False,
) -> None:
    """Estimate starting ratings from old results."""
    _require_libraries()
    from ledger.analysis.estimate import estimate, write_member_list
    from ledger.analysis.player_pages import estimates_page
    from ledger.writers.files import whole_file

    anchors, rows = [_anchor(each) for each in anchor or ()], None if as_json or output or csv else top or None
    found = estimate(o.database(context), Speed.named(speed), mean, anchors, rows)
    if csv:
        with whole_file(csv) as stream:
            write_member_list(found, stream)
    _report(found.public(), lambda public: estimates_page(public, top or None), as_json, output)
    if csv:
        how = "To start from it" if found.can_open else "This ledger has lists already. To start a new one from it"
        say(f'Wrote {csv}. {how}: elobook player import "{csv}" --list {found.last_list}', error=True)
