"""import and undo."""

from pathlib import Path
from typing import Annotated

import typer

from ledger.errors import LedgerError, Refused
from ledger.options import ImportOptions, Use
from ledger_cli import options as o
from ledger_cli.asking import with_answers
from ledger_cli.import_flags import with_import_flags
from ledger_cli.output.changes import outcome_lines
from ledger_cli.output.receipts import MOST_SHOWN, receipt_lines
from ledger_cli.output.terminal import show

app = typer.Typer()


def _contents(names: list[str]) -> list[tuple[str, bytes]]:
    from ledger.readers import load

    files = []
    problems = []
    for name in o.expanded(names):
        try:
            files.append((name, load(Path(name))))
        except LedgerError as error:
            problems += error.problems
    if problems:
        raise Refused(problems)
    return files


@app.command("import")
@with_import_flags(Use.RESULTS)
def import_(
    context: typer.Context,
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="TRF, PGN, CSV or spreadsheets.")],
    options: ImportOptions,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    as_json: o.Json = False,
) -> None:
    """Import results: all the files or none."""
    from ledger.services.imports.results import import_results

    ledger = o.database(context)
    contents = _contents(files)
    consent = o.consent(reason, dry_run)
    limit = None if as_json else MOST_SHOWN
    receipt = with_answers(options, lambda answered: import_results(ledger, contents, answered, consent, limit=limit))
    show(receipt, as_json, receipt_lines)


@app.command()
def undo(
    context: typer.Context,
    number: Annotated[
        int | None,
        typer.Argument(metavar="IMPORT", min=1, max=10**9, help="Its number in the log; by default the last."),
    ] = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    as_json: o.Json = False,
) -> None:
    """Take back a whole import. Whatever it removed or replaced comes back."""
    from ledger.services.imports.undo import undo_import

    show(undo_import(o.database(context), number, o.consent(reason, dry_run)), as_json, outcome_lines)
