"""Whether a person in a file is a known player, somebody new, or a doubt."""

import re
from functools import cached_property
from typing import NamedTuple

from ledger.dates import Day
from ledger.names import abbreviates, name_keys, rotations
from ledger.records import Member
from ledger.services.identity.find import identity_hashes
from ledger.services.identity.lookup import Person, Register, has_own_id, keys_of, looks_like_id
from ledger.services.identity.people import Case, has_id
from ledger.services.identity.similar_names import NameIndex, are_alike, forms, stem
from ledger.store import games, players
from ledger.store.players import Player

_SMALL_LIST = 5000  # In a longer member list, a row with an id is not compared with similar names.


class Doubt(NamedTuple):
    text: str
    candidates: list[Player]
    is_about_fide_id: bool = False


def _differ(one: int, other: int) -> bool:
    return bool(one and other and one != other)


def _shape(text: str) -> str:
    return re.sub(r"\d+", "0", text.upper())


class Judge:
    def __init__(
        self, register: Register, cases: list[Case], recalled: dict[str, list[int]], first_of_import: int
    ) -> None:
        """`recalled` is the players that stored hashes stand for."""
        self.state, self.register = register.state, register
        self._cases, self._recalled, self._first_of_import = cases, recalled, first_of_import

    def identities(self, case: Case) -> list[str]:
        person = case.person
        own_id = person.name if getattr(person, "may_be_id", False) else person.id
        return identity_hashes(self.state, own_id, person.fide_id, case.keys)

    def verdict(self, case: Case) -> int | Doubt | None:
        """The player, a doubt, or None for somebody new."""
        person, register = case.person, self.register
        if getattr(person, "may_be_id", False):
            player = register.with_id(person.name)
            player = player or (
                register.by_fide_id.get(int(person.name)) if re.fullmatch("[0-9]{5,12}", person.name) else None
            )
            if player:
                return player.number
        by_id, by_fide_id = register.with_id(person.id), register.by_fide_id.get(person.fide_id)
        if by_id and by_fide_id and register.kept(by_id.number) != register.kept(by_fide_id.number):
            text = f'"{person.name}" has the id {person.id} of one player and the FIDE id {person.fide_id} of another'
            return Doubt(text, [by_id, by_fide_id])
        if player := by_fide_id or by_id:
            return self._cross_check(case, player)
        return self._erased(case) or self._by_name(case)

    def _cross_check(self, case: Case, player: Player) -> int | Doubt:
        """Two swapped digits must not rate a stranger."""
        person, stored = case.person, keys_of(player)
        namesakes = self.register.named(case.keys)
        fits = (
            not case.keys
            or not stored
            or player.name == player.id
            or self.register.kept(player.number) in {self.register.kept(each.number) for each in namesakes}
            # Relatives have like names and neighbouring ids, so a short form will not do if it is another's name.
            or (
                any(abbreviates(mine, theirs) for mine in case.keys for theirs in stored)
                and all(_differ(person.birth_year, each.birth_year) for each in namesakes)
            )
        )
        other_year = _differ(person.birth_year, player.birth_year)
        if isinstance(person, Member) and player.number < self._first_of_import:
            # A member list may correct the year or a part of the name, but not both at once.
            if fits or (not other_year and not namesakes and self._is_renamed(case, player)):
                return player.number
        elif fits and not other_year and not _differ(person.fide_id, player.fide_id):
            return self.register.adopt(player.number, person)
        what = "name" if not fits else "birth year" if other_year else "FIDE id"
        by_fide_id = not person.id or not self.register.with_id(person.id)
        given = f"FIDE id {person.fide_id}" if by_fide_id else f"id {person.id}"
        text = f'"{person.name}" has the {given}, which belongs to {player.label}, whose {what} is different'
        return Doubt(text, [player, *(each for each in namesakes if each.number != player.number)], by_fide_id)

    def _is_renamed(self, case: Case, player: Player) -> bool:
        """A new surname, or a number given to a new member? Where games are at stake, one word is not enough."""
        person, pairs = case.person, [(mine, theirs) for mine in case.keys for theirs in keys_of(player)]
        if any(are_alike(*pair) for pair in pairs):
            return True
        is_confirmed = (person.birth_year and player.birth_year) or (person.id and person.fide_id == player.fide_id > 0)
        shares_a_word = any(set(mine.split()) & set(theirs.split()) for mine, theirs in pairs)
        return shares_a_word and bool(is_confirmed or not len(self.state.games_of([player.number])))

    def _erased(self, case: Case) -> int | Doubt | None:
        """An erased player stays erased: their games go on to the nameless record."""
        if not self._recalled:
            return None
        identities = self.identities(case)
        by_id = [number for each in identities[: -len(case.keys) or None] for number in self._recalled.get(each, ())]
        by_name = [number for each in identities for number in self._recalled.get(each, ())]
        for number in by_name:
            if number in by_id or self._played_during(number, *case.roll.days):
                return number
        if not by_name or self.register.named(case.keys):
            return None
        if isinstance(case.person, Member) and not has_id(case.person):
            return by_name[0]
        return Doubt(f'"{case.person.name}" is the name of a player who was erased', [self.register.player(by_name[0])])

    def _played_during(self, number: int, first: Day, last: Day) -> bool:
        theirs = self.state.games_of([self.register.kept(number)])
        events = games.events_by(self.state.connection, "number", set(theirs["event"].tolist()))
        return any(event.first_day <= last and first <= event.last_day for event in events.values())

    def _has_other_id(self, person: Person, player: Player) -> bool:
        return _differ(person.fide_id, player.fide_id) or bool(person.id and has_own_id(player))

    def _is_someone_else(self, case: Case, player: Player) -> bool:
        """Whether the files leave no doubt of it."""
        person = case.person
        if isinstance(person, Member):
            if person.id and player.number < self._first_of_import and person.id.lstrip("0") == player.id.lstrip("0"):
                return False  # A spreadsheet has made 7 of 007.
            return self._has_other_id(person, player) or (has_id(person) and player.number >= self._first_of_import)
        if self._has_other_id(person, player) and _differ(person.birth_year, player.birth_year):
            return True
        return case.roll.are_distinct and player.number >= self.register.first_new and player.number in case.numbers

    def _by_name(self, case: Case) -> int | Doubt | None:
        person = case.person
        namesakes = [each for each in self.register.named(case.keys) if not self._is_someone_else(case, each)]
        if not namesakes:
            return self._unknown(case)
        fitting = [
            each
            for each in namesakes
            if not self._has_other_id(person, each) and not _differ(person.birth_year, each.birth_year)
        ]
        if not fitting:
            what = "id" if self._has_other_id(person, namesakes[0]) else "birth year"
            return Doubt(
                f'"{person.name}" is a known name, but with another {what}', namesakes, what == "id" and not person.id
            )
        same_year = person.birth_year and person.birth_year == fitting[0].birth_year
        is_taken = case.roll.are_distinct and fitting[0].number in case.numbers
        if len(fitting) > 1 or is_taken or (case.twin and not same_year):
            return Doubt(f'"{person.name}" is the name of more than one person', fitting)
        return self.register.adopt(fitting[0].number, person)

    def _unknown(self, case: Case) -> Doubt | None:
        person = case.person
        if not case.keys or (has_id(person) and len(case.roll.people) > _SMALL_LIST and isinstance(person, Member)):
            return None
        if (
            getattr(person, "may_be_id", False)
            and looks_like_id(person.name)
            and _shape(person.name) in self._id_shapes
        ):
            padded = players.players_by(
                self.state.connection, "id", [person.name.lstrip("0").zfill(size) for size in range(12)]
            )
            return Doubt(f'no player has the id "{person.name}"', list(padded.values()))
        alike = []
        for mark in (each for key in case.keys for each in self._index.alike(key)):
            number = mark if mark > 0 else self._cases[-mark].numbers[self._cases[-mark].position]
            player = self.register.player(number) if number else None
            if player and not player.erased_from and not self._is_ruled_out(case, player):
                alike.append(player)
        alike = list({self.register.kept(each.number): each for each in alike}.values())
        return Doubt(f'"{person.name}" is close to another name', alike) if alike else None

    def _is_ruled_out(self, case: Case, player: Player) -> bool:
        person, roll = case.person, case.roll
        if self._is_someone_else(case, player) or self._has_other_id(person, player):
            return True
        if _differ(person.birth_year, player.birth_year):
            return True
        if roll.are_distinct or roll.pairings is None:
            return player.number in case.numbers
        white, black = roll.pairings["white"], roll.pairings["black"]
        opponents = {*black[white == case.position].tolist(), *white[black == case.position].tolist()}
        return any(case.numbers[at] == player.number for at in opponents if at >= 0)

    @cached_property
    def _id_shapes(self) -> set[str]:
        return set(map(_shape, players.some_ids(self.state.connection)))

    @cached_property
    def _index(self) -> NameIndex:
        """The stored names that could be alike, and this import's own, marked by minus their position."""
        connection = self.state.connection
        unknown = [case for case in self._cases if not self.register.with_id(case.person.id or case.person.name)]
        stems = {stem(each) for case in unknown for key in case.keys for each in forms(key)}
        if all(case.person.fide_id for case in unknown):  # Then only a player with no FIDE id can be the same one.
            names = [(number, name) for number, *both in players.without_fide_id(connection) for name in both]
            return NameIndex(
                (each, number) for number, name in names for key in name_keys(name) for each in rotations(key)
            )
        filed = [row for each in stems for row in players.names_beginning(connection, each)]
        own = [(key, -at) for at, case in enumerate(self._cases) for key in case.keys]
        return NameIndex(filed + [(each, mark) for key, mark in own for each in rotations(key)])
