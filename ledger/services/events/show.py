"""Finding events, and showing their results."""

import numpy as np

from ledger.array_types import Games
from ledger.dates import Month, day_name, month_name
from ledger.errors import LedgerError, NotFound
from ledger.messages import SEMICOLON, Phrase, Problem, Series, TakeAction
from ledger.names import words
from ledger.records import CASUAL_GAMES, Speed
from ledger.rules.arithmetic import POINT, performance
from ledger.rules.arrays import distinct
from ledger.rules.games import players_in
from ledger.rules.settings import Rules
from ledger.services.event_titles import Title, titles
from ledger.services.explain.games import GameWorkings
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.results import games as stored_games
from ledger.store.results.games import Event
from ledger.store.results.merged_events import event_merges
from ledger.views.crosstable import is_played
from ledger.views.figures import points
from ledger.views.plain_data import plain
from ledger.views.records import CrosstableRow, EventLine, EventResults, GameLine, Named

_MOST_CHOICES = 10


def numbered_event(state: LedgerState, number: int, follow_merge: bool) -> Event | None:
    """A change must not follow a merge, as it would reach games that were not meant."""
    if merge := event_merges(state.connection, [number]).get(number):
        if not follow_merge:
            phrase = Phrase("Event {number} was merged into event {kept}", number=number, kept=merge.kept)
            remedy = TakeAction(Phrase("See its games"), "event show", merge.kept)
            raise NotFound(Problem("event-merged", phrase, remedies=[remedy]))
        number = merge.kept
    return stored_games.events_by(state.connection, "number", [number]).get(number)


def find_event(state: LedgerState, which: str, follow_merge: bool = False) -> Event:
    """By number, or by a name that fits one event."""
    text = which.strip()
    if text.isdecimal() and len(text) < 10 and (event := numbered_event(state, int(text), follow_merge)):
        return event

    fitting = _events_named(state, text)
    if not fitting:
        phrase = Phrase('There is no event "{event}"', event=which)
        raise NotFound(Problem("no-such-event", phrase, remedies=[TakeAction(Phrase("See the events"), "event list")]))
    if len(fitting) > 1:
        choices = Series(map(_choice, event_lines(state, fitting[-_MOST_CHOICES:])), SEMICOLON)
        phrase = Phrase('"{event}" fits several events, so give the number: {choices}', event=which, choices=choices)
        raise LedgerError(Problem("several-events", phrase))
    return fitting[0]


def _events_named(state: LedgerState, name: str) -> list[Event]:
    """Those with just this name or, if there are none, those whose title has all its words."""
    wanted = words(name)
    if not wanted:
        return []
    casual_title = _casual_title(wanted)
    events = stored_games.events_between(state.connection)
    exact = [event for event in events.values() if words(event.name or casual_title) == wanted]
    if exact or name.isdecimal():
        return exact
    partial = []
    for number, title in titles(state, events.values()).items():
        title_words = words(str(title) if events[number].name else casual_title)
        if title_words == wanted:
            exact.append(events[number])
        elif set(wanted) <= set(title_words):
            partial.append(events[number])
    return exact or partial


def _casual_title(wanted: list[str]) -> str:
    """Casual games answer to their title as the reader sees it, and always to the English one."""
    shown: str = plain(CASUAL_GAMES)
    return shown if words(shown) == wanted else CASUAL_GAMES.template


def _choice(event: EventLine) -> Phrase:
    return Phrase("{number} ({name}, {day})", number=event.id, name=event.name, day=event.start)


def list_events(database: Database, offset: int = 0, limit: int | None = None) -> list[EventLine]:
    """The latest first."""
    with database.reading() as connection:
        return event_lines(LedgerState(connection), stored_games.latest_events(connection, offset, limit))


def event_lines(state: LedgerState, events: list[Event]) -> list[EventLine]:
    by_number = titles(state, events)
    return [_event_line(event, by_number[event.number]) for event in events]


def _event_line(event: Event, title: Title) -> EventLine:
    return EventLine(
        id=event.number,
        name=title,
        speed=Speed(event.speed).text,
        start=day_name(event.first_day),
        end=day_name(event.last_day),
        games=event.games,
        withdrawn=bool(event.withdrawn),
    )


def show_event(database: Database, which: str) -> EventResults:
    with database.reading() as connection:
        state = LedgerState(connection)
        return event_results(state, find_event(state, which, follow_merge=True))


def stored_event(database: Database, which: str) -> Event:
    """With its name and section apart, and all that the officer has declared of it."""
    with database.reading() as connection:
        return find_event(LedgerState(connection), which, follow_merge=True)


def event_results(state: LedgerState, event: Event) -> EventResults:
    games = state.merged(stored_games.games_of_events(state.connection, [event.number]))
    players = players_in(games)
    workings = GameWorkings(state, players, state.games_of(players, distinct(games["list"]).tolist()))
    (heading,) = event_lines(state, [event])
    return results_in(workings, event, heading, games)


def results_in(workings: GameWorkings, event: Event, heading: EventLine, games: Games) -> EventResults:
    """From workings that are exact for all who played these games, which are the event's."""
    state = workings.state
    months: list[Month] = distinct(games["list"]).tolist()
    return EventResults(
        id=heading.id,
        name=heading.name,
        speed=heading.speed,
        start=heading.start,
        end=heading.end,
        time_control=event.time_control,
        place=event.place,
        withdrawn=heading.withdrawn,
        official=max(months, default=0) <= state.last,
        lists=[month_name(month) for month in months],
        players=_ranked_rows(workings, event, players_in(games), months),
    )


def _ranked_rows(workings: GameWorkings, event: Event, players: list[int], months: list[Month]) -> list[CrosstableRow]:
    rules = workings.state.rulebook.on(max(months, default=0))
    rows = []
    for player in players:
        lines = [line for line in workings.lines_of(player, months) if line.event_id == event.number]
        rows.append(_row(workings.names[player], lines, rules))
    rows.sort(key=lambda row: (-row.points, -(row.performance or 0), row.player.name, row.player.id))
    for rank, row in enumerate(rows, 1):
        row.rank = rank
    return rows


def _row(player: Named, lines: list[GameLine], rules: Rules) -> CrosstableRow:
    own_ratings = [line.own_rating for line in lines if line.own_rating]
    changes = [round(line.change * POINT) for line in lines if line.change is not None]
    return CrosstableRow(
        rank=0,
        player=player,
        rating=own_ratings[0] if own_ratings else None,
        points=sum(line.score for line in lines),
        performance=_performance(lines, rules),
        change=points(sum(changes)) if changes else None,
        games=sorted(lines, key=lambda line: (line.round or 0, line.date)),
    )


def _performance(lines: list[GameLine], rules: Rules) -> int | None:
    """Over the games that were played against rated opponents."""
    games = 0
    half_points = 0
    opposition = 0
    for line in lines:
        if line.opponent_rating and is_played(line) and line.verdict != "excluded":
            games += 1
            half_points += int(line.score * 2)
            opposition += line.opponent_rating
    if not games:
        return None
    _, _, rating = performance(np.array([games]), np.array([half_points]), np.array([opposition]), rules)
    return int(rating[0])
