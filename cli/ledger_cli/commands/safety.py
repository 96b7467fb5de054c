"""verify, log, changes, backup, restore and copy."""

from pathlib import Path
from typing import Annotated

import typer

from ledger.messages import Blank, Phrase, Plural, Problem, TakeAction
from ledger_cli.options import (
    DryRun,
    Json,
    ListMonth,
    database,
    month_or_none,
)
from ledger_cli.output.changes import outcome_lines, revision_lines
from ledger_cli.output.log import log_lines
from ledger_cli.output.terminal import print_json, say, show

app = typer.Typer()


@app.command()
def verify(context: typer.Context, as_json: Json = False) -> None:
    """Work out every list again, and name the first difference."""
    from ledger.services.admin import verify as verifying

    result = verifying.verify(database(context))
    if result.ok:
        verified = _verified(result.lists + result.past_lists, result.games, result.digest)
        show(result, as_json, lambda _: [verified, *result.notes])
        return
    if as_json:
        print_json(result)
    remedy = TakeAction(Phrase("Bring back a backup"), "restore", Blank("FILE"))
    phrase = Phrase("The ledger does not verify. Undo the edit, or restore a backup.")
    say(*result.differences, Problem("does-not-verify", phrase, remedies=[remedy]), error=True)
    raise typer.Exit(1)


def _verified(lists: int, pairings: int, digest: str | None) -> Phrase:
    verified = Phrase(
        "Verified {lists} and {pairings}: no differences.",
        lists=Plural("{count:,} list", "{count:,} lists", count=lists),
        pairings=Plural("{count:,} pairing", "{count:,} pairings", count=pairings),
    )
    if not digest:
        return verified
    return Phrase("{verified} Digest of the last list: {digest}", verified=verified, digest=digest)


@app.command()
def log(
    context: typer.Context,
    last: Annotated[int | None, typer.Option(metavar="N", min=1, max=10**9, help="Only the last N lines.")] = None,
    as_json: Json = False,
) -> None:
    """Who changed what, when and why."""
    from ledger.services.log.read import read_log

    show(read_log(database(context), last), as_json, log_lines)


@app.command()
def changes(context: typer.Context, month: ListMonth = None, as_json: Json = False) -> None:
    """What each revision altered, when and why. With a month, that list is shown in full."""
    from ledger.services.lists import revisions

    made = revisions.changes(database(context), month_or_none(month))
    show(made, as_json, lambda _: revision_lines(made, in_full=bool(month)))


@app.command()
def backup(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file.")],
    as_json: Json = False,
) -> None:
    """Write a verified copy of the ledger. Safe while others are working."""
    from ledger.services.admin.backups import back_up

    show(back_up(database(context), file), as_json, outcome_lines)


@app.command()
def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.")],
    unerase: Annotated[bool, typer.Option("--unerase", help="Also bring back the players erased since.")] = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Bring back a backup. The ledger that it replaces is kept."""
    from ledger.services.admin import backups

    show(backups.restore(database(context), file, dry_run, unerase), as_json, outcome_lines)


@app.command()
def copy(
    context: typer.Context,
    target: Annotated[str, typer.Argument(metavar="URL", help="An empty PostgreSQL database, or a new file.")],
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Copy the ledger between a file and PostgreSQL. The copy is verified."""
    from ledger.services.admin.backups import copy_ledger

    show(copy_ledger(database(context), target, dry_run), as_json, outcome_lines)
