"""A row or a stored game as it is compared, and how two of them differ."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVar

from ledger.dates import Day, Month
from ledger.records import NO_SPEED
from ledger.results import Result


class Game(NamedTuple):
    """A row or a stored game, as it is compared. 0 is unknown, as is NO_SPEED."""

    position: int
    players: tuple[int, int]  # In number order, as formats differ over who had White.
    result: int  # For the first of them.
    white: int
    round: int
    first: Day  # It was played on a day from this one
    last: Day  # to this one.
    event: int  # A key of its event's name; 0 for a casual game.
    speed: int
    seconds: int
    list: Month  # For a row, the list that its file names. For a stored game, the list that has rated it.
    source: int
    is_typed: bool

    @property
    def is_placeholder(self) -> bool:
        """A bye, or a pairing with no result yet. Nothing is lost when a later row takes its place."""
        return self.result >= Result.NOT_YET


class Match(NamedTuple):
    """A row, and a game that it may be."""

    row: Game
    game: Game

    @property
    def differences(self) -> set[str]:
        """The one measure of how alike two games are. What either leaves unknown is no difference."""
        row, game = self
        shared_players = len(set(row.players) & set(game.players) - {0})
        is_same_pair = row.players == game.players
        differs = {
            "players": not shared_players,
            "opponent": shared_players and not is_same_pair,
            "result": is_same_pair and row.result != game.result,
            "colours": is_same_pair and _conflict(row.white, game.white),
            "date": row.first > game.last or game.first > row.last,
            "event": row.event != game.event,
            "round": row.event == game.event and _conflict(row.round, game.round),
            "speed": NO_SPEED not in (row.speed, game.speed) and row.speed != game.speed,
            "clock": _conflict(row.seconds, game.seconds) and row.speed == game.speed,
            "list": _conflict(row.list, game.list),
        }
        return {name for name, holds in differs.items() if holds}


def _conflict(one: int, other: int) -> bool:
    return bool(one and other and one != other)


T = TypeVar("T")


def grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> dict[Hashable, list[T]]:
    groups: dict[Hashable, list[T]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def by_pair(game: Game) -> list[Hashable]:
    return [game.players]


def by_pair_or_player_and_day(game: Game) -> list[Hashable]:
    return [game.players, *((player, "on", game.first) for player in game.players if player)]


def by_pair_or_seat(game: Game) -> list[Hashable]:
    seats = [(player, game.event, game.round) for player in game.players if player and game.event and game.round]
    return [game.players, *seats]
