"""Events: finding them, and their rating reports."""

from collections import defaultdict

import numpy as np

from ledger.dates import day_name, month_name
from ledger.errors import LedgerError, NotFound
from ledger.names import words
from ledger.records import Speed
from ledger.rules.arithmetic import POINT, performance
from ledger.rules.settings import Rules
from ledger.services.explain.games import GameWorkings
from ledger.services.state import LedgerState
from ledger.store import games
from ledger.store.database import Database
from ledger.store.games import Event
from ledger.views.crosstable import is_played
from ledger.views.figures import points
from ledger.views.records import CrosstableRow, EventLine, EventResults, GameLine, Named


def find_event(state: LedgerState, which: str) -> Event:
    """By number, or by a name that fits one event."""
    text = which.strip()
    if text.isdecimal() and len(text) < 10 and (found := games.events_by(state.connection, "number", [int(text)])):
        return found[int(text)]
    wanted = words(text)
    named = [(event, words(event.title)) for event in games.events_between(state.connection).values()] if wanted else []
    fitting = [event for event, title in named if title == wanted]
    fitting = fitting or [event for event, title in named if set(wanted) <= set(title) and not text.isdecimal()]
    if not fitting:
        raise NotFound(f'There is no event "{which}": see `elobook event list`')
    if len(fitting) > 1:
        choices = "; ".join(f"{each.number} ({each.title}, {day_name(each.first_day)})" for each in fitting[-10:])
        raise LedgerError(f'"{which}" fits several events, so give the number: {choices}')
    return fitting[0]


def _line(event: Event) -> EventLine:
    dates = day_name(event.first_day), day_name(event.last_day)
    return EventLine(event.number, event.title, Speed(event.speed).text, *dates, event.games, bool(event.withdrawn))


def list_events(database: Database, offset: int = 0, limit: int | None = None) -> list[EventLine]:
    """The latest first."""
    with database.reading() as connection:
        return list(map(_line, games.latest_events(connection, offset, limit)))


def show_event(database: Database, which: str) -> EventResults:
    with database.reading() as connection:
        state = LedgerState(connection)
        return event_results(state, find_event(state, which))


def event_results(state: LedgerState, event: Event) -> EventResults:
    found = state.merged(games.games_of_events(state.connection, [event.number]))
    players = sorted({*found["white"].tolist(), *found["black"].tolist()} - {0})
    months: list[int] = np.unique(found["list"]).tolist()
    by_player: dict[int, list[GameLine]] = defaultdict(list)
    if players:
        for player, line in GameWorkings(state, players, state.games_of(players, months)).all_lines(
            players, event.number
        ):
            by_player[player].append(line)
    names, rules = state.named(players), state.rulebook.on(max(months, default=0))
    rows = [_row(names[player], lines, rules) for player, lines in by_player.items()]
    rows.sort(key=lambda row: (-row.points, -(row.performance or 0), row.player.name, row.player.id))
    for rank, row in enumerate(rows, 1):
        row.rank = rank
    head = _line(event)
    return EventResults(
        head.id, head.name, head.speed, head.start, head.end, event.time_control, event.place, head.withdrawn,
        official=max(months, default=0) <= state.last, lists=list(map(month_name, months)), players=rows,
    )  # fmt: skip


def _row(player: Named, lines: list[GameLine], rules: Rules) -> CrosstableRow:
    rated = [
        (int(line.score * 2), line.opponent_rating)
        for line in lines
        if line.opponent_rating and is_played(line) and line.verdict != "excluded"
    ]
    half_points, opposition = np.array(rated, int).reshape(-1, 2).sum(axis=0, keepdims=True).T
    changes = [round(line.change * POINT) for line in lines if line.change is not None]
    return CrosstableRow(
        rank=0,
        player=player,
        rating=next((line.own_rating for line in lines if line.own_rating), None),
        points=sum(line.score for line in lines),
        performance=int(performance(np.array([len(rated)]), half_points, opposition, rules)[2][0]) if rated else None,
        change=points(sum(changes)) if changes else None,
        games=sorted(lines, key=lambda line: (line.round or 0, line.date)),
    )
