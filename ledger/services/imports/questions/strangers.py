"""A report that is mostly strangers, such as an open abroad in which one member played."""

from collections import Counter
from functools import cached_property

from ledger.messages import SEMICOLON, Phrase, Series
from ledger.questions import Choice, Question
from ledger.records import Entrant, Report
from ledger.services.event_names import event_hash
from ledger.services.identity.people import called
from ledger.services.imports.questions.files import FileQuestions
from ledger.services.state import LedgerState
from ledger.store.guests import home_federation

MEMBERS_ONLY = "members"
EVERYBODY = "all"

_FEWEST = 5  # Fewer strangers than this are a club night's visitors or newcomers, whom the receipt names.
_YOUNG_LISTS = 3
_NAMED = 5


class Strangers:
    """Those who are not members, and whom a report shows to have a federation or a rating elsewhere."""

    def __init__(self, state: LedgerState, asking: FileQuestions, first_new: int) -> None:
        self._state = state
        self._asking = asking
        self._first_new = first_new

    def ask(self, numbers: list[list[int]]) -> list[str]:
        """The answer for each report, from the players that were found for it. "" is an open question."""
        if self._asking.options.ratings or self._first_new == 1:
            return [EVERYBODY] * len(numbers)
        return [self._answer(report, found) for report, found in zip(self._asking.rows.reports, numbers, strict=True)]

    def _answer(self, report: Report, numbers: list[int]) -> str:
        if max(numbers, default=0) < self._first_new:
            return EVERYBODY  # Nobody is new, so there is nothing to decide.
        people = [(entrant, number) for entrant, number in zip(report.entrants, numbers, strict=True) if number]
        members = [entrant for entrant, number in people if number < self._first_new and number not in self._guests]
        questions = self._asking.questions
        question = self._question(report, len(people), members)
        # An answer holds for the report's later rounds, and where an answer about a name has tipped the count.
        if not questions.has_answer(question) and not self._are_mostly_from_elsewhere(people, members):
            return EVERYBODY
        return questions.ask(question, MEMBERS_ONLY if self._asking.options.members_only else "", remember=True)

    def _are_mostly_from_elsewhere(self, people: list[tuple[Entrant, int]], members: list[Entrant]) -> bool:
        """A young ledger is still meeting its own players, so there a rating says nothing."""
        if 2 * len(members) >= len(people):
            return False
        is_young = not self._state.opening and len(self._state.published) < _YOUNG_LISTS
        if is_young and not members and not any(number in self._guests for _, number in people):
            return False
        home = self._home or _commonest_federation(members)
        count = 0
        for entrant, number in people:
            is_foreign = bool(home) and entrant.federation not in ("", home)
            is_rated_elsewhere = bool(entrant.rating) and not is_young
            if number in self._guests or (number >= self._first_new and (is_foreign or is_rated_elsewhere)):
                count += 1
        return count >= _FEWEST and 2 * count > len(people)

    def _question(self, report: Report, size: int, members: list[Entrant]) -> Question:
        phrase = Phrase(
            "{event}: {strangers:,} of its {count:,} players are not members",
            event=report.name or report.file,
            strangers=size - len(members),
            count=size,
        )
        choices = [
            Choice(MEMBERS_ONLY, Phrase("Rate only the members. The others are guests, on the report's ratings")),
            Choice(EVERYBODY, Phrase("Rate everybody. The others become members, and can be listed")),
        ]
        rows = [Phrase("Members: {names}", names=Series(map(called, members), SEMICOLON, _NAMED))] if members else []
        about = event_hash(self._state, report.name), report.start
        return Question("mostly-strangers", about, phrase, choices, rows, report.file)

    @cached_property
    def _guests(self) -> set[int]:
        return self._state.guests()

    @cached_property
    def _home(self) -> str:
        return home_federation(self._state.connection)


def _commonest_federation(entrants: list[Entrant]) -> str:
    counts = Counter(entrant.federation for entrant in entrants if entrant.federation)
    return max(counts, key=counts.__getitem__, default="")
