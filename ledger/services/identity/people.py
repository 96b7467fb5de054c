"""The people that files name, and where each of them plays."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ledger.array_types import Mask, Pairings
from ledger.dates import Day
from ledger.records import NOBODY, Member
from ledger.services.identity.lookup import Person, keys_of
from ledger.services.identity.names.spellings import Spelling, spelling_of
from ledger.store.people.players import Player


@dataclass(frozen=True)
class Roll:
    """The people of one report, or of a member list."""

    file: str
    people: Sequence[Person]
    are_distinct: bool  # Each has a row of their own, so no two are one person.
    scope: str = ""  # Recognises this roll when it is imported again.
    days: tuple[Day, Day] = (0, 0)
    pairings: Pairings | None = None
    # By pairing: those that the ledger has not read before. Only their players need finding. None is all of them.
    is_new: Mask | None = None
    was_read: Mask | None = None  # By pairing: those that the file had when it was last imported. None is none.
    event: int = 0  # The key of its event's name; 0 for casual games.
    known_by_fide_id: Container[int] = ()  # The players for whom that id is proof enough here, whatever the name.
    members_only: bool = False  # Whoever is not a member will be a guest.


class Seat(NamedTuple):
    """One side of a pairing."""

    opponent: int  # A position in the roll, or NOBODY.
    round: int
    day: Day
    is_new: bool


class Lineup:
    """A roll, with the players that are known for it so far."""

    def __init__(self, roll: Roll, numbers: Sequence[int]) -> None:
        self.roll = roll
        self.numbers = list(numbers)  # By position; 0 if unknown.
        self._rounds: dict[int, set[tuple[int, Day]]] = {}
        self._positions: dict[int, list[int]] = defaultdict(list)
        for position, number in enumerate(numbers):
            if number:
                self._positions[number].append(position)

    def place(self, position: int, number: int) -> None:
        self.numbers[position] = number
        self._positions[number].append(position)

    def positions_of(self, number: int) -> list[int]:
        return self._positions.get(number, [])

    @cached_property
    def seats(self) -> list[list[Seat]]:
        """By position."""
        seats: list[list[Seat]] = [[] for _ in self.roll.people]
        pairings = self.roll.pairings
        if pairings is None:
            return seats
        are_new = [True] * len(pairings) if self.roll.is_new is None else self.roll.is_new.tolist()
        rows = pairings[["white", "black", "round", "day"]].tolist()
        for (white, black, round_number, day), is_new in zip(rows, are_new, strict=True):
            if white >= 0:
                seats[white].append(Seat(black, round_number, day, is_new))
            if black >= 0:
                seats[black].append(Seat(white, round_number, day, is_new))
        return seats

    def are_two_people(self, one: int, other: int) -> bool:
        """Whether the roll shows it: they have a row each, or meet, or play in one round."""
        if one == other:
            return False
        if self.roll.are_distinct or any(seat.opponent == other for seat in self.seats[one]):
            return True
        return not self._rounds_of(one).isdisjoint(self._rounds_of(other))

    def _rounds_of(self, position: int) -> set[tuple[int, Day]]:
        """The rounds that a person plays in. One where the opponent plays twice may hold a row that is repeated."""
        if position not in self._rounds:
            self._rounds[position] = {
                (seat.round, seat.day)
                for seat in self.seats[position]
                if seat.round and self._is_only_game(seat.opponent, seat) and self._is_only_game(position, seat)
            }
        return self._rounds[position]

    def _is_only_game(self, position: int, seat: Seat) -> bool:
        if position == NOBODY:
            return True
        return sum((other.round, other.day) == (seat.round, seat.day) for other in self.seats[position]) == 1


def needed_positions(roll: Roll) -> Sequence[int] | set[int]:
    """The people who have to be found."""
    if roll.pairings is None or roll.is_new is None or roll.is_new.all():
        return range(len(roll.people))
    new = roll.pairings[roll.is_new]
    return {*new["white"].tolist(), *new["black"].tolist()} - {NOBODY}


class Appearance(NamedTuple):
    lineup: Lineup
    position: int
    is_needed: bool

    @property
    def roll(self) -> Roll:
        return self.lineup.roll

    @property
    def line(self) -> int:
        return self.roll.people[self.position].line


@dataclass(eq=False)
class Description:
    """What the files say of somebody who needs more than a look-up by id, and each roll that says just that."""

    person: Person
    keys: list[str]
    identity: str  # The name's key, the ids and the birth year. Ledgers store hashes of it, so its form is fixed.
    twin: int  # 1, 2 ... where rows of one roll have the same words for a name; otherwise 0.
    appearances: list[Appearance] = field(default_factory=list)

    @property
    def name(self) -> str:
        return called(self.person)

    @property
    def spelling(self) -> Spelling:
        return spelling_of(self.name)

    @property
    def has_id(self) -> bool:
        return has_id(self.person)

    @property
    def is_member(self) -> bool:
        return isinstance(self.person, Member)

    @property
    def is_members_only(self) -> bool:
        return all(appearance.roll.members_only for appearance in self.appearances)

    @property
    def roll(self) -> Roll:
        return self.appearances[0].roll

    def limited_to(self, appearances: list[Appearance]) -> "Description":
        return Description(self.person, self.keys, self.identity, self.twin, appearances)

    def is_apart_from(self, other: "Description") -> bool:
        positions = {appearance.lineup: appearance.position for appearance in other.appearances}
        return any(
            lineup in positions and lineup.are_two_people(position, positions[lineup])
            for lineup, position, _ in self.appearances
        )

    def meets_id_of(self, player: Player) -> bool:
        return any(
            seat.opponent != NOBODY and lineup.roll.people[seat.opponent].name == player.id
            for lineup, position, _ in self.appearances
            for seat in lineup.seats[position]
        )

    def others_who_are(self, number: int) -> Iterator[Person]:
        """The people who were found to be this player, and whom a roll shows to be somebody else than this one."""
        for lineup, position, _ in self.appearances:
            for other in lineup.positions_of(number):
                if lineup.are_two_people(position, other):
                    yield lineup.roll.people[other]


def describe(lineups: Sequence[Lineup]) -> list[Description]:
    """Everybody who is not known yet."""
    descriptions: dict[object, Description] = {}
    for lineup in lineups:
        needed = needed_positions(lineup.roll)
        for position, description in _describe_roll(lineup):
            # Nothing says which of two namesakes in one roll is which in the next.
            only_in = lineup if description.twin and not description.has_id else None
            sameness = description.name, description.identity, description.twin, only_in
            appearance = Appearance(lineup, position, position in needed)
            descriptions.setdefault(sameness, description).appearances.append(appearance)
    return list(descriptions.values())


def _describe_roll(lineup: Lineup) -> Iterator[tuple[int, Description]]:
    roll = lineup.roll
    keys_by_position = {at: keys_of(person) for at, person in enumerate(roll.people) if not lineup.numbers[at]}
    rows_by_key: Counter[str] = Counter()
    if roll.are_distinct:
        rows_by_key.update(keys[0] for keys in keys_by_position.values() if keys)
    twins: Counter[str] = Counter()
    for position, keys in keys_by_position.items():
        person = roll.people[position]
        key = keys[0] if keys else person.name
        identity = f"{key}|{person.id}|{person.fide_id}|{person.birth_year}"
        if rows_by_key[key] > 1:
            if not has_id(person):  # Rows get sorted, so their order is the last thing to go by.
                identity += f"|{_other_details(person)}"
            twins[identity] += 1
        yield position, Description(person, keys, identity, twins[identity])


def has_id(person: Person) -> bool:
    return bool(person.id or person.fide_id)


def called(person: Person) -> str:
    return person.name or person.id or str(person.fide_id)


def _other_details(person: Person) -> str:
    """What else may tell two namesakes apart."""
    if isinstance(person, Member):
        return f"{person.federation}|{person.club}|{list(person.rated_at)}"
    return f"{person.federation}|{person.rating}"
