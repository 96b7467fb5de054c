"""From verdicts and the user's answers to players: asks what is open, and adds and teaches the register."""

from collections import Counter, defaultdict

from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem
from ledger.questions import Questions
from ledger.services.identity import asking
from ledger.services.identity.asking import EACH, NEW, SAME, Doubted, Wording
from ledger.services.identity.find import find_player
from ledger.services.identity.instructions import Instruction, Instructions
from ledger.services.identity.judging.candidates import is_stand_in
from ledger.services.identity.judging.doubts import Cause, Doubt, Finding
from ledger.services.identity.judging.findings import Findings
from ledger.services.identity.lookup import keys_of
from ledger.services.identity.names.spellings import Fit, facts_of
from ledger.services.identity.people import Description
from ledger.store.people.players import Player

MOST_ASKED_SINGLY = 5  # More doubts with one cause are one question.


class Decisions:
    def __init__(
        self, findings: Findings, instructions: Instructions, questions: Questions, all_new: bool, adds_namesakes: bool
    ) -> None:
        self.problems: list[Problem] = []
        self._findings = findings
        self._register = findings.register
        self._instructions = instructions
        self._questions = questions
        self._all_new = all_new
        self._adds_namesakes = adds_namesakes
        self._wording = Wording(findings)
        self._numbers: dict[Finding, int] = {}
        self._deciding: set[Finding] = set()
        self._added: dict[object, int] = {}
        self._joint_answers: dict[Finding, str] = {}
        self._ask_together()

    def number_of(self, finding: Finding) -> int:
        """While a question is open, its person counts as new."""
        if finding not in self._numbers:
            self._deciding.add(finding)
            self._numbers[finding] = self._decide(finding)
            self._deciding.remove(finding)
        return self._numbers[finding]

    def _ask_together(self) -> None:
        groups: dict[tuple[Cause, bool], list[Doubted]] = defaultdict(list)
        for finding in self._findings.all:
            doubt = finding.conclusion
            if isinstance(doubt, Doubt) and asking.can_be_asked_together(doubt.cause):
                groups[doubt.cause, asking.is_among_newcomers(doubt)].append((finding, doubt))
        for group in groups.values():
            unanswered = [(finding, doubt) for finding, doubt in group if finding not in self._instructions.of]
            if len(group) > MOST_ASKED_SINGLY and unanswered:
                question = self._wording.about_many(group, unanswered)
                answer = self._questions.ask(question, otherwise=EACH if self._all_new or len(unanswered) == 1 else "")
                self._joint_answers |= {finding: answer for finding, _ in unanswered}
                if answer == SAME:
                    self._joint_answers |= dict.fromkeys(_without_one_plain_candidate(unanswered), EACH)

    def _decide(self, finding: Finding) -> int:
        instruction = self._instructions.of.get(finding)
        conclusion = finding.conclusion
        if instruction and instruction.who:
            return self._answered(finding, self._matched(instruction))
        if instruction and conclusion:
            return self._said_to_be_new(finding, conclusion)
        if isinstance(conclusion, Doubt):
            return self._settle(finding, conclusion)
        number = self._number(conclusion) if conclusion else self._add(finding.description)
        self._learn(finding, number)
        return number

    def _number(self, player: Player) -> int:
        if not is_stand_in(player.number):
            return player.number
        finding = self._findings.of_stand_in[player.number]
        if finding in self._deciding:  # Each of two is said to be the other.
            return self._add(finding.description)
        return self.number_of(finding)

    def _add(self, description: Description) -> int:
        """Somebody who is new in several events is added once."""
        roll = id(description.roll) if description.twin else None
        sameness = description.name, description.identity, description.twin, roll
        if sameness not in self._added:
            self._added[sameness] = self._register.add(description.person, description.keys).number
        return self._added[sameness]

    def _learn(self, finding: Finding, number: int) -> None:
        """From a person about whom there was no doubt."""
        description = finding.description
        if finding.is_remembered:
            return
        self._give_fide_id(description, number)
        if finding.tells_more:
            self._register.add_facts(number, facts_of(description.spelling))
        if not description.has_id and (description.twin or finding.has_namesakes):
            self._findings.memory.remember(description, number)

    def _give_fide_id(self, description: Description, number: int) -> None:
        if not description.is_member:  # A member list updates its players itself, and reports that.
            self._register.give_fide_id(number, description.person.fide_id)

    # Doubts.

    def _settle(self, finding: Finding, doubt: Doubt) -> int:
        doubt = doubt._replace(candidates=self._without_those_matched_to(finding, doubt.candidates))
        if not doubt.candidates and doubt.cause is not Cause.UNKNOWN_ID:
            return self._add(finding.description)
        if doubt.cause is Cause.SHARED_NAME and len(doubt.candidates) > 1:
            numbers = [self._number(player) for player in doubt.candidates]
            if len(set(map(self._register.kept, numbers))) == 1:  # Another answer has made them one.
                return numbers[0]

        joint_answer = self._joint_answers.get(finding, EACH)
        if joint_answer == SAME:
            return self._answered(finding, self._number(doubt.candidates[0]))
        if joint_answer == EACH:
            return self._ask(finding, doubt)
        return self._answered(finding, self._unless_new(finding.description, doubt.candidates))

    def _without_those_matched_to(self, finding: Finding, candidates: list[Player]) -> list[Player]:
        """A newcomer who is said to be this person leaves no doubt about them."""
        if not self._instructions:
            return candidates
        kept = []
        for player in candidates:
            instruction = None
            if is_stand_in(player.number):
                instruction = self._instructions.of.get(self._findings.of_stand_in[player.number])
            if not (instruction and instruction.who and finding in self._instructions.called(instruction.who)):
                kept.append(player)
        return kept

    def _ask(self, finding: Finding, doubt: Doubt) -> int:
        by_choice = {self._wording.choice_id(player): player for player in doubt.candidates}
        otherwise = ""
        if self._all_new:
            same = _with_same_name_and_fide_id(finding.description, doubt.candidates)
            otherwise = self._wording.choice_id(same) if same else NEW
        answer = self._questions.ask(self._wording.about_one(finding, doubt), otherwise)
        return self._answered(finding, self._number(by_choice[answer]) if answer in by_choice else None)

    def _unless_new(self, description: Description, candidates: list[Player]) -> int | None:
        """No blanket answer makes a second player with one name and FIDE id."""
        same = _with_same_name_and_fide_id(description, candidates)
        return self._number(same) if same else None

    # What the user says.

    def _said_to_be_new(self, finding: Finding, conclusion: Player | Doubt) -> int:
        description = finding.description
        if self._adds_namesakes:
            return self._answered(finding, None)
        if isinstance(conclusion, Doubt):
            return self._answered(finding, self._unless_new(description, conclusion.candidates))
        if is_stand_in(conclusion.number):  # Only an answer for one line gets here.
            return self._answered(finding, self._unless_new(description, [conclusion]))
        # The same answer, given for another file, may have added them meanwhile.
        was_added_so = self._findings.known.knows(conclusion.number)(_added_as_new(description))
        if was_added_so or finding.is_remembered or _with_same_name_and_fide_id(description, [conclusion]):
            self._learn(finding, conclusion.number)
            return conclusion.number
        return self._ask(finding, Doubt(Cause.SAID_TO_BE_NEW, [conclusion]))

    def _matched(self, instruction: Instruction) -> int | None:
        """The player may be new in this import too."""
        who = instruction.who
        if player := self._findings.known.with_id(who):
            return self._number(player)
        in_files = [finding for finding in self._instructions.called(who) if finding not in self._deciding]
        newcomers = [finding for finding in in_files if not isinstance(finding.conclusion, Player)]
        if len(newcomers) == 1 and not self._register.named(newcomers[0].description.keys):
            return self.number_of(newcomers[0])
        try:
            return find_player(self._register.state, who).number
        except LedgerError as error:
            for problem in error.problems:
                phrase = Phrase(
                    '"{name}" cannot be taken as "{who}": {why}', name=instruction.text, who=who, why=problem.phrase
                )
                self.problems.append(Problem(problem.code, phrase))
            return None

    def _answered(self, finding: Finding, number: int | None) -> int:
        """Acts on an answer, and remembers it. None is a new player."""
        description = finding.description
        if number is None:
            number = self._add(description)
            self._register.add_facts(number, [_added_as_new(description)])
        elif not self._register.player(number).erased_from:
            self._give_fide_id(description, number)
            if self._is_new_spelling(description, number):
                self._register.add_alias(number, description.person.name)
        self._findings.memory.remember(description, number)
        return number

    def _is_new_spelling(self, description: Description, number: int) -> bool:
        """It must not be the player's already, nor become an alias while it is somebody else's name."""
        kept = self._register.kept(number)
        for player, fit in self._findings.known.namesakes(description):
            if is_stand_in(player.number):
                continue
            is_theirs = self._register.kept(player.number) == kept
            if fit is Fit.EXACT or (not is_theirs and fit not in (Fit.TURNED, Fit.CONTRADICTS)):
                return False
        return True


def _without_one_plain_candidate(doubts: list[Doubted]) -> list[Finding]:
    """Those who have none or several, or the same one as somebody else."""
    claims = Counter(player.number for _, doubt in doubts for player in doubt.candidates)
    return [
        finding for finding, doubt in doubts if len(doubt.candidates) != 1 or claims[doubt.candidates[0].number] > 1
    ]


def _added_as_new(description: Description) -> str:
    """A fact about a player whom an answer added."""
    return f"new {description.spelling.key}"


def _with_same_name_and_fide_id(description: Description, candidates: list[Player]) -> Player | None:
    fide_id = description.person.fide_id
    for player in candidates:
        if fide_id and player.fide_id == fide_id and set(description.keys) & set(keys_of(player)):
            return player
    return None
