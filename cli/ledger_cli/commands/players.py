"""player: looking people up."""

from typing import Annotated

import typer

from ledger.writers.text_table import table
from ledger_cli import options as o
from ledger_cli.commands import player_changes
from ledger_cli.output.players import games_table, profile_lines, statement_lines, versus_lines
from ledger_cli.output.terminal import show

app = typer.Typer()
player = typer.Typer(no_args_is_help=True, help="Look up, add and correct players.")
app.add_typer(player, name="player")
player.add_typer(player_changes.app)


@player.command()
def find(
    context: typer.Context,
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="An id, or all or part of a name.")],
    as_json: o.Json = False,
) -> None:
    """Find players by id or name, in any word order, and near misses."""
    from ledger.services.players.search import search

    found = search(o.database(context), " ".join(text))
    rows = [(each.id, each.name, each.native_name, each.federation, each.club, each.rating) for each in found]
    lines = table(["Id", "Name", "Native name", "Fed", "Club", ">Standard"], rows) or "Nobody found."
    show(found, as_json, lambda _: iter([lines]))


@player.command("show")
def show_(context: typer.Context, who: o.Who, as_json: o.Json = False) -> None:
    """A player's ratings, peak, K, activity and history."""
    from ledger.services.players.profile import show_player

    show(show_player(o.database(context), who), as_json, profile_lines)


@player.command()
def explain(context: typer.Context, who: o.Who, month: o.ListMonth = None, as_json: o.Json = False) -> None:
    """The working for a list, game by game; by default the last one with the player's games."""
    from ledger.services.explain import statement as statements

    show(statements.explain(o.database(context), who, o.month_or_none(month)), as_json, statement_lines)


@player.command()
def games(context: typer.Context, who: o.Who, as_json: o.Json = False) -> None:
    """All of a player's games, each with its list and its change, or why it did not count."""
    from ledger.services.players.profile import player_games

    show(player_games(o.database(context), who), as_json, lambda lines: iter([games_table(lines, True) or "No games."]))


@player.command()
def versus(context: typer.Context, who: o.Who, other: o.Who, as_json: o.Json = False) -> None:
    """Two players head to head."""
    from ledger.services.players import profile as profiles

    show(profiles.versus(o.database(context), who, other), as_json, versus_lines)
