"""A step is the games that are added up and rounded together: a list's or, on a ladder, a day's."""

from dataclasses import dataclass, field
from datetime import date

from tests.reference.model.dates import basis_list
from tests.reference.model.entries import Entry
from tests.reference.model.facts import Facts, Game
from tests.reference.model.months import month_of


@dataclass(frozen=True)
class Own:
    """The rating and K that a player plays on."""

    entry: Entry
    k: int


@dataclass(frozen=True)
class Side:
    """A game that counts for one of its players."""

    game: Game
    who: str
    own: Own | None  # None if it goes towards a first rating.
    opponent: int
    score: int

    @property
    def card(self):
        return self.who, self.game.event.speed


@dataclass
class Record:
    """Everything that has been worked out so far."""

    facts: Facts
    unrated: dict  # The entries before the first list.
    lists: dict = field(default_factory=dict)  # {month: {(player, speed): Entry}}
    sides: list = field(default_factory=list)  # In the order that they were rated.

    def entries(self, month):
        return self.lists.get(month, self.unrated)


@dataclass
class Step:
    record: Record
    month: int
    games: list
    previous: dict  # The entries that the step before left.
    day: date | None = None  # Only on a ladder.

    @property
    def facts(self):
        return self.record.facts

    def basis(self, game):
        """The entries that supply a game's ratings. On a ladder they are what the day before left."""
        return self.previous if self.day else self.record.entries(basis_list(self.facts, game))

    def k_month(self, game):
        """The month whose year decides who is a junior."""
        return month_of(self.day) if self.day else basis_list(self.facts, game)

    def year_played(self, game):
        return game.end.year if self.day else game.start.year


def days_of_play(games):
    """A ladder's days in order, each with its games. An undated game is on its event's last day."""
    days = sorted({game.end for game in games})
    return [(day, [game for game in games if game.end == day]) for day in days]
