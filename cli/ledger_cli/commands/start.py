"""demo, init and settings."""

import sys
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from ledger_cli.options import DryRun, Json, consent, database
from ledger_cli.output.changes import outcome_lines
from ledger_cli.output.terminal import say, show

app = typer.Typer()


@app.command()
def demo(folder: Annotated[Path | None, typer.Argument(metavar="[DIR]", help="A new folder.")] = None) -> None:
    """Build a ledger from the sample club, publish its lists and show some of it."""
    from ledger.services.admin.demo import PLAYER, build_demo
    from ledger.services.lists.read import Selection, rating_list
    from ledger.services.players.profile import show_player
    from ledger.writers.list_formats import write_list
    from ledger_cli.output.players import profile_lines

    names = (Path("elobook-demo" + f"-{number}" * (number > 1)) for number in count(1))
    folder = folder or next(name for name in names if not name.exists())
    ledger = build_demo(folder)
    write_list(rating_list(ledger, None, Selection(top=12)), "table", sys.stdout.buffer)
    say("", *profile_lines(show_player(ledger, PLAYER)))
    say(
        f"\nThe ledger is {ledger.shown}, built from the files beside it. Try next:\n",
        f'  cd "{folder}"' if " " in str(folder) else f"  cd {folder}",
        f"  elobook player explain {PLAYER}",
        "  elobook event list",
        "  elobook list --speed rapid",
        "  elobook serve",
        "\nFor your own club: `elobook init --rules club` in an empty folder.",
    )


@app.command()
def init(
    context: typer.Context,
    rules: Annotated[str, typer.Option(metavar="fide|club|classic|FILE", help="A preset, or a TOML file.")] = "fide",
    name: Annotated[str, typer.Option(metavar="TEXT", help="The club or federation, for headings.")] = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Start a new ledger. An existing one is never overwritten."""
    from ledger.services.admin.create import create_ledger
    from ledger.services.admin.rules import load_rules

    chosen = load_rules(rules)
    outcome = create_ledger(database(context), chosen, name, dry_run)
    first = "" if chosen.start_rating else "`elobook player import FILE --list YYYY-MM` for today's ratings, then "
    outcome.notes.append(f"Next: {first}`elobook import FILE` for results, and `elobook publish`.")
    if not chosen.start_rating:
        outcome.notes.append("If nobody has a rating yet, these rules never give one: use `elobook rules set club`.")
    show(outcome, as_json, outcome_lines)


@app.command()
def settings(
    context: typer.Context,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="The club or federation, for headings.")] = None,
    birth_years: Annotated[
        bool | None, typer.Option("--show-birth-years/--hide-birth-years", help="On public web pages.")
    ] = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Show or change the ledger's name, and whether its web pages show birth years."""
    from ledger.services.admin.create import change_settings, ledger_settings

    values = {key: value for key, value in (("name", name), ("show_birth_years", birth_years)) if value is not None}
    if values:
        show(change_settings(database(context), consent("", dry_run), **values), as_json, outcome_lines)
    else:
        now = ledger_settings(database(context))
        values = {"name": now.name, "show_birth_years": now.show_birth_years}
        show(values, as_json, lambda found: (f"{key.replace('_', ' ')}: {value}" for key, value in found.items()))
