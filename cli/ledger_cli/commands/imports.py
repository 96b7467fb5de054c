"""import."""

import glob
from pathlib import Path
from typing import Annotated, Literal

import typer

from ledger.errors import LedgerError, Problem, Refused
from ledger.records import ReadOptions
from ledger_cli import options as o
from ledger_cli.output.receipts import receipt_lines
from ledger_cli.output.terminal import show, with_answers

app = typer.Typer()


def _contents(names: list[str]) -> list[tuple[str, bytes]]:
    from ledger.readers import load

    # Windows leaves *.trf for the program to expand.
    expanded = [each for name in names for each in ([] if Path(name).exists() else sorted(glob.glob(name))) or [name]]  # noqa: PTH207
    files, problems = [], []
    for name in expanded:
        try:
            files.append((name, load(Path(name))))
        except LedgerError as error:
            problems.append(Problem(str(error)))
    if problems:
        raise Refused(problems)
    return files


@app.command("import")
def import_(
    context: typer.Context,
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="TRF, PGN, CSV or spreadsheets.")],
    speed: Annotated[o.SpeedName | None, typer.Option(case_sensitive=False, help="The speed of every game.")] = None,
    event: Annotated[str, typer.Option(metavar="NAME", help="The event of every game.")] = "",
    date: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="The date, where the file has none.")] = None,
    date_order: o.DateOrder = None,
    encoding: o.Encoding = "",
    columns: o.Columns = "",
    list_: Annotated[
        str | None, typer.Option("--list", metavar="YYYY-MM|own", help="The rating list; own is the one they missed.")
    ] = None,
    season: Annotated[bool, typer.Option("--season", help="Rate the games month by month as they come.")] = False,
    match_games: Annotated[int, typer.Option(metavar="N", min=0, max=1000, help="A match, planned for N games.")] = 0,
    waive_match: Annotated[bool, typer.Option("--waive-match", help="Rate games after the match was decided.")] = False,
    waive_time: Annotated[bool, typer.Option("--waive-time", help="Waive standard's minimum time.")] = False,
    ids: Annotated[Literal["fide", "own", "none"], typer.Option(help="What a report's id column holds.")] = "fide",
    ratings: Annotated[
        Literal["guest", "start"] | None, typer.Option(help="Use the report's ratings for those who have none here.")
    ] = None,
    match: o.Match = None,
    new: o.New = None,
    all_new: o.AllNew = False,
    replace: Annotated[bool, typer.Option("--replace", help="Accept changed results.")] = False,
    remove_missing: Annotated[bool, typer.Option("--remove-missing", help="Remove games that the file lacks.")] = False,
    not_duplicate: Annotated[bool, typer.Option("--not-duplicate", help="They only look like stored games.")] = False,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    as_json: o.Json = False,
) -> None:
    """Import results: all the files or none."""
    from ledger.services.identity.questions import Answers
    from ledger.services.imports.reconciling import Permissions
    from ledger.services.imports.results import ImportOptions, import_results
    from ledger.views.receipts import Receipt

    read = ReadOptions(event.strip(), o.day_or_none(date), date_order, encoding, columns, ids, o.speed_or_none(speed))
    allowed = Permissions(replace, remove_missing, not_duplicate, o.named_list(list_) or 0)
    ledger, contents = o.database(context), _contents(files)

    def attempt(answers: Answers) -> Receipt:
        declared = season, match_games, waive_time, waive_match
        options = ImportOptions(read, answers, allowed, *declared, ratings, limit=None if as_json else 200)
        return import_results(ledger, contents, options, o.consent(reason, dry_run))

    show(with_answers(o.answers(match, new, all_new), attempt), as_json, receipt_lines)
