"""analyse."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from ledger.errors import LedgerError
from ledger.messages import Blank, Note, Phrase, Problem, TakeAction
from ledger.progress import announce
from ledger.records import MAX_RATING, Speed
from ledger_cli.options import (
    Json,
    SpeedOption,
    database,
    month_or_none,
    wrong_usage,
)
from ledger_cli.output.remedies import as_flags
from ledger_cli.output.terminal import say, show

if TYPE_CHECKING:
    from ledger.analysis.reports.pages import Page

T = TypeVar("T")

app = typer.Typer()
analyse = typer.Typer(no_args_is_help=True, help="Study whether the ratings are right. Changes nothing.")
app.add_typer(analyse, name="analyse")


def _page_path(path: Path | None) -> Path | None:
    if not path or path.suffix.lower() in (".html", ".htm"):
        return path
    remedies = []
    if path.suffix.lower() == ".csv":
        remedies.append(TakeAction(Phrase("Write a member list"), "analyse estimate", csv=Blank("FILE")))
    phrase = Phrase("the report is a web page: name it as report.html")
    raise wrong_usage(Problem("not-a-page-name", phrase, remedies=remedies))


Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE.html", callback=_page_path, help="Also write a page with charts."),
]
Since = Annotated[str | None, typer.Option("--from", metavar="YYYY-MM", help="Judge only the lists from this one on.")]
Top = Annotated[int, typer.Option(metavar="N", min=0, help="Rows of the table; 0 for all. JSON has them all.")]


def _require_libraries() -> None:
    from ledger.analysis.studies import is_installed

    if not is_installed():
        phrase = Phrase(
            "Analysis needs libraries that are not installed. In the project's folder run {uv}, or use {pip}",
            uv='uv tool install --force ".[analysis]"',
            pip='pip install "elobook[analysis]"',
        )
        raise LedgerError(Problem("analysis-not-installed", phrase))


def _print_study(study: T, page_of: Callable[[T], "Page"], as_json: bool, output: Path | None) -> None:
    from ledger.analysis.reports.pages import text_lines
    from ledger.writers.files import whole_file

    if output:
        from ledger.analysis.reports.html import write_html

        announce(Phrase("Drawing charts"))
        with whole_file(output) as stream:
            write_html(page_of(study), stream)
    show(study, as_json, lambda _: text_lines(page_of(study), as_flags))
    if output:
        say(Phrase("Wrote {file}", file=output), error=True)


@analyse.command()
def health(
    context: typer.Context,
    speed: SpeedOption = "standard",
    since: Since = None,
    output: Output = None,
    as_json: Json = False,
) -> None:
    """Look for deflation, underrated juniors and separate groups."""
    _require_libraries()
    from ledger.analysis.health import health
    from ledger.analysis.reports.health_page import health_page

    study = health(database(context), Speed.named(speed), month_or_none(since))
    _print_study(study, health_page, as_json, output)


@analyse.command()
def compare(
    context: typer.Context,
    rules: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Other rules to try: a preset or a TOML file. Repeatable."),
    ] = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="MODEL", help="Leave out glicko, glicko2, trueskill or bradley-terry.")
    ] = None,
    speed: SpeedOption = "standard",
    since: Since = None,
    output: Output = None,
    as_json: Json = False,
) -> None:
    """Score other rules and systems on predicting the games."""
    _require_libraries()
    from ledger.analysis.compare import compare
    from ledger.analysis.reports.compare_page import compare_page

    study = compare(database(context), Speed.named(speed), month_or_none(since), rules or (), without or ())
    _print_study(study, compare_page, as_json, output)


@analyse.command()
def players(
    context: typer.Context,
    speed: SpeedOption = "standard",
    top: Top = 200,
    output: Output = None,
    as_json: Json = False,
) -> None:
    """Give a second opinion on each active player's rating."""
    _require_libraries()
    from ledger.analysis.opinions import opinions
    from ledger.analysis.reports.player_pages import opinions_page

    rows_shown = top or None
    rows_needed = None if as_json or output else rows_shown
    study = opinions(database(context), Speed.named(speed), rows_needed)
    _print_study(study, lambda _: opinions_page(study, rows_shown), as_json, output)


def _anchor(text: str) -> tuple[str, int]:
    who, _, rating = text.rpartition("=")
    who = who.strip()
    rating = rating.strip()
    if not who or not rating.isdecimal() or len(rating) > 4:
        raise wrong_usage(
            Phrase('--anchor "{text}" must be written as "WHO=RATING", such as "Ann Lee=1850"', text=text)
        )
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
    speed: SpeedOption = "standard",
    top: Top = 200,
    output: Output = None,
    as_json: Json = False,
) -> None:
    """Estimate starting ratings from old results."""
    _require_libraries()
    from ledger.analysis.estimate import estimate, write_member_list
    from ledger.analysis.reports.player_pages import estimates_page
    from ledger.writers.files import whole_file

    anchors = [_anchor(text) for text in anchor or ()]
    rows_shown = top or None
    rows_needed = None if as_json or output or csv else rows_shown
    study = estimate(database(context), Speed.named(speed), mean, anchors, rows_needed)
    if csv:
        with whole_file(csv) as stream:
            write_member_list(study, stream)
    _print_study(study.public(), lambda public: estimates_page(public, rows_shown), as_json, output)
    if csv:
        say(_member_list_note(csv, study.last_list, study.can_open), error=True)


def _member_list_note(file: Path, month: str, can_open: bool) -> Note:
    written = Phrase("Wrote {file}", file=file)
    if can_open:
        how = Phrase("To start from it")
    else:
        how = Phrase("This ledger has lists already. To start a new one from it")
    return Note("member-list-written", written, remedies=[TakeAction(how, "player import", str(file), list=month)])
