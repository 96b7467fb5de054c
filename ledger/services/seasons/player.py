"""One player's season: their row of the report at each speed, with results by colour and best wins."""

from collections.abc import Sequence

import numpy as np

from ledger.dates import Month, month_name
from ledger.records import Speed
from ledger.rules.history import SPEEDS, cards_of
from ledger.services.explain.first_rating import entries_on
from ledger.services.explain.games import GameWorkings
from ledger.services.identity.find import find_player
from ledger.services.seasons.span import Span, span_of
from ledger.services.seasons.tally import Tally, figures
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.people.players import Player
from ledger.views.records import GameLine
from ledger.views.report import ColourResults, Season, SpeedSeason

_BEST_WINS = 3


def player_season(database: Database, who: str, first: Month | None, last: Month | None) -> Season:
    with database.reading() as connection:
        state = LedgerState(connection)
        player = find_player(state, who)
        span = span_of(state, first, last)
        return seasons(GameWorkings.on_lists(state, [player.number], span), [player], span)[player.number]


def seasons(workings: GameWorkings, players: Sequence[Player], span: Span) -> dict[int, Season]:
    """By player number. Only these players' games need be rated, so it is quick in a ledger of any size."""
    state = workings.state
    numbers = sorted(player.number for player in players)
    cards = cards_of(np.repeat(numbers, SPEEDS), np.tile(np.arange(SPEEDS), len(numbers)))
    tally = Tally(cards, workings.history.on(span.start - 1, cards), state.rulebook)
    months = [month for month in workings.months if month in span]
    for month in months:
        tally.add(workings.rate(month))
    totals = tally.totals(entries_on(workings, cards, span[-1]))

    has_games = totals["games"] > 0
    columns = {
        name: values.tolist() for name, values in figures(totals[has_games], state.rulebook.on(span[-1])).items()
    }
    by_number = {player.number: _blank_season(state, player, span) for player in players}
    for row, card in enumerate(cards[has_games].tolist()):
        number, speed = divmod(card, SPEEDS)
        lines = [line for line in workings.lines_of(number, months) if line.is_rated]
        lines = [line for line in lines if line.speed == Speed(speed).text]
        row_of_report = {name: values[row] for name, values in columns.items()}
        season = SpeedSeason(Speed(speed).text, **row_of_report, colours=_by_colour(lines), best_wins=_best_wins(lines))
        by_number[number].speeds.append(season)
    return by_number


def _blank_season(state: LedgerState, player: Player, span: Span) -> Season:
    is_official = span[-1] <= state.last
    return Season(player.id, player.name, month_name(span.start), month_name(span[-1]), is_official, [])


def _by_colour(lines: list[GameLine]) -> list[ColourResults]:
    results = []
    for colour in ("white", "black"):
        scores = [line.score for line in lines if line.colour == colour]
        if scores:
            results.append(ColourResults(colour, scores.count(1), scores.count(0.5), scores.count(0)))
    return results


def _best_wins(lines: list[GameLine]) -> list[GameLine]:
    """By the rating that the opponent had for that game."""
    wins = [line for line in lines if line.score == 1]
    return sorted(wins, key=lambda line: -(line.opponent_rating or 0))[:_BEST_WINS]
