"""The players of an import's new rows."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from ledger.array_types import Mask
from ledger.services.events.names import event_hash
from ledger.services.identity.people import Roll
from ledger.services.identity.resolve import Identifier
from ledger.services.imports.questions.files import FileQuestions
from ledger.services.state import LedgerState


class Entrants:
    """Nothing is stored until the identifier is saved."""

    def __init__(
        self, state: LedgerState, asking: FileQuestions, is_needed: Mask, new_names: Mapping[str, int] | None = None
    ) -> None:
        """`is_needed` is by row. `new_names` are the names under which members now stand, and their numbers."""
        self._state = state
        self._asking = asking
        self._is_needed = is_needed
        self._new_names = new_names or {}

        ids = {number: player.id for number, player in state.named(self._new_names.values()).items()}
        match = {name: ids[number] for name, number in self._new_names.items()}
        options = replace(asking.options, match={**asking.options.match, **match})
        self.identifier = Identifier(state, options, asking.questions)
        self.register = self.identifier.register
        self.numbers = self.identifier.identify(self._rolls())  # By report and entrant; 0 if not needed.
        self.problems = self.identifier.problems
        self.players = asking.rows.by_side(self.numbers)  # [colour, row]
        for name, number in self._new_names.items():
            self.register.rename(number, name)

    def _rolls(self) -> list[Roll]:
        rows = self._asking.rows
        rolls = []
        for report, part in zip(rows.reports, rows.of_report, strict=True):
            is_new = self._is_needed[part]
            # A report's ratings are asked for whether or not its games are new.
            needs_everyone = is_new.all() or self._asking.options.ratings
            scope = f"{event_hash(self._state, report.name)} {report.start}"
            days = report.start, report.end
            roll = Roll(report.file, report.entrants, report.is_crosstable, scope, days, report.pairings)
            rolls.append(roll if needs_everyone else replace(roll, is_new=is_new))
        return rolls

    def with_renames(self, pairs: Iterable[tuple[int, int]]) -> "Entrants":
        """Each pair is a member, and the newcomer who turned out to be that member."""
        new_names = {self.register.player(newcomer).name: member for member, newcomer in pairs}
        return Entrants(self._state, self._asking, self._is_needed, new_names)

    def only_for(self, is_stored: Mask) -> "Entrants":
        """Without the newcomers who stand only on rows that will not be stored."""
        is_newcomer = self.players >= self.register.first_new
        if not (is_newcomer & ~is_stored).any():
            return self
        is_idle = is_newcomer & ~np.isin(self.players, self.players[:, is_stored])
        if not is_idle.any():
            return self
        return Entrants(self._state, self._asking, self._is_needed & ~is_idle.any(axis=0), self._new_names)
