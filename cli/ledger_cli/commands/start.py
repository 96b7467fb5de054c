"""demo, init and settings."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from ledger.messages import Blank, Note, Phrase, TakeAction
from ledger_cli.options import DryRun, Json, consent, database, without_none
from ledger_cli.output.changes import outcome_lines
from ledger_cli.output.remedies import quoted
from ledger_cli.output.terminal import say, show

app = typer.Typer()


@app.command()
def demo(folder: Annotated[Path | None, typer.Argument(metavar="DIR", help="A new folder.")] = None) -> None:
    """Build the sample club's ledger, and show some of it."""
    from ledger.services.admin.demo import PLAYER, build_demo
    from ledger.services.lists.read import rating_list
    from ledger.services.lists.selection import Selection
    from ledger.services.players.profile import show_player
    from ledger.writers.list_formats import write_list
    from ledger_cli.output.players import profile_lines

    folder = folder or _free_demo_folder()
    ledger = build_demo(folder)
    write_list(rating_list(ledger, None, Selection(top=12)), "table", sys.stdout.buffer)
    say("", *profile_lines(show_player(ledger, PLAYER)))
    say(
        "",
        Phrase("The ledger is {ledger}, built from the files beside it. Try next:", ledger=ledger.shown),
        "",
        f"  cd {quoted(folder)}",
        f"  elobook player explain {PLAYER}",
        "  elobook event list",
        "  elobook list --speed rapid",
        "  elobook open",
        "",
        Phrase("For your own club, in an empty folder: {command}", command="elobook open"),
    )


def _free_demo_folder() -> Path:
    folder = Path("elobook-demo")
    number = 1
    while folder.exists():
        number += 1
        folder = Path(f"elobook-demo-{number}")
    return folder


@app.command()
def init(
    context: typer.Context,
    rules: Annotated[
        str, typer.Option(metavar="fide|club|ladder|classic|FILE", help="A preset, or a TOML file.")
    ] = "fide",
    name: Annotated[str, typer.Option(metavar="TEXT", help="The club or federation, for headings.")] = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Start a new ledger. An existing one is never overwritten."""
    from ledger.services.admin.create import create_ledger
    from ledger.services.admin.rules import load_rules

    chosen = load_rules(rules)
    outcome = create_ledger(database(context), chosen, name, dry_run)
    outcome.notes += _first_steps(newcomers_start_rated=bool(chosen.start_rating))
    show(outcome, as_json, outcome_lines)


def _first_steps(newcomers_start_rated: bool) -> Iterator[Note]:
    steps = [
        TakeAction(Phrase("Import results"), "import", Blank("FILE")),
        TakeAction(Phrase("Publish a list"), "publish"),
    ]
    if not newcomers_start_rated:
        steps.insert(
            0, TakeAction(Phrase("Import today's ratings"), "player import", Blank("FILE"), list=Blank("YYYY-MM"))
        )
    yield Note("first-steps", Phrase("Next:"), remedies=steps)
    if not newcomers_start_rated:
        phrase = Phrase("If nobody has a rating yet, these rules never give one.")
        remedy = TakeAction(Phrase("Use the club rules"), "rules set", "club")
        yield Note("rules-need-ratings", phrase, remedies=[remedy])


@app.command()
def settings(
    context: typer.Context,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="The club or federation, for headings.")] = None,
    birth_years: Annotated[
        bool | None, typer.Option("--show-birth-years/--hide-birth-years", help="On public web pages.")
    ] = None,
    members_only: Annotated[
        bool | None, typer.Option("--members-only/--everyone", help="Whether lists leave out those not paid up.")
    ] = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Show or change the ledger's name, and what the public sees."""
    from ledger.services.admin.create import change_settings, ledger_settings

    changes = without_none(name=name, show_birth_years=birth_years, members_only=members_only)
    if changes:
        show(change_settings(database(context), consent("", dry_run), **changes), as_json, outcome_lines)
    else:
        now = ledger_settings(database(context))
        shown = {"name": now.name, "show_birth_years": now.show_birth_years, "members_only": now.members_only}
        show(shown, as_json, _settings_lines)


def _settings_lines(settings: dict[str, Any]) -> Iterator[Phrase]:
    yield Phrase("name: {name}", name=settings["name"])
    if settings["show_birth_years"]:
        yield Phrase("show birth years: yes")
    else:
        yield Phrase("show birth years: no")
    if settings["members_only"]:
        yield Phrase("lists show: paid-up members")
    else:
        yield Phrase("lists show: everyone")
