"""What `list` and `report` share: the filters, and writing in a format."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ledger.messages import Blank, Phrase, Problem, Series, SetOption
from ledger.records import Speed
from ledger.views.list_limits import AGE, TOP
from ledger.views.rating_list import PlayerTable
from ledger.writers.files import whole_file
from ledger.writers.list_formats import Format, write_list
from ledger_cli.options import SpeedOption, require_no_document, wrong_usage
from ledger_cli.output.lists import count_of_players
from ledger_cli.output.progress_line import hide_progress
from ledger_cli.output.terminal import show

if TYPE_CHECKING:
    from ledger.services.lists.selection import Selection

Output = Annotated[Path | None, typer.Option(metavar="FILE", help="Write to this file.")]
Top = Annotated[int | None, typer.Option(metavar="N", min=TOP.least, max=TOP.most, help="Only the best N.")]


def filters(
    speed: SpeedOption = "standard",
    active: Annotated[bool, typer.Option("--active", help="Leave out the inactive.")] = False,
    top: Top = None,
    club: Annotated[str, typer.Option(metavar="NAME", help="Only this club.")] = "",
    federation: Annotated[str, typer.Option(metavar="XXX", help="Only this federation.")] = "",
    women: Annotated[bool, typer.Option("--women", help="Only women.")] = False,
    under: Annotated[
        int | None, typer.Option(metavar="AGE", min=AGE.least, max=AGE.most, help="At most this age at the year's end.")
    ] = None,
    over: Annotated[
        int | None, typer.Option(metavar="AGE", min=AGE.least, max=AGE.most, help="At least this age by then.")
    ] = None,
    birth_years: Annotated[bool, typer.Option("--birth-years", help="Include birth years.")] = False,
    members: Annotated[
        bool | None,
        typer.Option("--members/--everyone", help="Only those paid up, or the rest too. By default, as in `settings`."),
    ] = None,
) -> "Selection":
    """The flags that choose who is shown."""
    from ledger.services.lists.selection import Selection

    return Selection(
        Speed.named(speed),
        active=active,
        top=top,
        club=club,
        federation=federation,
        women=women,
        under=under,
        over=over,
        birth_years=birth_years,
        members=members is True,
        everyone=members is False,
    )


def chosen_format(asked_for: str | None, output: Path | None, formats: dict[str, Format]) -> str:
    name = asked_for.lower() if asked_for else _format_by_ending(output, formats)
    if name not in formats:
        raise wrong_usage(Phrase('"{name}" is not a format: use {formats}', name=name, formats=Series(formats)))
    if not formats[name].is_text and not output and sys.stdout.isatty():
        remedy = SetOption(Phrase("Write it to a file"), output=Blank("FILE"))
        raise wrong_usage(Problem("format-not-text", Phrase("{format} is not text", format=name), remedies=[remedy]))
    return name


def _format_by_ending(output: Path | None, formats: dict[str, Format]) -> str:
    ending = output.suffix.lower() if output else ""
    if ending == ".htm":
        return "html"
    for name, file_format in formats.items():
        if file_format.ending == ending:
            return name
    require_no_document(output)
    return "table"


def write_out(
    table: PlayerTable, format_name: str, formats: dict[str, Format], output: Path | None, as_json: bool
) -> None:
    """To the file, or else to the terminal."""
    if not output:
        hide_progress()
        write_list(table, format_name, sys.stdout.buffer, is_file=False, formats=formats)
        hide_progress()
        if not formats[format_name].holds_notes:
            for note in table.notes():
                print(note, file=sys.stderr)
        return
    with whole_file(output) as stream:
        write_list(table, format_name, stream, formats=formats)
    written = Phrase("Wrote {players} to {file}", players=count_of_players(len(table)), file=output)
    show({"file": str(output), "players": len(table)}, as_json, lambda _: [written, *table.notes()])
