"""What the officer has entered."""

from dataclasses import dataclass, field
from datetime import date

SPEEDS = ("standard", "rapid", "blitz")
SCORES = {"1-0": (2, 0), "0-1": (0, 2), "1/2-1/2": (1, 1), "0-0": (0, 0), "1/2-0": (1, 0), "0-1/2": (0, 1)}
FORFEITS = {"+/-": (2, 0), "-/+": (0, 2)}


@dataclass(frozen=True)
class Clock:
    text: str
    minutes: int
    first_period: int = 60
    equal: bool = True


@dataclass(frozen=True)
class Given:
    """A rating on a loaded list, or a starting rating, as the officer typed it."""

    rating: int
    k: int | None = None
    games: int | None = None
    peak: int | None = None
    last_played: date | None = None
    inactive: bool = False
    since: int = 0  # The first list that a starting rating may affect.
    age_known: bool = True  # The player had a birth year when this was entered.


@dataclass
class Player:
    id: str
    name: str
    born: int | None = None
    guest: bool = False
    fixed: dict = field(default_factory=dict)  # A guest's own ratings, by speed.
    starting: dict = field(default_factory=dict)  # By speed.
    reported: Given | None = None  # Beside their name in their first report.


@dataclass(eq=False)
class Event:
    name: str  # Empty for casual games.
    speed: str
    season: bool = False
    waive_time: bool = False
    match_games: int = 0
    waive_match: bool = False
    withdrawn: bool = False
    fixtures: bool = False  # Its reports list the games still to be played.
    days: list = field(default_factory=list)
    games: list = field(default_factory=list)


@dataclass(eq=False)
class Game:
    event: Event
    day: date | None
    round: int
    white: str
    black: str
    result: str
    clock: Clock | None = None
    ratings: dict = field(default_factory=dict)  # Beside the names in its row, by player.
    named: int | None = None  # The rating list, if the officer named one.
    excluded: bool = False
    missed: bool = False  # Reported too late, or already in the opening ratings.
    start: date | None = None  # These three are fixed when the game is published.
    end: date | None = None
    list: int | None = None

    @property
    def players(self):
        return self.white, self.black


@dataclass
class Facts:
    preset: str  # fide, club or classic. The ladder is club with `daily`.
    logistic: bool = False
    daily: bool = False
    players: dict = field(default_factory=dict)
    games: list = field(default_factory=list)
    loaded: dict = field(default_factory=dict)  # The opening and past lists: {month: {(player, speed): Given}}.
    adjustments: dict = field(default_factory=dict)  # {month: {(player, speed): rating}}
    opening: int | None = None
    first: int | None = None  # The opening list, or else the first published one.
    published: int | None = None  # The last list, which may be the opening one.

    @property
    def fide(self):
        return self.preset == "fide"

    @property
    def classic(self):
        return self.preset == "classic"
