"""import."""

import glob
from pathlib import Path
from typing import Annotated

import typer

from ledger.errors import LedgerError, Problem, Refused
from ledger.options import ImportOptions, Use
from ledger_cli import options as o
from ledger_cli.asking import with_answers
from ledger_cli.import_flags import with_import_flags
from ledger_cli.output.receipts import receipt_lines
from ledger_cli.output.terminal import show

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
@with_import_flags(Use.RESULTS)
def import_(
    context: typer.Context,
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="TRF, PGN, CSV or spreadsheets.")],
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
    receipt = with_answers(options, lambda answered: import_results(ledger, contents, answered, consent))
    show(receipt, as_json, receipt_lines)
