"""What the user has said of single names: that one is a certain player, or is new."""

from collections import defaultdict
from typing import NamedTuple

from ledger.messages import Note, Phrase, Problem
from ledger.names import name_key
from ledger.options import ImportOptions
from ledger.services.identity.judging.candidates import is_stand_in
from ledger.services.identity.judging.doubts import Finding
from ledger.services.identity.judging.findings import Findings
from ledger.services.identity.lookup import Person
from ledger.services.identity.names.spellings import facts_of, fit_of, spelling_of
from ledger.services.identity.people import called
from ledger.store.people.players import Player


class Instruction(NamedTuple):
    text: str  # NAME, or NAME@LINE.
    who: str  # An id or a name; "" for a new player.

    @property
    def line(self) -> int:
        name, _, line = self.text.rpartition("@")
        return int(line) if name and line.isdecimal() and len(line) < 10 else 0

    @property
    def name(self) -> str:
        return self.text.rpartition("@")[0] if self.line else self.text


def _key(name: str) -> str:
    return name_key(name) or name


class Instructions:
    def __init__(self, options: ImportOptions) -> None:
        said = dict.fromkeys(options.new, "") | dict(options.match)
        self._all = [Instruction(text, who) for text, who in said.items()]
        self._keys = {_key(instruction.name) for instruction in self._all}
        self._keys_in_files: set[str] = set()
        self._by_key: dict[str, list[Finding]] = defaultdict(list)
        self.of: dict[Finding, Instruction] = {}
        self.problems: list[Problem] = []

    def __bool__(self) -> bool:
        return bool(self._all)

    def may_name(self, person: Person) -> bool:
        return _key(called(person)) in self._keys

    def attach(self, findings: Findings) -> None:
        """Works out whom each instruction is about. One for a line goes before one for the name."""
        if not self._all:
            return
        self._keys_in_files = {_key(description.name) for description in findings.descriptions}
        for finding in findings.all:
            self._by_key[_key(finding.description.name)].append(finding)
        for instruction in sorted(self._all, key=lambda instruction: instruction.line):
            if instruction.line:
                self._attach_to_line(instruction)
                continue
            for finding in self.called(instruction.name):
                self.of[_first_mention(finding, findings)] = instruction

    def called(self, name: str) -> list[Finding]:
        """Of the people with these words for a name, those whose spelling is nearest."""
        with_words = self._by_key.get(_key(name), [])
        knows = facts_of(spelling_of(name)).__contains__
        fits = [fit_of(finding.description.spelling, knows) for finding in with_words]
        return [finding for finding, fit in zip(with_words, fits, strict=True) if fit == min(fits)]

    def _attach_to_line(self, instruction: Instruction) -> None:
        with_words = self._by_key.get(_key(instruction.name), [])
        on_line = [
            finding
            for finding in with_words
            if any(appearance.line == instruction.line for appearance in finding.description.appearances)
        ]
        self.of |= dict.fromkeys(on_line, instruction)
        if with_words and not on_line:
            phrase = Phrase(
                '"{name}" names no line that can be answered alone. In a sheet of games a name is one player: '
                "put each namesake's id in place of the name",
                name=instruction.text,
            )
            self.problems.append(Problem("no-such-line", phrase))

    def unused(self) -> list[Note]:
        names = [instruction.text for instruction in self._all if _key(instruction.name) not in self._keys_in_files]
        phrase = Phrase('"{name}" is said to be a certain player or a new one, but is in none of the files')
        return [Note("unused-name", phrase.filled(name=name)) for name in names]


def _first_mention(finding: Finding, findings: Findings) -> Finding:
    """What is said of one spelling of a newcomer holds for their other spellings."""
    if isinstance(finding.conclusion, Player) and is_stand_in(finding.conclusion.number):
        return findings.of_stand_in[finding.conclusion.number]
    return finding
