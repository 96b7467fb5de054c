"""Which player each person in a file is. A doubt is a question, never a guess.

Ids settle most people (by_id). The rest each get a conclusion from the files and the ledger alone (findings, rules).
Only then do the user's answers count (decisions), so that answering one question changes no other.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ledger.messages import Note, Problem
from ledger.options import ImportOptions
from ledger.questions import Questions
from ledger.services.identity import by_id
from ledger.services.identity.asking import BY_NAME, EACH, Doubted, Wording
from ledger.services.identity.decisions import MOST_ASKED_SINGLY, Decisions
from ledger.services.identity.instructions import Instructions
from ledger.services.identity.judging.doubts import Doubt
from ledger.services.identity.judging.findings import Findings
from ledger.services.identity.lookup import Register
from ledger.services.identity.people import Lineup, Roll, needed_positions
from ledger.services.identity.traces import Trace
from ledger.services.state import LedgerState


class Identifier:
    def __init__(
        self,
        state: LedgerState,
        options: ImportOptions,
        questions: Questions,
        first_of_import: int = 0,
        adds_namesakes: bool = False,
    ) -> None:
        """A long member list comes in batches: `first_of_import` is the first number that any of them could add.

        With `adds_namesakes`, a name that is said to be new is so, whoever else has it.
        """
        self.register = Register(state)
        self.problems: list[Problem] = []
        self._questions = questions
        self._all_new = options.all_new
        self._instructions = Instructions(options)
        self._first_of_import = first_of_import or self.register.first_new
        self._adds_namesakes = adds_namesakes

    def identify(self, rolls: Sequence[Roll]) -> list[list[int]]:
        """Each roll's players, by position; 0 for one who has no new pairing. It writes nothing."""
        if not self._instructions and not any(map(needed_positions, rolls)):
            return [[0] * len(roll.people) for roll in rolls]
        numbers = self._by_id(rolls)
        if any(0 in of_roll for of_roll in numbers):
            self._by_name(rolls, numbers)
        for roll, of_roll in zip(rolls, numbers, strict=True):
            needed = needed_positions(roll)
            if len(needed) < len(of_roll):
                of_roll[:] = [number if position in needed else 0 for position, number in enumerate(of_roll)]
        return numbers

    def remarks(self) -> list[Note]:
        return self._instructions.unused()

    def save(self) -> list[Trace]:
        return self.register.save()

    def _by_id(self, rolls: Sequence[Roll]) -> list[list[int]]:
        register = self.register
        numbers = by_id.by_fide_id(register, rolls)
        self._clear_those_named(rolls, numbers)
        unfinished = [(roll, of_roll) for roll, of_roll in zip(rolls, numbers, strict=True) if 0 in of_roll]
        register.load_ids([roll.people[at] for roll, of_roll in unfinished for at in by_id.blanks(of_roll)])
        for roll, of_roll in unfinished:
            by_id.fill_in_known(register, roll, of_roll)
            if roll.pairings is None and not self._instructions:
                by_id.add_new_members(register, roll, of_roll, self._first_of_import)
        self._clear_those_named(rolls, numbers)
        return numbers

    def _clear_those_named(self, rolls: Sequence[Roll], numbers: list[list[int]]) -> None:
        """What the user says of a name goes before its id."""
        if not self._instructions:
            return
        for roll, of_roll in zip(rolls, numbers, strict=True):
            for position, person in enumerate(roll.people):
                if of_roll[position] and self._instructions.may_name(person):
                    of_roll[position] = 0

    def _by_name(self, rolls: Sequence[Roll], numbers: list[list[int]]) -> None:
        """Fills in the rest of the numbers."""
        questions = self._questions
        findings, results = self._find(rolls, numbers)
        answers = self._ask_about_fide_ids(findings)
        if BY_NAME in answers.values():
            rolls = [_without_fide_ids(roll) if answers.get(roll.file) == BY_NAME else roll for roll in rolls]
            findings, results = self._find(rolls, numbers)
        if "" in answers.values():
            questions = Questions()  # The other questions depend on that answer, so they wait.

        self._instructions.attach(findings)
        decisions = Decisions(findings, self._instructions, questions, self._all_new, self._adds_namesakes)
        # An id goes to the first new player who has it, and the ledger makes up one for each of the rest.
        for finding in sorted(findings.all, key=lambda finding: not finding.description.has_id):
            number = decisions.number_of(finding)
            for appearance in finding.description.appearances:
                results[appearance.lineup][appearance.position] = number
        self.problems += self._instructions.problems + decisions.problems

    def _find(self, rolls: Sequence[Roll], numbers: list[list[int]]) -> tuple[Findings, dict[Lineup, list[int]]]:
        """With the list of numbers to fill in for each lineup."""
        pairs = list(zip(rolls, numbers, strict=True))
        files = {
            roll.file for roll, of_roll in pairs if 0 in of_roll and (needed_positions(roll) or self._instructions)
        }
        events = {roll.event for roll in rolls if roll.file in files} - {0}  # Their games are evidence.
        results = {
            Lineup(roll, of_roll): of_roll for roll, of_roll in pairs if roll.file in files or roll.event in events
        }
        return Findings(self.register, list(results), self._first_of_import), results

    def _ask_about_fide_ids(self, findings: Findings) -> dict[str, str]:
        """The answer for each file in which most of the FIDE ids that can be checked are wrong."""
        doubts: dict[str, list[Doubted]] = defaultdict(list)
        for finding in findings.all:
            doubt = finding.conclusion
            if isinstance(doubt, Doubt) and doubt.is_about_fide_id and not finding.description.is_member:
                doubts[finding.description.roll.file].append((finding, doubt))
        answers = {}
        for file, doubted in doubts.items():
            if len(doubted) > MOST_ASKED_SINGLY and len(doubted) > findings.confirmed_fide_ids(file):
                question = Wording(findings).about_fide_ids(file, doubted)
                answers[file] = self._questions.ask(question, EACH if self._all_new else "", remember=not self._all_new)
        return answers


def _without_fide_ids(roll: Roll) -> Roll:
    return replace(roll, people=[person._replace(fide_id=0) for person in roll.people])
