"""verify, log, changes, backup, restore and copy."""

from pathlib import Path
from typing import Annotated

import typer

from ledger.views.figures import plural
from ledger.writers.text_table import table
from ledger_cli import options as o
from ledger_cli.output.changes import outcome_lines, revision_lines, when
from ledger_cli.output.terminal import say, show

app = typer.Typer()


@app.command()
def verify(context: typer.Context, as_json: o.Json = False) -> None:
    """Recompute every list from the stored facts, and name the first difference."""
    from ledger.services.admin import verify as verifying

    found = verifying.verify(o.database(context))
    digest = f" Digest of the last list: {found.digest}" * bool(found.digest)
    good = f"Verified {plural(found.lists, 'list')} and {plural(found.games, 'pairing')}: no differences.{digest}"
    if found.ok or as_json:
        show(found, as_json, lambda _: iter([good]))
    if not found.ok:
        say(*found.differences, "The ledger does not verify. Undo the edit, or `elobook restore` a backup.", error=True)
        raise typer.Exit(1)


@app.command()
def log(
    context: typer.Context,
    last: Annotated[int | None, typer.Option(metavar="N", min=1, max=10**9, help="Only the last N lines.")] = None,
    as_json: o.Json = False,
) -> None:
    """Who changed what, when and why."""
    from ledger.services.log.read import read_log

    lines = read_log(o.database(context), last)
    rows = [(e.number, when(e.at), e.who, e.action, str(e.detail) + f". Reason: {e.reason}" * bool(e.reason)) for e in lines]
    show(lines, as_json, lambda _: iter([table([">#", "When", "Who", "What", ""], rows)]))


@app.command()
def changes(context: typer.Context, month: o.ListMonth = None, as_json: o.Json = False) -> None:
    """What each revision altered, when and why: on all lists, or on one in full."""
    from ledger.services.lists import revisions as audit

    found = audit.changes(o.database(context), o.month_or_none(month))
    show(found, as_json, lambda _: revision_lines(found, in_full=bool(month)))


@app.command()
def backup(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file.")],
    as_json: o.Json = False,
) -> None:
    """Write a verified copy of the ledger. Safe while others are working."""
    from ledger.services.admin.backups import back_up

    show(back_up(o.database(context), file), as_json, outcome_lines)


@app.command()
def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.")],
    unerase: Annotated[bool, typer.Option("--unerase", help="Also bring back the players erased since.")] = False,
    dry_run: o.DryRun = False,
    as_json: o.Json = False,
) -> None:
    """Bring back a backup. The ledger that it replaces is kept."""
    from ledger.services.admin import backups

    show(backups.restore(o.database(context), file, dry_run, unerase), as_json, outcome_lines)


@app.command()
def copy(
    context: typer.Context,
    target: Annotated[str, typer.Argument(metavar="URL", help="An empty PostgreSQL database, or a new file.")],
    dry_run: o.DryRun = False,
    as_json: o.Json = False,
) -> None:
    """Copy the ledger between a file and PostgreSQL, and verify the copy."""
    from ledger.services.admin.backups import copy_ledger

    show(copy_ledger(o.database(context), target, dry_run), as_json, outcome_lines)
