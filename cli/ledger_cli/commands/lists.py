"""status, preview, publish, unpublish and list."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ledger.messages import Note, Phrase, Plural
from ledger.records import Speed
from ledger.writers.list_formats import FORMATS, write_list
from ledger_cli.flag_groups import with_flags_of
from ledger_cli.listing import Output, Top, chosen_format, filters, write_out
from ledger_cli.options import (
    DryRun,
    Json,
    ListMonth,
    Reason,
    SpeedOption,
    Yes,
    consent,
    database,
    month_or_none,
    wrong_usage,
)
from ledger_cli.output.changes import count_of_games, outcome_lines, publication_lines, summary_lines
from ledger_cli.output.lists import status_lines, trial_lines
from ledger_cli.output.progress_line import hide_progress
from ledger_cli.output.terminal import print_json, say, show
from ledger_cli.prompts import can_ask, confirm

if TYPE_CHECKING:
    from ledger.services.lists.selection import Selection

app = typer.Typer()

_MOVES_SHOWN = 10  # Of each kind, in a list's summary. JSON has them all.


@app.command()
def status(context: typer.Context, as_json: Json = False) -> None:
    """The last list, the next one, and what needs attention."""
    from ledger.services.admin import status as service

    show(service.status(database(context)), as_json, status_lines)


@app.command()
def preview(
    context: typer.Context,
    month: ListMonth = None,
    speed: SpeedOption = "standard",
    top: Top = None,
    rules: Annotated[str | None, typer.Option(metavar="FILE", help="Show what these rules would change.")] = None,
    as_json: Json = False,
) -> None:
    """The coming list as it would be published. Stores nothing."""
    if rules:
        from ledger.services.admin.rules import try_rules

        trial = try_rules(database(context), rules, month_or_none(month))
        show(trial, as_json, lambda _: trial_lines(trial, rules))
        return
    from ledger.services.lists import read
    from ledger.services.lists.selection import Selection

    selection = Selection(Speed.named(speed), top=top)
    most_moves = None if as_json else _MOVES_SHOWN
    listing, summary, notes = read.preview(database(context), month_or_none(month), selection, most_moves)
    if as_json:
        players = listing.rows()
        print_json(
            {"list": listing.month, "speed": listing.speed, "players": players, "summary": summary, "notes": notes}
        )
        return
    hide_progress()
    write_list(listing, "table", sys.stdout.buffer)
    say("", Phrase("At all speeds: {games}", games=count_of_games(summary.games)), *summary_lines(summary), *notes)


@app.command()
def publish(
    context: typer.Context,
    month: Annotated[
        str | None, typer.Argument(metavar="YYYY-MM", help="The last list; all that are due if none.")
    ] = None,
    early: Annotated[bool, typer.Option("--early", help="Publish before the list's closing date.")] = False,
    yes: Yes = False,
    output: Annotated[Path | None, typer.Option(metavar="DIR", help="Also write the month's files here.")] = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Publish every unpublished list up to a month. Safe to run again, and from cron."""
    from ledger.services.lists import publish as publishing

    ledger = database(context)
    last = month_or_none(month)
    if early and can_ask() and not (yes or dry_run or as_json):
        _confirm_early(publishing.publish(ledger, last, early, dry_run=True).notes)
    if output and not dry_run:
        output.mkdir(parents=True, exist_ok=True)
    publication = publishing.publish(ledger, last, early, dry_run, None if as_json else _MOVES_SHOWN)
    if output and not dry_run:
        from ledger.services.lists.export import write_month_files

        # With nothing new, the files are written again, which finishes a run that was cut short.
        months = [month_or_none(summary.list) for summary in publication.lists] or [last]
        files = write_month_files(ledger, months, output)
        written = Plural(
            "Wrote {count:,} file to {folder}", "Wrote {count:,} files to {folder}", count=len(files), folder=output
        )
        publication.notes.append(Note("files-written", written))
    show(publication, as_json, publication_lines)


def _confirm_early(notes: list[Note]) -> None:
    """From the notes of a dry run."""
    if any(note.code == "list-still-open" for note in notes):
        say(*notes, error=True)
        confirm(Phrase("Publish it early?"))


@app.command()
def unpublish(
    context: typer.Context,
    month: Annotated[
        str | None, typer.Argument(metavar="YYYY-MM", help="This list and any after it; the last one if none.")
    ] = None,
    reason: Reason = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Take back a list whose date has not come."""
    from ledger.services.admin import unpublish as service

    show(service.unpublish(database(context), month_or_none(month), consent(reason, dry_run)), as_json, outcome_lines)


@app.command("list")
@with_flags_of("selection", filters)
def list_(
    context: typer.Context,
    selection: "Selection",
    month: ListMonth = None,
    format_: Annotated[
        str | None, typer.Option("--format", metavar="|".join(FORMATS), help="By default table, or as --output ends.")
    ] = None,
    output: Output = None,
    original: Annotated[bool, typer.Option("--original", help="As first published, before any revision.")] = False,
    coming: Annotated[bool, typer.Option("--coming", help="The ratings as they stand today: unofficial.")] = False,
    as_json: Json = False,
) -> None:
    """A published list, or today's ratings. With no month, it is the last list."""
    from ledger.services.lists.read import rating_list, todays_list

    format_name = "json" if as_json else chosen_format(format_, output, FORMATS)
    if coming and (month or original):
        raise wrong_usage(Phrase("--coming is for today's ratings, so give no month and no --original"))
    selection = replace(selection, original=original)
    ledger = database(context)
    listing = todays_list(ledger, selection) if coming else rating_list(ledger, month_or_none(month), selection)
    write_out(listing, format_name, FORMATS, output, as_json)
