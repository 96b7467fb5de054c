"""status, preview, publish and list."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ledger.records import Speed
from ledger.views.figures import plural
from ledger.writers.list_formats import FORMATS, write_list
from ledger.writers.text_table import table
from ledger_cli import options as o
from ledger_cli.output.changes import moves_table, publication_lines, summary_lines
from ledger_cli.output.terminal import hide_progress, indented, say, show

if TYPE_CHECKING:
    from ledger.services.admin.rules import Trial
    from ledger.services.admin.status import Status

app = typer.Typer()
Top = Annotated[int | None, typer.Option(metavar="N", min=1, max=10**9, help="Only the best N.")]


def _status_lines(status: "Status") -> Iterator[str]:
    yield f"{status.name or 'Ledger'}: {plural(status.players, 'player')}"
    rated = ", ".join(f"{count:,} {speed}" for speed, count in status.rated.items() if count) or "none"
    yield (
        f"Last list: {status.last_list}, digest {status.digest}; ratings: {rated}"
        if status.last_list
        else "No list is published."
    )
    if status.next_list:
        yield f"Next list: {status.next_list}, for games up to {status.closes}, due on {status.due}"
        rows = [(each.list, f"{each.games:,}", f"{each.events:,}") for each in status.waiting]
        yield table(["Waiting for", ">Games", ">Events"], rows, "  ") or "  No games are waiting."
    if status.attention:
        yield "\nNeeds attention"
        yield from map(indented, status.attention)


@app.command()
def status(context: typer.Context, as_json: o.Json = False) -> None:
    """The last list, what waits for the next, and what needs attention."""
    from ledger.services.admin import status as service

    show(service.status(o.database(context)), as_json, _status_lines)


def _trial_lines(trial: "Trial") -> Iterator[str]:
    yield f"Settings that differ: {'; '.join(trial.differences) or 'none'}"
    cases = [(trial.at_once, "if the rules are set from the coming list")]
    if trial.in_full != trial.at_once:
        title = "if they had already governed the waiting games, as they will for games begun from then on"
        cases.append((trial.in_full, title))
    for moves, title in cases:
        yield f"\nList {trial.list} {title}: differs for {plural(moves.count, 'rating')}"
        yield from moves_table(moves.players[:60], moves.count, with_games=True)
    yield "\nNothing was stored. `elobook rules set FILE` makes the change."


@app.command()
def preview(
    context: typer.Context,
    month: o.ListMonth = None,
    speed: o.SpeedOption = "standard",
    top: Top = None,
    rules: Annotated[str | None, typer.Option(metavar="FILE", help="Show what these rules would change.")] = None,
    as_json: o.Json = False,
) -> None:
    """The coming list as it would be published. Stores nothing."""
    if rules:
        from ledger.services.admin.rules import try_rules

        show(try_rules(o.database(context), rules, o.month_or_none(month)), as_json, _trial_lines)
        return
    from ledger.services.lists import read as listing

    selection = listing.Selection(Speed.named(speed), top=top)
    found, summary, notes = listing.preview(
        o.database(context), o.month_or_none(month), selection, None if as_json else 10
    )
    if as_json:
        show(
            {"list": found.month, "speed": found.speed, "players": found.rows(), "summary": summary, "notes": notes},
            True,
            iter,
        )
    else:
        hide_progress()
        write_list(found, "table", sys.stdout.buffer)
        say(f"\nAt all speeds: {plural(summary.games, 'game')}", *summary_lines(summary), *notes)


@app.command()
def publish(
    context: typer.Context,
    month: Annotated[
        str | None, typer.Argument(metavar="[YYYY-MM]", help="The last list; all that are due if none.")
    ] = None,
    early: Annotated[bool, typer.Option("--early", help="Publish before the list's closing date.")] = False,
    output: Annotated[Path | None, typer.Option(metavar="DIR", help="Also write the month's files here.")] = None,
    dry_run: o.DryRun = False,
    as_json: o.Json = False,
) -> None:
    """Publish every unpublished list up to a month. Safe to run again, and from cron."""
    from ledger.services.lists import publish as publishing

    ledger, last = o.database(context), o.month_or_none(month)
    if output and not dry_run:
        output.mkdir(parents=True, exist_ok=True)
    publication = publishing.publish(ledger, last, early, dry_run, None if as_json else 10)
    if output and not dry_run:
        from ledger.services.lists.export import write_month_files

        # With nothing new, the files are written again, which finishes a run that was cut short.
        months = [o.month_or_none(each.list) for each in publication.lists] or [last]
        publication.notes.append(f"Wrote {plural(len(write_month_files(ledger, months, output)), 'file')} to {output}")
    show(publication, as_json, publication_lines)


@app.command("list")
def list_(
    context: typer.Context,
    month: o.ListMonth = None,
    speed: o.SpeedOption = "standard",
    format_: Annotated[
        str | None, typer.Option("--format", metavar="|".join(FORMATS), help="By default table, or as --output ends.")
    ] = None,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="Write to this file.")] = None,
    active: Annotated[bool, typer.Option("--active", help="Leave out the inactive.")] = False,
    top: Top = None,
    club: Annotated[str, typer.Option(metavar="C", help="Only this club.")] = "",
    federation: Annotated[str, typer.Option(metavar="F", help="Only this federation.")] = "",
    women: Annotated[bool, typer.Option("--women", help="Only women.")] = False,
    under: Annotated[
        int | None, typer.Option(metavar="AGE", min=0, max=150, help="At most this age that year.")
    ] = None,
    over: Annotated[
        int | None, typer.Option(metavar="AGE", min=0, max=150, help="At least this age that year.")
    ] = None,
    birth_years: Annotated[bool, typer.Option("--birth-years", help="Include birth years.")] = False,
    original: Annotated[bool, typer.Option("--original", help="As first published, before any revision.")] = False,
    as_json: o.Json = False,
) -> None:
    """A published list; the last one if no month is given."""
    from ledger.services.lists.read import Selection, rating_list
    from ledger.writers.files import whole_file

    by_ending = (name for name, each in FORMATS.items() if output and each.ending == output.suffix.lower())
    name = "json" if as_json else (format_ or next(by_ending, "table")).lower()
    if name not in FORMATS:
        raise typer.BadParameter(f'"{name}" is not a format: use {", ".join(FORMATS)}')
    if not FORMATS[name].is_text and not output and sys.stdout.isatty():
        raise typer.BadParameter(f"{name} is not text: add --output FILE")
    selection = Selection(Speed.named(speed), active, top, club, federation, women, under, over, birth_years, original)
    listing = rating_list(o.database(context), o.month_or_none(month), selection)
    if output:
        with whole_file(output) as stream:
            write_list(listing, name, stream)
        said = f"Wrote {plural(len(listing), 'player')} to {output}"
        show({"file": str(output), "players": len(listing)}, as_json, lambda _: iter([said]))
    else:
        hide_progress()
        write_list(listing, name, sys.stdout.buffer, is_file=False)
