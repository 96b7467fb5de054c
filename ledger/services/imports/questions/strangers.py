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
from ledger.store.people.guests import home_federation

MEMBERS_ONLY = "members"
EVERYBODY = "all"

_FEWEST = 5  # Fewer strangers than this are a club night's visitors or newcomers, whom the receipt names.
_YOUNG_LISTS = 3


class Strangers:
    """Asks only where the answer is not plain: a ledger's own beginners are strangers too."""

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
        if not questions.has_answer(question) and not self._is_elsewhere(report, people, members):
            return EVERYBODY
        return questions.ask(question, MEMBERS_ONLY if self._asking.options.members_only else "", remember=True)

    def _is_elsewhere(self, report: Report, people: list[tuple[Entrant, int]], members: list[Entrant]) -> bool:
        """Whether the report is mostly strangers, and enough of them plainly belong somewhere else."""
        if 2 * len(members) >= len(people):
            return False
        guests = sum(number in self._guests for _, number in people)
        newcomers = [entrant for entrant, number in people if number >= self._first_new]
        home = self._home or _commonest_federation(members)
        if self._is_young:
            # It is still meeting its own players, so only a member among a field of foreigners says anything.
            count = guests + sum(_is_foreign(entrant, report, home) for entrant in newcomers)
            return bool(members or guests) and count >= _FEWEST and 2 * count > len(people)
        count = guests + sum(_is_foreign(entrant, report, home) or _is_known(entrant, home) for entrant in newcomers)
        return count >= _FEWEST and 4 * count > len(people)  # Much of an open's field may be unrated.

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
        rows = [Phrase("Members: {names}", names=Series(map(called, members), SEMICOLON, most=10))] if members else []
        about = event_hash(self._state, report.name), report.start
        return Question("mostly-strangers", about, phrase, choices, rows, report.file)

    @property
    def _is_young(self) -> bool:
        return not self._state.opening and len(self._state.published) < _YOUNG_LISTS

    @cached_property
    def _guests(self) -> set[int]:
        return self._state.guests()

    @cached_property
    def _home(self) -> str:
        return home_federation(self._state.connection)


def _is_foreign(entrant: Entrant, report: Report, home: str) -> bool:
    return bool(home) and (entrant.federation or report.federation) not in ("", home)


def _is_known(entrant: Entrant, home: str) -> bool:
    """To another rating list. A beginner at home is given a FIDE id before their first event."""
    is_at_home = bool(home) and entrant.federation == home
    return bool(entrant.rating or (entrant.fide_id and not is_at_home))


def _commonest_federation(entrants: list[Entrant]) -> str:
    counts = Counter(entrant.federation for entrant in entrants if entrant.federation)
    return max(counts, key=counts.__getitem__, default="")
