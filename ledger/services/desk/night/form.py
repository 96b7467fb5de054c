"""A night as it was typed. It is text throughout, so that a slip is kept until it is put right."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from ledger.language import current_language
from ledger.names import player_label
from ledger.store.people.players import Player
from ledger.views.players import PlayerLine


def seat_label(player: Player | PlayerLine) -> str:
    """How a player who was picked stands in the form. A Japanese reader gets the native name."""
    name = player.native_name if player.native_name and current_language() == "ja" else player.name
    return player_label(player.id, name)


@dataclass(frozen=True)
class Seat:
    who: str = ""  # A name, an id, or both: "Alder, Ann (007)".
    is_new: bool = False
    birth_year: str = ""


@dataclass(frozen=True)
class NightGame:
    key: int  # Tells which game this is, however it is edited.
    white: Seat = Seat()
    black: Seat = Seat()
    result: str = ""
    round: str = ""

    @property
    def seats(self) -> tuple[Seat, Seat]:
        return self.white, self.black


@dataclass(frozen=True)
class Night:
    date: str = ""
    event: str = ""
    speed: str = ""
    time_control: str = ""
    games: tuple[NightGame, ...] = ()

    @property
    def title(self) -> str:
        return ", ".join(filter(None, (self.date, self.event)))

    @property
    def revision(self) -> str:
        """Differs as soon as anything does."""
        return hashlib.blake2b(repr(self).encode(), digest_size=8).hexdigest()

    def with_seats(self, changed: Callable[[Seat], Seat]) -> Self:
        games = [replace(game, white=changed(game.white), black=changed(game.black)) for game in self.games]
        return replace(self, games=tuple(games))


@dataclass(frozen=True)
class Entry:
    """What a submission holds of a night. Ledgers store it as JSON, so its fields keep their names."""

    night: Night
    # For a correction of games that are in the ledger: their import, and its rows as the form was opened with them.
    import_number: int = 0
    opened_as: Night = Night()

    @property
    def next_key(self) -> int:
        keys = [game.key for game in self.night.games + self.opened_as.games]
        return max(keys, default=-1) + 1

    def as_json(self) -> bytes:
        return json.dumps(asdict(self), ensure_ascii=False).encode()

    @classmethod
    def from_json(cls, data: bytes) -> Self:
        stored = json.loads(data)
        return cls(_night(stored["night"]), stored.get("import_number", 0), _night(stored.get("opened_as", {})))


def _night(stored: dict[str, Any]) -> Night:
    games = []
    for game in stored.pop("games", []):
        white = Seat(**game.pop("white"))
        black = Seat(**game.pop("black"))
        games.append(NightGame(white=white, black=black, **game))
    return Night(games=tuple(games), **stored)
