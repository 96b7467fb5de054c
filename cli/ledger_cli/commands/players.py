"""player: looking people up."""

from typing import Annotated

import typer

from ledger_cli.commands import player_changes
from ledger_cli.options import (
    FirstList,
    Json,
    LastList,
    ListMonth,
    Who,
    database,
    month_or_none,
)
from ledger_cli.output.games import games_lines, versus_lines
from ledger_cli.output.players import profile_lines, search_lines
from ledger_cli.output.terminal import show

app = typer.Typer()
player = typer.Typer(no_args_is_help=True, help="Look up, add and correct players.")
app.add_typer(player, name="player")
player.add_typer(player_changes.app)


@player.command()
def find(
    context: typer.Context,
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="An id, or all or part of a name.")],
    as_json: Json = False,
) -> None:
    """Find players by id or name. Word order does not matter, and near misses are found."""
    from ledger.services.players.search import search

    show(search(database(context), " ".join(text)), as_json, search_lines)


@player.command("show")
def show_(context: typer.Context, who: Who, as_json: Json = False) -> None:
    """A player's ratings, peak, K, activity and history."""
    from ledger.services.players.profile import show_player

    show(show_player(database(context), who), as_json, profile_lines)


@player.command()
def explain(context: typer.Context, who: Who, month: ListMonth = None, as_json: Json = False) -> None:
    """The working for a list, game by game. By default it is the last list with the player's games."""
    from ledger.services.explain import statement as statements
    from ledger_cli.output.statements import statement_lines

    show(statements.explain(database(context), who, month_or_none(month)), as_json, statement_lines)


@player.command()
def games(context: typer.Context, who: Who, as_json: Json = False) -> None:
    """All of a player's games. Each has its list and its change, or why it did not count."""
    from ledger.services.players.profile import player_games

    show(player_games(database(context), who), as_json, games_lines)


@player.command()
def season(
    context: typer.Context, who: Who, first: FirstList = None, last: LastList = None, as_json: Json = False
) -> None:
    """A player's score and gain over a span of lists. It has results by colour, and best wins."""
    from ledger.services.seasons.player import player_season
    from ledger_cli.output.seasons import season_lines

    show(player_season(database(context), who, month_or_none(first), month_or_none(last)), as_json, season_lines)


@player.command()
def versus(context: typer.Context, who: Who, other: Who, as_json: Json = False) -> None:
    """Two players head to head."""
    from ledger.services.players import profile as profiles

    show(profiles.versus(database(context), who, other), as_json, versus_lines)
