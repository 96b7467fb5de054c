"""Which player each name in a file is. A doubt is a question, never a guess."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from ledger.errors import LedgerError, Problem
from ledger.messages import Phrase, Verbatim
from ledger.names import name_key, name_keys
from ledger.options import ImportOptions
from ledger.questions import Choice, Question, Questions
from ledger.records import Member
from ledger.services.identity.find import find_player
from ledger.services.identity.lookup import Person, Register, keys_of
from ledger.services.identity.people import Case, Roll, called, has_id, marks_of
from ledger.services.identity.rules import Doubt, Judge
from ledger.services.state import LedgerState
from ledger.store import players

_NEW = ""  # As an answer.


class Identifier:
    def __init__(
        self, state: LedgerState, answers: ImportOptions, questions: Questions, first_of_import: int = 0
    ) -> None:
        self.state, self.register = state, Register(state)
        self.questions = questions
        self.problems: list[Problem] = []
        self.answered: set[str] = set()
        self._first_of_import = first_of_import or self.register.first_new
        self._all_new = answers.all_new
        self._named = dict.fromkeys(answers.new, _NEW) | dict(answers.match)
        self._answers = {self.handle_key(name): who for name, who in self._named.items()}
        self._recalled: dict[str, list[int]] = {}
        self._remarks: list[str] = []
        self._learnt: list[tuple[str, int]] = []
        self._decided: dict[tuple[str, int], tuple[int, bool]] = {}
        self._cases: list[Case] = []
        self._judge = Judge(self.register, self._cases, self._recalled, self._first_of_import)

    @staticmethod
    def handle_key(handle: str) -> str:
        name, _, line = handle.rpartition("@")
        return f"{name_key(name) or name}@{line}" if name and line.isdecimal() else name_key(handle) or handle

    def identify(self, rolls: Sequence[Roll]) -> list[list[int]]:
        found = self._at_a_glance(rolls)
        rest = [(roll, numbers) for roll, numbers in zip(rolls, found, strict=True) if 0 in numbers]
        self.register.load_ids([roll.people[at] for roll, numbers in rest for at in _blanks(numbers)])
        for roll, numbers in rest:
            self._by_id(roll, numbers)
            self._add_strangers(roll, numbers)
            self._cases += self._open_cases(roll, numbers)
        self.register.load_names(key for case in self._cases for key in case.keys)
        if self._cases and players.has_recognitions(self.state.connection):
            hashes = {each for case in self._cases for each in (*self._hashes(case), *self._judge.identities(case))}
            for each, number in players.recognised(self.state.connection, hashes):
                self._recalled.setdefault(each, []).append(number)
        # Those with ids go first, and those matched by the user last, as their player may be new too.
        for case in sorted(self._cases, key=lambda case: (bool(self._answer(case.person)), not has_id(case.person))):
            case.numbers[case.position] = self._resolve(case)
        self._refuse_unused_lines()
        return found

    def _refuse_unused_lines(self) -> None:
        for name in self._named:
            key, is_line, _ = self.handle_key(name).partition("@")
            if is_line and self.handle_key(name) not in self.answered and key in self._spellings:
                text = f'"{name}" names no line that can be answered alone. In a sheet of games a name is one player'
                self.problems.append(Problem(f"{text}: put each namesake's id in place of the name"))

    def remarks(self) -> list[Problem]:
        unused = [name for name in self._named if self.handle_key(name) not in self.answered]
        texts = [f'"{name}" is given with --match or --new, but is in none of the files' for name in unused]
        return list(map(Problem, dict.fromkeys([*texts, *self._remarks])))

    def save(self) -> None:
        self.register.save()
        if self._learnt:
            players.remember(self.state.connection, dict(self._learnt).items())

    def _at_a_glance(self, rolls: Sequence[Roll]) -> list[list[int]]:
        """Most of a large import: a report's FIDE id, name and year, all as stored. 0 for the rest."""
        entrants = [each for roll in rolls if roll.pairings is not None for each in roll.people]
        fide_ids = [] if self._answers else sorted({each.fide_id for each in entrants if not each.id} - {0})
        if not fide_ids:
            return [[0] * len(roll.people) for roll in rolls]
        number_of = players.numbers_by_identity(self.state.connection, fide_ids).get
        return [
            [0 if each.id else number_of((each.fide_id, each.name, each.birth_year), 0) for each in roll.people]
            for roll in rolls
        ]

    def _by_id(self, roll: Roll, numbers: list[int]) -> None:
        """A known id beside the same name, with nothing to contradict it."""
        by_id, by_fide_id = self.register.by_id, self.register.by_fide_id
        for at in _blanks(numbers):
            person = roll.people[at]
            player = by_id.get(person.id) if person.id else by_fide_id.get(person.fide_id)
            agrees = (
                player
                and player.name == person.name
                and person.birth_year in (0, player.birth_year)
                and person.fide_id in (0, player.fide_id)
                and not (self._answers and self._answer(person) is not None)
            )
            numbers[at] = player.number if player and agrees else 0

    def _add_strangers(self, roll: Roll, numbers: list[int]) -> None:
        """Most of a long member list: a new id, where no earlier player could be the same person without it."""
        connection, register = self.state.connection, self.register
        if roll.pairings is not None or self._answers or players.has_recognitions(connection):
            return
        if players.lacks_fide_id(connection, self._first_of_import):
            return
        for at in _blanks(numbers):
            person = roll.people[at]
            is_told_apart = person.fide_id or (person.id and self._first_of_import == 1)
            if is_told_apart and person.fide_id not in register.by_fide_id and not register.with_id(person.id):
                numbers[at] = register.add(person, keys_of(person)).number

    def _open_cases(self, roll: Roll, numbers: list[int]) -> list[Case]:
        people = [(at, person, keys_of(person)) for at, person in enumerate(roll.people) if not numbers[at]]
        namesakes = Counter(keys[0] for _, _, keys in people if keys and roll.are_distinct)
        seen: Counter[str] = Counter()
        cases = []
        for at, person, keys in people:
            key = keys[0] if keys else person.name
            identity, has_twin = f"{key}|{person.id}|{person.fide_id}|{person.birth_year}", namesakes[key] > 1
            if has_twin and not has_id(person):  # Rows get sorted, so their order is the last thing to go by.
                identity += f"|{marks_of(person)}"
            seen[identity] += 1
            cases.append(Case(roll, numbers, at, person, keys, identity, seen[identity] * has_twin))
        return cases

    def _hashes(self, case: Case) -> tuple[str, str]:
        """For an answer that holds in this event only, and for one that holds anywhere."""
        return self.state.hashed(f"{case.roll.scope}|{case.identity}|{case.twin}"), self.state.hashed(case.identity)

    def _answer(self, person: Person) -> str | None:
        key = self.handle_key(called(person)) if self._answers else ""
        for handle in (f"{key}@{person.line}", key):
            if handle in self._answers:
                self.answered.add(handle)
                return self._answers[handle]
        return None

    def _resolve(self, case: Case) -> int:
        answer = self._answer(case.person)
        here, anywhere = (self._recalled.get(each) for each in self._hashes(case)) if self._recalled else (None, None)
        if here and not answer:
            if not case.roll.are_distinct and len(self.register.named(case.keys)) > 1:
                taken = self.register.player(here[0]).label
                self._remarks.append(
                    f'Several players are called "{called(case.person)}": taken as {taken}, as answered before'
                )
            return here[0]
        if (case.identity, case.twin) not in self._decided:
            verdict = anywhere[0] if anywhere and answer is None else self._judge.verdict(case)
            is_answer = answer is not None or isinstance(verdict, Doubt)
            if answer == _NEW and isinstance(verdict, int) and not isinstance(case.person, Member):
                self._remarks.append(f"--new made a second player beside {self.register.player(verdict).label}")
            if answer:
                verdict = self._matched(case, answer)
            elif isinstance(verdict, Doubt) and answer is None and not self._all_new:
                verdict = self._ask(case, verdict)
            if answer == _NEW or not isinstance(verdict, int):
                verdict = self.register.add(case.person, case.keys).number
            self._decided[case.identity, case.twin] = verdict, is_answer
        number, is_answer = self._decided[case.identity, case.twin]
        if is_answer or (case.twin and not has_id(case.person)):
            self._learnt.append((self._hashes(case)[0], number))
            # A bare name that several players share is asked about again in the next event.
            if has_id(case.person) or (case.person.birth_year and not case.twin):
                self._learnt.append((self._hashes(case)[1], number))
        return number

    def _matched(self, case: Case, who: str) -> int | None:
        register = self.register
        new = [each for each in register.named(name_keys(who)) if each.number >= register.first_new]
        try:
            player = register.with_id(who) or (new[0] if len(new) == 1 else find_player(self.state, who))
        except LedgerError as error:
            self.problems.append(Problem(f'--match "{called(case.person)}={who}": {error}'))
            return None
        if not register.named(case.keys) and not player.erased_from:
            register.add_alias(player.number, case.keys)
        return self.register.adopt(player.number, case.person)

    def _ask(self, case: Case, doubt: Doubt) -> int | None:
        choices = [Choice(f"p{each.number}", Verbatim(each.label)) for each in doubt.candidates[:8]]
        choices.append(Choice("new", Phrase("A new player")))
        about = case.identity, case.twin
        question = Question("who", about, Verbatim(doubt.text), choices, (), case.roll.file, case.person.line)
        answer = self.questions.ask(question)
        return int(answer[1:]) if answer.startswith("p") else None

    @cached_property
    def _spellings(self) -> dict[str, set[tuple[str, int]]]:
        found: dict[str, set[tuple[str, int]]] = {}
        for case in self._cases:
            found.setdefault(case.identity.partition("|")[0], set()).add((case.identity, case.twin))
        return found


def _blanks(numbers: list[int]) -> list[int]:
    return [at for at, number in enumerate(numbers) if not number]
