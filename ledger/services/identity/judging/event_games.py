"""The games that a roll's event has elsewhere: in the ledger, or in the import's other files."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ledger.dates import Day, month_of_day
from ledger.records import NO_SPEED
from ledger.results import LAST_PLAYED, SWAPPED
from ledger.rules.games import Mark
from ledger.services.event_names import key_of
from ledger.services.identity.lookup import Register
from ledger.services.identity.people import Lineup
from ledger.store.results import games as game_store
from ledger.store.results.games import Event

_SWAPPED: list[int] = SWAPPED.tolist()


class Side(NamedTuple):
    """A played game, as one of its two players had it."""

    player: int
    opponent: int
    round: int
    day: Day
    result: int  # As if the player had White.
    colour: str  # "" if it is unknown.
    speed: int

    def is_in_round_of(self, other: "Side") -> bool:
        is_same_day = self.day == other.day or not (self.day and other.day)
        is_same_speed = self.speed == other.speed or NO_SPEED in (self.speed, other.speed)
        return bool(self.round) and self.round == other.round and is_same_day and is_same_speed


def _sides(white: int, black: int, round_: int, day: Day, result: int, speed: int, has_colours: bool) -> list[Side]:
    if result > LAST_PLAYED:
        return []
    return [
        Side(white, black, round_, day, result, "white" if has_colours else "", speed),
        Side(black, white, round_, day, _SWAPPED[result], "black" if has_colours else "", speed),
    ]


def fresh_sides(lineup: Lineup) -> list[Side]:
    """With positions for players. A change to a round that the file had before is asked about as an edit."""
    roll = lineup.roll
    if roll.pairings is None:
        return []
    read_before = set() if roll.was_read is None else set(roll.pairings[["round", "day"]][roll.was_read].tolist())
    games = roll.pairings[["white", "black", "round", "day", "result", "speed", "colours"]].tolist()
    return [side for game in games if game[2:4] not in read_before for side in _sides(*game)]


def by_player(sides: Iterable[Side]) -> dict[int, list[Side]]:
    grouped = defaultdict(list)
    for side in sides:
        grouped[side.player].append(side)
    return grouped


class EventGames:
    """Players are kept players or stand-ins. Make it once the lineups are filled in."""

    def __init__(self, register: Register, lineups: Sequence[Lineup], wanted: Sequence[Lineup]) -> None:
        """Only the events of the `wanted` lineups are read."""
        self._register = register
        self._lineups: dict[int, list[Lineup]] = defaultdict(list)
        for lineup in lineups:
            if lineup.roll.event:
                self._lineups[lineup.roll.event].append(lineup)

        first = min(lineup.roll.days[0] for lineup in wanted)
        last = max(lineup.roll.days[1] for lineup in wanted)
        self._events = game_store.events_between(register.state.connection, first, last)
        self._named: dict[int, list[Event]] = defaultdict(list)
        for event in self._events.values():
            self._named[key_of(event)].append(event)

        numbers = {event.number for lineup in wanted for event in self._namesakes(lineup)}
        self._stored: dict[int, list[Side]] = defaultdict(list)  # By event.
        self._events_with: dict[tuple[int, ...], set[int]] = defaultdict(set)  # By game.
        self._load(numbers | self._events_of_newcomers_opponents(wanted, first))

    def players(self, lineup: Lineup) -> list[int]:
        """By position."""
        return [self._register.kept(number) for number in lineup.numbers]

    def stored(self, lineup: Lineup) -> list[Side]:
        """Those of the events with the roll's name, on its days."""
        return [side for event in self._namesakes(lineup) for side in self._on_days_of(lineup, event.number)]

    def stored_under_other_names(self, lineup: Lineup) -> list[list[Side]]:
        """Those of each other event that has one of the roll's games."""
        if not self._events_with:
            return []
        numbers: set[int] = set()
        for side in self._with_players(lineup):
            numbers.update(self._events_with.get(_game_key(side), ()))
        numbers -= {event.number for event in self._namesakes(lineup)}
        return [self._on_days_of(lineup, number) for number in sorted(numbers)]

    def in_other_files(self, lineup: Lineup, only_earlier: bool = False) -> list[Side]:
        first, last = lineup.roll.days
        sides = []
        for other in self._lineups.get(lineup.roll.event, ()):
            if other is lineup and only_earlier:
                break
            if other is not lineup and other.roll.days[0] <= last and first <= other.roll.days[1]:
                sides += self._with_players(other)
        return sides

    def _with_players(self, lineup: Lineup) -> list[Side]:
        players = self.players(lineup)
        sides = [Side(players[side.player], players[side.opponent], *side[2:]) for side in fresh_sides(lineup)]
        return [side for side in sides if side.player and side.opponent]

    def _namesakes(self, lineup: Lineup) -> list[Event]:
        first, last = lineup.roll.days
        events = self._named.get(lineup.roll.event, []) if lineup.roll.event else []
        return [event for event in events if event.first_day <= last and first <= event.last_day]

    def _on_days_of(self, lineup: Lineup, number: int) -> list[Side]:
        first, last = lineup.roll.days
        event = self._events[number]
        if event.first_day > last or first > event.last_day:
            return []
        return [side for side in self._stored[number] if not side.day or first <= side.day <= last]

    def _events_of_newcomers_opponents(self, lineups: Sequence[Lineup], first: Day) -> set[int]:
        if not self._events:
            return set()
        opponents: set[int] = set()
        for lineup in lineups:
            if max(lineup.numbers) > 0:
                players = self.players(lineup)
                opponents.update(players[side.opponent] for side in fresh_sides(lineup) if players[side.player] < 0)
        state = self._register.state
        since = month_of_day(first)
        months = [month for month in game_store.lists_spanned(state.connection) if month >= since]
        stored = state.with_dropped(number for number in opponents if number > 0)
        return {event for _, event in game_store.lists_of_players(state.connection, stored, months)} & set(self._events)

    def _load(self, numbers: set[int]) -> None:
        if not numbers:
            return
        state = self._register.state
        games = state.merged(game_store.games_of_events(state.connection, sorted(numbers)))
        columns = ["event", "marks", "white", "black", "round", "day", "result", "speed"]
        for event, marks, white, black, round_, day, result, speed in games[columns].tolist():
            sides = _sides(white, black, round_, day, result, speed, not marks & Mark.NO_COLOURS)
            if sides and not marks & Mark.WITHDRAWN:
                self._stored[event] += sides
                self._events_with[_game_key(sides[0])].add(event)


def _game_key(side: Side) -> tuple[int, ...]:
    return side.player, side.opponent, side.round, side.result
