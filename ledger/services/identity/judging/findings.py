"""A conclusion on each person of an import, from the rules and from what the ledger remembers."""

from collections.abc import Sequence

from ledger.services.identity.judging.candidates import Candidates, is_stand_in
from ledger.services.identity.judging.doubts import Cause, Conclusion, Doubt, Finding
from ledger.services.identity.judging.evidence import Evidence
from ledger.services.identity.judging.habits import habits_of
from ledger.services.identity.judging.memory import Memory
from ledger.services.identity.judging.rules import IdentityRules
from ledger.services.identity.lookup import Register
from ledger.services.identity.names.spellings import Fit, tells_more
from ledger.services.identity.people import Appearance, Description, Lineup, describe
from ledger.store.people import players
from ledger.store.people.players import Player


class Findings:
    """Changes nothing, and takes no answer into account."""

    def __init__(self, register: Register, lineups: Sequence[Lineup], first_of_import: int) -> None:
        self.descriptions = describe(lineups)
        register.load_names(key for description in self.descriptions for key in description.keys)
        self.register = register
        self._lineups = lineups
        self.memory = Memory(register, self.descriptions)
        self.known = Candidates(register, self.descriptions)
        self.of_stand_in: dict[int, Finding] = {}
        habits = habits_of(lineups, self.descriptions, self.known)
        self._rules = IdentityRules(self.known, self.descriptions, habits, first_of_import)

        by_description = {}
        for description in sorted(self.descriptions, key=self._turn):
            by_description[description] = self._judge(description)
        self.all = [finding for description in self.descriptions for finding in by_description[description]]
        Evidence(self.known, self.of_stand_in).weigh(lineups, self.all)

    def confirmed_fide_ids(self, file: str) -> int:
        """How many of a file's FIDE ids are those of the stored players whom it names."""
        claims = set()
        for lineup in self._lineups:
            if lineup.roll.file == file:
                for person, number in zip(lineup.roll.people, lineup.numbers, strict=True):
                    if person.fide_id and number > 0:
                        claims.add((number, person.fide_id))
        stored = players.players_by(self.register.state.connection, "number", {number for number, _ in claims})
        return sum(number in stored and stored[number].fide_id == fide_id for number, fide_id in claims)

    def _turn(self, description: Description) -> tuple[bool, ...]:
        """The surest come first, as each is evidence about the rest."""
        person = description.person
        register = self.register
        has_known_id = (
            register.with_id_in_cell(person) or register.with_id(person.id) or person.fide_id in register.by_fide_id
        )
        fits = [namesake.fit for namesake in self.known.namesakes(description)]
        is_recalled = self.memory.recalls(description)
        return (
            not (has_known_id or fits or is_recalled),
            is_recalled,  # Their opponents are needed.
            not (has_known_id or description.has_id),
            Fit.EXACT not in fits,
            not person.birth_year,
            not description.spelling.comma,
            not description.spelling.accents,
        )

    def _judge(self, description: Description) -> list[Finding]:
        needed = [appearance for appearance in description.appearances if appearance.is_needed]
        if not needed:
            self._place_as_evidence(description)
            return []
        conclusion = self._rules.conclusion(description)
        if self.memory.recalls(description) or (isinstance(conclusion, Player) and conclusion.erased_from):
            findings = self._with_memory(description, needed, conclusion)
        else:
            findings = _findings_for(description, conclusion)
        stand_in = 0
        for finding in findings:
            if isinstance(finding.conclusion, Player):
                self._take(finding, finding.conclusion)
            else:
                stand_in = stand_in or self.known.add_stand_in(description)
                self.of_stand_in.setdefault(stand_in, finding)
                finding.has_namesakes = self._rules.has_namesakes(description)
                _place(finding.description, stand_in)
        return findings

    def _place_as_evidence(self, description: Description) -> None:
        conclusion = self._rules.conclusion(description, looks_for_like_names=False)
        if isinstance(conclusion, Player):
            _place(description, conclusion.number)

    def _take(self, finding: Finding, player: Player) -> None:
        description = finding.description
        _place(description, player.number)
        if finding.is_remembered or player.erased_from:
            return
        self.known.note_details(player.number, description)
        is_by_name = is_stand_in(player.number) or not description.has_id
        if is_by_name and tells_more(description.spelling, self.known.knows(player.number)):
            self.known.note_spelling(player.number, description)
            finding.tells_more = True

    def _with_memory(self, description: Description, needed: list[Appearance], conclusion: Conclusion) -> list[Finding]:
        findings = []
        unaffected = []
        for appearance in needed:
            if finding := self._recall(description.limited_to([appearance]), conclusion):
                findings.append(finding)
            else:
                unaffected.append(appearance)
        if unaffected:
            findings += _findings_for(description.limited_to(unaffected), conclusion)
        return findings

    def _recall(self, description: Description, conclusion: Conclusion) -> Finding | None:
        """For one appearance. None if the memory adds nothing to the conclusion."""
        answered, is_settled = self.memory.answer(description, description.appearances[0])
        erased = self.memory.erased_with_id(description) + self.memory.erased_with_name(description)
        erased += [player for player in (answered, conclusion) if isinstance(player, Player) and player.erased_from]
        if not description.is_member:
            for player in erased:
                if all(self.memory.held_by(player, description.appearances[0])):
                    return Finding(description, player, is_remembered=True)
        if answered and is_settled:
            return Finding(description, answered, is_remembered=True)
        if erased and (finding := self._erased_or_not(description, erased, conclusion)):
            return finding
        if not answered or answered.erased_from:
            return None
        if isinstance(conclusion, Player) and self.register.are_one(conclusion, answered):
            return None
        candidates = self.register.once_each([answered, *_candidates(conclusion)])
        return Finding(description, Doubt(Cause.SHARED_NAME, candidates))

    def _erased_or_not(self, description: Description, erased: list[Player], conclusion: Conclusion) -> Finding | None:
        """An erased player's record takes no new games unasked, and a member list does not bring them back."""
        is_living = isinstance(conclusion, Player) and not conclusion.erased_from
        has_living_namesake = is_living or (isinstance(conclusion, Doubt) and conclusion.cause is Cause.SHARED_NAME)
        if description.is_member:
            if is_living:
                return None
            is_same_id = self.memory.erased_with_id(description) or isinstance(conclusion, Player)
            if is_same_id or not (description.has_id or has_living_namesake):
                return Finding(description, erased[0], is_remembered=True)
        holds_some = any(any(self.memory.held_by(player, description.appearances[0])) for player in erased)
        if has_living_namesake and not holds_some:
            return None
        return Finding(description, Doubt(Cause.ERASED, self.register.once_each([*erased, *_candidates(conclusion)])))


def _findings_for(description: Description, conclusion: Conclusion) -> list[Finding]:
    if isinstance(conclusion, Doubt) and conclusion.cause.is_for_one_roll:
        needed = [appearance for appearance in description.appearances if appearance.is_needed]
        return [Finding(description.limited_to([appearance]), conclusion) for appearance in needed]
    return [Finding(description, conclusion)]


def _place(description: Description, number: int) -> None:
    for appearance in description.appearances:
        appearance.lineup.place(appearance.position, number)


def _candidates(conclusion: Conclusion) -> list[Player]:
    if isinstance(conclusion, Doubt):
        return conclusion.candidates
    return [conclusion] if conclusion else []
