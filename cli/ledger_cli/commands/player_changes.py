"""player: adding and correcting people."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ledger.messages import Phrase
from ledger.options import ImportOptions, Use
from ledger.records import Speed
from ledger_cli.asking import with_answers
from ledger_cli.flag_groups import with_flags_of
from ledger_cli.import_flags import with_import_flags
from ledger_cli.options import (
    DryRun,
    Json,
    Reason,
    SpeedOption,
    Who,
    Yes,
    consent,
    database,
    expanded,
    month_or_none,
    without_none,
    wrong_usage,
)
from ledger_cli.output.changes import outcome_lines
from ledger_cli.output.players import duplicate_lines
from ledger_cli.output.terminal import show
from ledger_cli.prompts import can_ask, confirm

if TYPE_CHECKING:
    from ledger.services.players.editing.checks import Edit

app = typer.Typer()

Text = Annotated[str | None, typer.Option(metavar="TEXT")]
Number = Annotated[int | None, typer.Option(metavar="N")]
Since = Annotated[
    str | None,
    typer.Option("--from", "--since", metavar="YYYY-MM", help="The first list to show the change, published or not."),
]


def _particulars(
    id_: Annotated[str | None, typer.Option("--id", metavar="TEXT", help="The ledger's own id, kept as typed.")] = None,
    native_name: Text = None,
    fide_id: Number = None,
    birth_year: Number = None,
    sex: Annotated[str | None, typer.Option(metavar="M|F")] = None,
    federation: Text = None,
    club: Text = None,
    title: Text = None,
    member_until: Annotated[
        str | None,
        typer.Option(metavar="YYYY-MM-DD", help="Paid up on the lists dated up to this day; none for no end."),
    ] = None,
    rating: Annotated[int | None, typer.Option(metavar="N", help="An opening, starting or guest's rating.")] = None,
    speed: SpeedOption = "standard",
    k: Number = None,
    career_games: Number = None,
    peak: Number = None,
) -> "Edit":
    """The flags that `add` and `edit` share."""
    from ledger.services.players.editing.checks import Edit

    details = without_none(id=id_, native_name=native_name, fide_id=fide_id, birth_year=birth_year, sex=sex)
    details |= without_none(federation=federation, club=club, title=title, member_until=member_until)
    figures = without_none(rating=rating, k=k, career=career_games, peak=peak)
    return Edit(details, Speed.named(speed), figures)


@app.command("import")
@with_import_flags(Use.MEMBERS)
def import_(
    context: typer.Context,
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="Member lists, or FIDE's rating lists.")],
    options: ImportOptions,
    reason: Reason = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Add and update players from files. Their ratings are a month's list (--list) or starting ratings (--starting)."""
    from ledger.services.imports.members import import_members
    from ledger_cli.output.receipts import member_lines

    if options.list and options.starting:
        raise wrong_usage(Phrase("give --list or --starting, not both"))
    ledger = database(context)
    paths = list(map(Path, expanded(files)))
    receipt = with_answers(options, lambda answered: import_members(ledger, paths, answered, consent(reason, dry_run)))
    show(receipt, as_json, member_lines)


@app.command()
@with_flags_of("particulars", _particulars)
def add(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME")],
    particulars: "Edit",
    opening: Annotated[
        str | None, typer.Option("--list", metavar="YYYY-MM", help="The --rating is on this opening list.")
    ] = None,
    guest: Annotated[bool, typer.Option("--guest", help="Is not rated or listed. A --rating is fixed.")] = False,
    namesake: Annotated[bool, typer.Option("--namesake", help="Another person than those of like name.")] = False,
    reason: Reason = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Add one player. A --rating is a starting rating, unless --list or --guest is given."""
    from ledger.services.players.editing.add import add_player

    newcomer = replace(particulars, details={"name": name, **particulars.details}, guest=guest)
    outcome = add_player(database(context), newcomer, month_or_none(opening) or 0, namesake, consent(reason, dry_run))
    show(outcome, as_json, outcome_lines)


@app.command()
@with_flags_of("particulars", _particulars)
def edit(
    context: typer.Context,
    who: Who,
    particulars: "Edit",
    name: Text = None,
    opening: Annotated[bool, typer.Option("--opening", help="Put the --rating on the opening list.")] = False,
    guest: Annotated[bool | None, typer.Option("--guest/--member", help="A guest is not rated or listed.")] = None,
    event: Annotated[str, typer.Option(metavar="NAME|N", help="The --rating is a guest's, for this event only.")] = "",
    unlisted: Annotated[bool | None, typer.Option("--unlisted/--listed", help="Still rated, but on no list.")] = None,
    alias: Annotated[str, typer.Option(metavar="NAME", help="Another name that files use for them.")] = "",
    drop_alias: Annotated[str, typer.Option(metavar="NAME", help="Forget a name that was matched in error.")] = "",
    since: Since = None,
    to: Annotated[str | None, typer.Option(metavar="YYYY-MM", help="The last list to show the change.")] = None,
    reason: Reason = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Change a player's details, or the rating they began with.

    "" or 0 clears a detail. A --rating is their opening rating if they have one, or else their starting rating.
    Published lists keep the club, federation, title and membership that they show, unless --from or --to names them.
    """
    from ledger.services.players.editing.edit import edit_player

    change = replace(
        particulars,
        details=without_none(name=name, **particulars.details, unlisted=unlisted),
        on_opening_list=opening,
        guest=guest,
        add_alias=alias,
        drop_alias=drop_alias,
        since=month_or_none(since) or 0,
        to=month_or_none(to) or 0,
        event=event,
    )
    show(edit_player(database(context), who, change, consent(reason, dry_run)), as_json, outcome_lines)


@app.command()
def adjust(
    context: typer.Context,
    who: Who,
    rating: Annotated[int | None, typer.Option(metavar="N", help="The rating that the coming list will show.")] = None,
    speed: SpeedOption = "standard",
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why. The player's working shows it to everyone.")] = "",
    remove: Annotated[bool, typer.Option("--remove", help="Take an adjustment back.")] = False,
    month: Annotated[str | None, typer.Option("--list", metavar="YYYY-MM", help="Correct a published list.")] = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Set a player's rating on the coming list. Earlier lists stay as they are."""
    from ledger.services.players.editing.adjust import adjust_rating, remove_adjustment

    if remove == (rating is not None):
        raise wrong_usage(Phrase("give either --rating or --remove"))
    ledger = database(context)
    agreed = consent(reason, dry_run)
    if rating is None:
        outcome = remove_adjustment(ledger, who, Speed.named(speed), agreed, month_or_none(month))
    else:
        outcome = adjust_rating(ledger, who, rating, Speed.named(speed), agreed, month_or_none(month))
    show(outcome, as_json, outcome_lines)


@app.command()
def rename_club(
    context: typer.Context,
    old: Annotated[str, typer.Argument(metavar="OLD")],
    new: Annotated[str, typer.Argument(metavar="NEW")],
    since: Since = None,
    reason: Reason = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Correct a club's name for all its players. It holds on every list, or --from one."""
    from ledger.services.players.editing import on_lists

    outcome = on_lists.rename_club(database(context), old, new, month_or_none(since) or 0, consent(reason, dry_run))
    show(outcome, as_json, outcome_lines)


@app.command()
def merge(
    context: typer.Context,
    keep: Annotated[str, typer.Argument(metavar="KEEP", help="The record that stays.")],
    drop: Annotated[str, typer.Argument(metavar="DROP", help="The record whose games it takes over.")],
    reason: Reason = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Make two records of one person one. The dropped id still finds them."""
    from ledger.services.players.merge import merge_players

    show(merge_players(database(context), keep, drop, consent(reason, dry_run)), as_json, outcome_lines)


@app.command()
def unmerge(
    context: typer.Context,
    dropped: Annotated[str, typer.Argument(metavar="DROP", help="The id that was dropped.")],
    reason: Reason = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Undo a merge."""
    from ledger.services.players.merge import unmerge_player

    show(unmerge_player(database(context), dropped, consent(reason, dry_run)), as_json, outcome_lines)


@app.command()
def erase(
    context: typer.Context,
    who: Who,
    yes: Yes = False,
    reason: Reason = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Remove a person's name, ids and details for good. Every rating stays as it is."""
    from ledger.services.admin.kept_backups import erased_in_backups
    from ledger.services.players.erase import erase_player

    ledger = database(context)
    if can_ask() and not yes and not dry_run:
        trial = erase_player(ledger, who, consent(reason, dry_run=True))
        if trial.id:
            confirm(Phrase("{summary}. This cannot be undone. Go ahead?", summary=trial.summary))
    outcome = erase_player(ledger, who, consent(reason, dry_run))
    outcome.notes += erased_in_backups(ledger)
    show(outcome, as_json, outcome_lines)


@app.command()
def duplicates(context: typer.Context, as_json: Json = False) -> None:
    """Suggest pairs of records that may be one person."""
    from ledger.services.players.duplicates import likely_duplicates

    show(likely_duplicates(database(context)), as_json, duplicate_lines)
