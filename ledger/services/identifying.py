"""Which player each name in a file is. A doubt is a question, never a guess."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ledger.dates import Day
from ledger.errors import LedgerError, Problem
from ledger.names import abbreviates, name_key, name_keys, rotations
from ledger.records import Array, Member
from ledger.services.books import Books
from ledger.services.finding import find_player, identity_hashes
from ledger.services.likeness import NameIndex, are_alike, stem
from ledger.services.questions import Answers, Candidate, Question
from ledger.services.register import Person, Register, has_own_id, keys_of, looks_like_id
from ledger.store import games, players
from ledger.store.players import Player

_NEW = ""  # As an answer.
_SMALL_LIST = 5000  # In a longer member list, a row with an id is not compared with similar names.


@dataclass(frozen=True)
class Roll:
    """The people of one event, or of a member list."""

    file: str
    people: Sequence[Person]
    are_distinct: bool  # Each has a row of their own, so no two are one person.
    scope: str = ""  # Recognises this roll when it is imported again.
    days: tuple[Day, Day] = (0, 0)
    pairings: Array | None = None


class Doubt(NamedTuple):
    text: str
    candidates: list[Player]


class _Case(NamedTuple):
    """A person who needs more than a look-up by id."""

    roll: Roll
    numbers: list[int]  # The roll's players so far.
    position: int
    person: Person
    keys: list[str]
    identity: str  # All that the file says of them.
    twin: int  # 1, 2 ... among the roll's people of the same name, or 0.


def _differ(one: int, other: int) -> bool:
    return bool(one and other and one != other)


def _shape(text: str) -> str:
    return re.sub(r"\d+", "0", text.upper())


class Identifier:
    def __init__(self, books: Books, answers: Answers, first_of_import: int = 0) -> None:
        self.books, self.register = books, Register(books)
        self.questions: list[Question] = []
        self.problems: list[Problem] = []
        self.answered: set[str] = set()
        self._first_of_import = first_of_import or self.register.first_new
        self._all_new = answers.all_new
        self._named = dict.fromkeys(answers.new, _NEW) | dict(answers.match)
        self._answers = {self.handle_key(name): who for name, who in self._named.items()}
        self._recalled: dict[str, list[int]] = {}
        self._learnt: list[tuple[str, int]] = []
        self._decided: dict[tuple[str, int], tuple[int, bool]] = {}
        self._cases: list[_Case] = []

    @staticmethod
    def handle_key(handle: str) -> str:
        name, _, line = handle.rpartition("@")
        return f"{name_key(name) or name}@{line}" if name and line.isdecimal() else name_key(handle) or handle

    def identify(self, rolls: Sequence[Roll]) -> list[list[int]]:
        self.register.load_ids([person for roll in rolls for person in roll.people])
        found = [self._by_id(roll) for roll in rolls]
        for roll, numbers in zip(rolls, found, strict=True):
            self._cases += self._open_cases(roll, numbers) if 0 in numbers else []
        self.register.load_names(key for case in self._cases for key in case.keys)
        if self._cases and players.has_recognitions(self.books.connection):
            hashes = {each for case in self._cases for each in (*self._hashes(case), *self._identities(case))}
            for each, number in players.recognised(self.books.connection, hashes):
                self._recalled.setdefault(each, []).append(number)
        # Those with ids go first, and those matched by the user last, as their player may be new too.
        for case in sorted(self._cases, key=lambda case: (bool(self._answer(case.person)), not _has_id(case.person))):
            case.numbers[case.position] = self._resolve(case)
        return found

    def unused_answers(self) -> list[Problem]:
        unused = [name for name in self._named if self.handle_key(name) not in self.answered]
        return [Problem(f'"{name}" is given with --match or --new, but is in none of the files') for name in unused]

    def save(self) -> None:
        self.register.save()
        if self._learnt:
            players.remember(self.books.connection, dict(self._learnt).items())

    def _by_id(self, roll: Roll) -> list[int]:
        """The usual case, kept lean: a known id beside the same name and year. 0 for the rest."""
        by_id, by_fide_id, numbers = self.register.by_id, self.register.by_fide_id, []
        for person in roll.people:
            player = by_id.get(person.id) if person.id else by_fide_id.get(person.fide_id)
            agrees = (
                player
                and player.name == person.name
                and person.birth_year in (0, player.birth_year)
                and person.fide_id in (0, player.fide_id)
                and not (self._answers and self._answer(person) is not None)
            )
            numbers.append(player.number if player and agrees else 0)
        return numbers

    def _open_cases(self, roll: Roll, numbers: list[int]) -> list[_Case]:
        people = [(at, person, keys_of(person)) for at, person in enumerate(roll.people) if not numbers[at]]
        namesakes = Counter(keys[0] for _, _, keys in people if keys and roll.are_distinct)
        seen: Counter[str] = Counter()
        cases = []
        for at, person, keys in people:
            key = keys[0] if keys else person.name
            seen[key] += 1
            identity = f"{key}|{person.id}|{person.fide_id}|{person.birth_year}"
            cases.append(_Case(roll, numbers, at, person, keys, identity, seen[key] if namesakes[key] > 1 else 0))
        return cases

    def _hashes(self, case: _Case) -> tuple[str, str]:
        """For an answer that holds in this event only, and for one that holds anywhere."""
        return self.books.hashed(f"{case.roll.scope}|{case.identity}|{case.twin}"), self.books.hashed(case.identity)

    def _identities(self, case: _Case) -> list[str]:
        person = case.person
        own_id = person.name if getattr(person, "may_be_id", False) else person.id
        return identity_hashes(self.books, own_id, person.fide_id, case.keys)

    def _answer(self, person: Person) -> str | None:
        key = self.handle_key(_called(person)) if self._answers else ""
        for handle in (f"{key}@{person.line}", key):
            if handle in self._answers:
                self.answered.add(handle)
                return self._answers[handle]
        return None

    def _resolve(self, case: _Case) -> int:
        answer = self._answer(case.person)
        here, anywhere = (self._recalled.get(each) for each in self._hashes(case)) if self._recalled else (None, None)
        if here and not answer:
            return here[0]
        if (case.identity, case.twin) not in self._decided:
            verdict = anywhere[0] if anywhere and answer is None else self._judge(case)
            is_answer = answer is not None or isinstance(verdict, Doubt)
            if answer:
                verdict = self._matched(case, answer)
            elif isinstance(verdict, Doubt) and answer is None and not self._all_new:
                self._ask(case, verdict)
            if answer == _NEW or not isinstance(verdict, int):
                verdict = self.register.add(case.person, case.keys).number
            self._decided[case.identity, case.twin] = verdict, is_answer
        number, is_answer = self._decided[case.identity, case.twin]
        if is_answer or (case.twin and not _has_id(case.person)):
            self._learnt.append((self._hashes(case)[0], number))
            # A bare name that several players share is asked about again in the next event.
            if _has_id(case.person) or (case.person.birth_year and not case.twin):
                self._learnt.append((self._hashes(case)[1], number))
        return number

    def _matched(self, case: _Case, who: str) -> int | None:
        register = self.register
        new = [each for each in register.named(name_keys(who)) if each.number >= register.first_new]
        try:
            player = register.with_id(who) or (new[0] if len(new) == 1 else find_player(self.books, who))
        except LedgerError as error:
            self.problems.append(Problem(f'--match "{_called(case.person)}={who}": {error}'))
            return None
        if not register.named(case.keys) and not player.erased_from:
            register.add_alias(player.number, case.keys)
        return self._adopt(player.number, case.person)

    def _adopt(self, number: int, person: Person) -> int:
        """A player who had no FIDE id takes the one that the file gives."""
        if person.fide_id and person.fide_id not in self.register.by_fide_id:
            player = self.register.player(number)
            if not player.fide_id and not player.erased_from:
                self.register.update(player._replace(fide_id=person.fide_id))
        return number

    def _ask(self, case: _Case, doubt: Doubt) -> None:
        person = case.person
        handle = _called(person) + f"@{person.line}" * (len(self._spellings[case.identity.partition("|")[0]]) > 1)
        candidates = [self._candidate(each) for each in doubt.candidates[:8]]
        self.questions.append(Question(handle, doubt.text, candidates, case.roll.file, person.line))

    @cached_property
    def _spellings(self) -> dict[str, set[tuple[str, int]]]:
        found: dict[str, set[tuple[str, int]]] = {}
        for case in self._cases:
            found.setdefault(case.identity.partition("|")[0], set()).add((case.identity, case.twin))
        return found

    def _candidate(self, player: Player) -> Candidate:
        if player.number >= self.register.first_new:
            return Candidate(
                player.id if has_own_id(player) else player.name, f"{player.name}, who is new in this import"
            )
        player = self.register.player(self.register.kept(player.number))
        details = (
            player.id,
            player.native_name,
            player.club,
            player.federation,
            player.fide_id and f"FIDE {player.fide_id}",
        )
        return Candidate(player.id, f"{player.name} ({', '.join(str(each) for each in details if each)})")

    def _judge(self, case: _Case) -> int | Doubt | None:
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

    def _cross_check(self, case: _Case, player: Player) -> int | Doubt:
        """Two swapped digits must not rate a stranger."""
        person, stored = case.person, keys_of(player)
        namesakes = self.register.named(case.keys)
        fits = (
            not case.keys
            or not stored
            or player.name == player.id
            or self.register.kept(player.number) in {self.register.kept(each.number) for each in namesakes}
            or any(abbreviates(mine, theirs) for mine in case.keys for theirs in stored)
        )
        other_year = _differ(person.birth_year, player.birth_year)
        if isinstance(person, Member) and player.number < self._first_of_import:
            # A member list may correct the year or a part of the name, but not both at once.
            pairs = [(mine, theirs) for mine in case.keys for theirs in stored]
            renamed = any(are_alike(*pair) or set(pair[0].split()) & set(pair[1].split()) for pair in pairs)
            if fits or (renamed and not other_year and not namesakes):
                return player.number
        elif fits and not other_year and not _differ(person.fide_id, player.fide_id):
            return self._adopt(player.number, person)
        what = "name" if not fits else "birth year" if other_year else "FIDE id"
        given = f"id {person.id}" if person.id else f"FIDE id {person.fide_id}"
        text = f'"{person.name}" has the {given}, which belongs to {player.label}, whose {what} is different'
        return Doubt(text, [player, *(each for each in namesakes if each.number != player.number)])

    def _erased(self, case: _Case) -> int | Doubt | None:
        """An erased player stays erased: their games go on to the nameless record."""
        if not self._recalled:
            return None
        identities = self._identities(case)
        by_id = [number for each in identities[: -len(case.keys) or None] for number in self._recalled.get(each, ())]
        by_name = [number for each in identities for number in self._recalled.get(each, ())]
        for number in by_name:
            if number in by_id or self._played_during(number, *case.roll.days):
                return number
        if not by_name or self.register.named(case.keys):
            return None
        if isinstance(case.person, Member) and not _has_id(case.person):
            return by_name[0]
        return Doubt(f'"{case.person.name}" is the name of a player who was erased', [self.register.player(by_name[0])])

    def _played_during(self, number: int, first: Day, last: Day) -> bool:
        theirs = self.books.games_of([self.register.kept(number)])
        events = games.events_by(self.books.connection, "number", set(theirs["event"].tolist()))
        return any(event.first_day <= last and first <= event.last_day for event in events.values())

    def _has_other_id(self, person: Person, player: Player) -> bool:
        return _differ(person.fide_id, player.fide_id) or bool(person.id and has_own_id(player))

    def _is_someone_else(self, case: _Case, player: Player) -> bool:
        """Whether the files leave no doubt of it."""
        person = case.person
        if isinstance(person, Member):
            return self._has_other_id(person, player) or (_has_id(person) and player.number >= self._first_of_import)
        if self._has_other_id(person, player) and _differ(person.birth_year, player.birth_year):
            return True
        return case.roll.are_distinct and player.number >= self.register.first_new and player.number in case.numbers

    def _by_name(self, case: _Case) -> int | Doubt | None:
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
            return Doubt(f'"{person.name}" is a known name, but with another {what}', namesakes)
        same_year = person.birth_year and person.birth_year == fitting[0].birth_year
        is_taken = case.roll.are_distinct and fitting[0].number in case.numbers
        if len(fitting) > 1 or is_taken or (case.twin and not same_year):
            return Doubt(f'"{person.name}" is the name of more than one person', fitting)
        return self._adopt(fitting[0].number, person)

    def _unknown(self, case: _Case) -> Doubt | None:
        person = case.person
        if not case.keys or (_has_id(person) and len(case.roll.people) > _SMALL_LIST and isinstance(person, Member)):
            return None
        if (
            getattr(person, "may_be_id", False)
            and looks_like_id(person.name)
            and _shape(person.name) in self._id_shapes
        ):
            padded = players.players_by(self.books.connection, "id", [person.name.zfill(size) for size in range(12)])
            return Doubt(f'no player has the id "{person.name}"', list(padded.values()))
        alike = []
        for mark in (each for key in case.keys for each in self._index.alike(key)):
            number = mark if mark > 0 else self._cases[-mark].numbers[self._cases[-mark].position]
            player = self.register.player(number) if number else None
            if player and not player.erased_from and not self._is_ruled_out(case, player):
                alike.append(player)
        alike = list({self.register.kept(each.number): each for each in alike}.values())
        return Doubt(f'"{person.name}" is close to another name', alike) if alike else None

    def _is_ruled_out(self, case: _Case, player: Player) -> bool:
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
        return set(map(_shape, players.some_ids(self.books.connection)))

    @cached_property
    def _index(self) -> NameIndex:
        """The stored names that could be alike, and this import's own, marked by minus their position."""
        connection = self.books.connection
        unknown = [case for case in self._cases if not self.register.with_id(case.person.id or case.person.name)]
        stems = {stem(each) for case in unknown for key in case.keys for each in rotations(key)}
        if all(case.person.fide_id for case in unknown):  # Then only a player with no FIDE id can be the same one.
            names = [(number, name) for number, *both in players.without_fide_id(connection) for name in both]
            return NameIndex(
                (each, number) for number, name in names for key in name_keys(name) for each in rotations(key)
            )
        filed = [row for each in stems for row in players.names_beginning(connection, each)]
        own = [(key, -at) for at, case in enumerate(self._cases) for key in case.keys]
        return NameIndex(filed + [(each, mark) for key, mark in own for each in rotations(key)])


def _has_id(person: Person) -> bool:
    return bool(person.id or person.fide_id)


def _called(person: Person) -> str:
    return person.name or person.id or str(person.fide_id)
