"""The players of an import's new rows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ledger.array_types import Mask
from ledger.messages import Phrase, Plural
from ledger.questions import Choice, Question
from ledger.services.event_names import event_hash
from ledger.services.identity.judging.busy_rounds import rows_in_doubt
from ledger.services.identity.people import Roll, called
from ledger.services.identity.resolve import Identifier
from ledger.services.imports.questions.files import FileQuestions
from ledger.services.state import LedgerState

# Choices for a name that has two opponents in a round.
ONE_PERSON = "one"
CUSTOM = "usual"


class Entrants:
    """Nothing is stored until the identifier is saved."""

    def __init__(
        self,
        state: LedgerState,
        asking: FileQuestions,
        is_new: Mask,
        new_names: Mapping[str, int] | None = None,
        is_needed: Mask | None = None,
    ) -> None:
        """`is_new` is by row, and `is_needed` is those of the new rows whose players are wanted, if not all.

        `new_names` are the names under which members now stand, and their numbers.
        """
        self._state = state
        self._asking = asking
        self._is_new = is_new
        self._is_needed = is_new if is_needed is None else is_needed
        self._new_names = new_names or {}

        ids = {number: player.id for number, player in state.named(self._new_names.values()).items()}
        match = {name: ids[number] for name, number in self._new_names.items()}
        options = replace(asking.options, match={**asking.options.match, **match})
        self.identifier = Identifier(state, options, asking.questions)
        self.register = self.identifier.register
        rolls = self._rolls()
        self.numbers = self.identifier.identify(rolls)  # By report and entrant; 0 if not needed.
        self.problems = self.identifier.problems
        self.players = asking.rows.by_side(self.numbers)  # [colour, row]
        for name, number in self._new_names.items():
            self.register.rename(number, name)
        if not asking.questions.open:  # Until then, it is not known which opponents are one person.
            self._ask_about_busy_rounds(rolls)

    def _ask_about_busy_rounds(self, rolls: Sequence[Roll]) -> None:
        """One question for the whole import. No choice makes two people, as nothing says whose each game is."""
        names = []
        rows = []
        for roll, numbers, part in zip(rolls, self.numbers, self._asking.rows.of_report, strict=True):
            for position, of_roll in rows_in_doubt(roll, numbers).items():
                names.append(called(roll.people[position]))
                rows += [part.start + row for row in of_roll]
        if not rows:
            return
        rows = list(dict.fromkeys(rows))
        names = list(dict.fromkeys(names))
        phrase = Plural(
            '"{name}" has two opponents in one round. If a row is wrong, mend it. If these are two people, '
            "put each one's id in place of the name, or write their names differently",
            '{count:,} names, such as "{name}", have two opponents in one round. If a row is wrong, mend it. If a name '
            "is two people, put each one's id in its place, or write their names differently",
            count=len(names),
            name=names[0],
        )
        choices = [
            Choice(ONE_PERSON, Phrase("The file is right: one person played these games")),
            Choice(CUSTOM, Phrase("The file is right, and that is usual in this event: do not ask again")),
        ]
        events = sorted(set(self._asking.rows.event_of_row[rows].tolist()))
        shown = map(self._asking.as_typed, rows)
        question = Question("busy-round", events, phrase, choices, shown, *self._asking.rows.place(rows[0]))
        if self._asking.questions.ask(question) == CUSTOM:
            self._asking.questions.ask(question, remember=True)

    def _rolls(self) -> list[Roll]:
        rows = self._asking.rows
        was_read = ~self._is_new
        rolls = []
        for number, (report, part) in enumerate(zip(rows.reports, rows.of_report, strict=True)):
            is_new = self._is_needed[part]
            # A report's ratings are asked for whether or not its games are new.
            needs_everyone = is_new.all() or self._asking.options.ratings
            scope = f"{event_hash(self._state, report.name)} {report.start}"
            days = report.start, report.end
            roll = Roll(
                report.file,
                report.entrants,
                report.is_crosstable,
                scope,
                days,
                report.pairings,
                is_new=None if needs_everyone else is_new,
                was_read=was_read[part],
                event=rows.event_keys[number],
                members_only=number in self._asking.members_only,
            )
            rolls.append(roll)
        return rolls

    def with_renames(self, pairs: Iterable[tuple[int, int]]) -> "Entrants":
        """Each pair is a member, and the newcomer who turned out to be that member."""
        new_names = {self.register.player(newcomer).name: member for member, newcomer in pairs}
        return Entrants(self._state, self._asking, self._is_new, new_names, self._is_needed)

    def only_for(self, is_stored: Mask) -> "Entrants":
        """Without the newcomers who stand only on rows that will not be stored."""
        is_newcomer = self.players >= self.register.first_new
        if not (is_newcomer & ~is_stored).any():
            return self
        is_idle = is_newcomer & ~np.isin(self.players, self.players[:, is_stored])
        if not is_idle.any():
            return self
        is_needed = self._is_needed & ~is_idle.any(axis=0)
        return Entrants(self._state, self._asking, self._is_new, self._new_names, is_needed)
