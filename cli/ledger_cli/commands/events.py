"""event and game."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Literal

import typer

from ledger import clock
from ledger.messages import Phrase
from ledger.options import MOST_MATCH_GAMES, ImportOptions, Use
from ledger_cli.asking import with_answers
from ledger_cli.import_flags import with_import_flags
from ledger_cli.options import (
    LIST_OR_OWN,
    DryRun,
    Json,
    Reason,
    SpeedName,
    Yes,
    consent,
    database,
    day_or_none,
    named_list,
    require_no_document,
    speed_or_none,
    wrong_usage,
)
from ledger_cli.output.changes import outcome_lines
from ledger_cli.output.events import event_list_lines, report_lines
from ledger_cli.output.progress_line import hide_progress
from ledger_cli.output.terminal import as_text, say, show
from ledger_cli.prompts import can_ask, confirm

app = typer.Typer()
event = typer.Typer(no_args_is_help=True, help="List, show, correct, merge and withdraw events.")
game = typer.Typer(no_args_is_help=True, help="Add, correct and exclude single games.")
app.add_typer(event, name="event")
app.add_typer(game, name="game")

Event = Annotated[str, typer.Argument(metavar="EVENT", help="Its number, or a name that fits one event.")]
Game = Annotated[
    str, typer.Argument(metavar="GAME", help="EVENT.NUMBER, as `event show` and `player explain` print it.")
]
Day = Annotated[str | None, typer.Option(metavar="YYYY-MM-DD")]
RatingList = Annotated[
    str | None, typer.Option("--list", metavar=LIST_OR_OWN, help="The rating list; own is the one it missed.")
]
NewSpeed = Annotated[SpeedName | None, typer.Option(case_sensitive=False)]
TimeControl = Annotated[str | None, typer.Option(metavar="TEXT", help="Such as 90+30. It sets the speed too.")]
Undo = Annotated[bool, typer.Option("--undo", help="Let it count again.")]


@event.command("list")
def list_(context: typer.Context, as_json: Json = False) -> None:
    """All events, the latest last."""
    from ledger.services.events.show import list_events

    latest_first = list_events(database(context))
    show(latest_first[::-1], as_json, event_list_lines)


@event.command("show")
def show_(
    context: typer.Context,
    which: Event,
    format_: Annotated[
        Literal["table", "trf"] | None, typer.Option("--format", help="By default table, or trf with --output.")
    ] = None,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="Write to this file.")] = None,
    birth_years: Annotated[bool, typer.Option("--birth-years", help="Include them in the TRF.")] = False,
    as_json: Json = False,
) -> None:
    """An event's crosstable, changes and games, or its TRF."""
    from ledger.services.events.export import event_trf
    from ledger.services.events.show import show_event
    from ledger.writers.files import whole_file

    ledger = database(context)
    if as_json and (output or format_):
        raise wrong_usage(Phrase("--json goes with neither --format nor --output"))
    require_no_document(output)
    if format_ == "trf" or (output and not format_):
        data = event_trf(ledger, which, birth_years)
    elif output:
        data = as_text(report_lines(show_event(ledger, which))).encode() + b"\n"
    else:
        show(show_event(ledger, which), as_json, report_lines)
        return
    hide_progress()
    with whole_file(output) if output else nullcontext(sys.stdout.buffer) as stream:
        stream.write(data)
    if output:
        say(Phrase("Wrote {file}", file=output))


@event.command("correct")
def correct_event(
    context: typer.Context,
    which: Event,
    name: Annotated[str | None, typer.Option(metavar="TEXT")] = None,
    section: Annotated[str | None, typer.Option(metavar="TEXT", help="Shown after the name.")] = None,
    place: Annotated[str | None, typer.Option(metavar="TEXT")] = None,
    start: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="Alone, it moves the whole event.")] = None,
    end: Day = None,
    speed: NewSpeed = None,
    time_control: TimeControl = None,
    list_: RatingList = None,
    season: Annotated[bool | None, typer.Option("--season/--no-season", help="Rate month by month.")] = None,
    waive_time: Annotated[
        bool | None, typer.Option("--waive-time/--no-waive-time", help="Waive standard's minimum time.")
    ] = None,
    match_games: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=MOST_MATCH_GAMES, help="A match of N games; 0 if none.")
    ] = None,
    waive_match: Annotated[
        bool | None, typer.Option("--waive-match/--no-waive-match", help="Rate all its games.")
    ] = None,
    reason: Reason = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Change an event's name, dates, speed, list or kind. For its results, import the file again."""
    from ledger.services.events import correct as corrections

    fix = corrections.EventFix(
        name=name,
        start=day_or_none(start),
        end=day_or_none(end),
        speed=speed_or_none(speed),
        list=named_list(list_),
        season=season,
        waive_time=waive_time,
        match_games=match_games,
        waive_match=waive_match,
        section=section,
        place=place,
        time_control=time_control,
    )
    outcome = corrections.correct_event(database(context), which, fix, consent(reason, dry_run))
    show(outcome, as_json, outcome_lines)


@event.command()
def merge(
    context: typer.Context,
    keep: Annotated[str, typer.Argument(metavar="KEEP", help="The event that keeps its name and number.")],
    drop: Annotated[str, typer.Argument(metavar="DROP", help="The event whose games join it.")],
    not_duplicate: Annotated[
        bool, typer.Option("--not-duplicate", help="Games that look alike are not the same.")
    ] = False,
    yes: Yes = False,
    reason: Reason = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Join one event that came in under two names. It cannot be undone."""
    from ledger.services.events.merge import merge_events

    ledger = database(context)
    if can_ask() and not (yes or dry_run or as_json):
        trial = merge_events(ledger, keep, drop, consent(reason, dry_run=True), not_duplicate)
        confirm(Phrase("{summary}. This cannot be undone. Go ahead?", summary=trial.summary))
    show(merge_events(ledger, keep, drop, consent(reason, dry_run), not_duplicate), as_json, outcome_lines)


@event.command()
def withdraw(
    context: typer.Context,
    which: Event,
    undo: Undo = False,
    reason: Reason = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Take a whole event out of the ratings. Its games stay on record."""
    from ledger.services.events.exclude import withdraw_event

    show(withdraw_event(database(context), which, consent(reason, dry_run), undo), as_json, outcome_lines)


@game.command()
@with_import_flags(Use.TYPED_GAMES)
def add(
    context: typer.Context,
    white: Annotated[str, typer.Argument(metavar="WHITE", help="An id or a name.")],
    black: Annotated[str, typer.Argument(metavar="BLACK", help="An id or a name.")],
    result: Annotated[str, typer.Argument(metavar="RESULT", help="1-0, 0-1, 1/2-1/2, +/- ...")],
    options: ImportOptions,
    round_: Annotated[str, typer.Option("--round", metavar="N", help="Its round in the event.")] = "",
    time_control: Annotated[str, typer.Option(metavar="TEXT", help="Such as 90+30.")] = "",
    reason: Reason = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Type in one game. With no date it is today's, and with no event it is a casual game."""
    from ledger.services.imports.typed_games import TypedGame, add_game
    from ledger_cli.output.receipts import receipt_lines

    ledger = database(context)
    day = options.date or clock.today()
    typed = TypedGame(white, black, result, str(day), options.event, round_, time_control)
    receipt = with_answers(options, lambda answered: add_game(ledger, typed, answered, consent(reason, dry_run)))
    show(receipt, as_json, receipt_lines)


@game.command("correct")
def correct_game(
    context: typer.Context,
    which: Game,
    result: Annotated[str | None, typer.Option(metavar="1-0|0-1|1/2-1/2|...")] = None,
    white: Annotated[str | None, typer.Option(metavar="WHO")] = None,
    black: Annotated[str | None, typer.Option(metavar="WHO")] = None,
    swap_colours: Annotated[
        bool, typer.Option("--swap-colours", help="The other player had White. Each keeps their score.")
    ] = False,
    date: Day = None,
    round_: Annotated[int | None, typer.Option("--round", metavar="N", min=0, max=9999)] = None,
    speed: NewSpeed = None,
    time_control: TimeControl = None,
    list_: RatingList = None,
    reason: Reason = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Change one game. It stays on its list unless --list is given."""
    from ledger.services.events import correct as corrections

    fix = corrections.GameFix(
        result=result,
        white=white,
        black=black,
        day=day_or_none(date),
        round=round_,
        list=named_list(list_),
        swap_colours=swap_colours,
        speed=speed_or_none(speed),
        time_control=time_control,
    )
    outcome = corrections.correct_game(database(context), which, fix, consent(reason, dry_run))
    show(outcome, as_json, outcome_lines)


@game.command()
def exclude(
    context: typer.Context,
    which: Game,
    undo: Undo = False,
    reason: Reason = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Take one played game out of the ratings. Its players see the --reason."""
    from ledger.services.events.exclude import exclude_game

    show(exclude_game(database(context), which, consent(reason, dry_run), undo), as_json, outcome_lines)


@game.command()
def keep(context: typer.Context, which: Game, dry_run: DryRun = False, as_json: Json = False) -> None:
    """Keep a game that `status` points out as stored twice."""
    from ledger.services.events.doubles import keep_game

    show(keep_game(database(context), which, consent("", dry_run)), as_json, outcome_lines)
