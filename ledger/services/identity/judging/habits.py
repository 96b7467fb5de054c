"""How each file writes the names that the ledger knows. A name that is written unlike the rest may be another's."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress

from ledger.services.identity.judging.candidates import Candidates
from ledger.services.identity.names.spellings import Fit
from ledger.services.identity.people import Description, Lineup


@dataclass
class Habit:
    names: int = 0  # Known or not.
    with_comma: int = 0  # Of those names. They have the family name first.
    fits: Counter[Fit] = field(default_factory=Counter)
    is_vietnamese: bool = False  # Then a word with no accent is a word of its own: Thanh is not Thành.

    def allows(self, fit: Fit, has_comma: bool) -> bool:
        """Whether a name may have its family name at the other end."""
        if fit is Fit.TURNED:
            return self.fits[Fit.TURNED] * 2 > self.names
        if fit is Fit.FAMILY_LAST:
            if not has_comma and self.with_comma * 2 > self.names:
                return False
            return self.fits[Fit.FAMILY_FIRST] <= self.fits[Fit.FAMILY_LAST]
        return True

    @property
    def usual_end(self) -> Fit:
        """Where the family name mostly stands."""
        return max(Fit.FAMILY_FIRST, Fit.FAMILY_LAST, key=self.fits.__getitem__)


def habits_of(lineups: Sequence[Lineup], descriptions: Sequence[Description], known: Candidates) -> dict[str, Habit]:
    """By file. Call it before anybody is judged."""
    habits: dict[str, Habit] = defaultdict(Habit)
    for lineup in lineups:
        found_by_id = list(compress(lineup.roll.people, lineup.numbers))
        habits[lineup.roll.file].names += len(found_by_id)
        habits[lineup.roll.file].with_comma += sum("," in person.name for person in found_by_id)
    for description in descriptions:
        if not description.keys or known.register.with_id_in_cell(description.person):
            continue
        fits = [namesake.fit for namesake in known.namesakes(description)]
        for file in {appearance.roll.file for appearance in description.appearances}:
            habit = habits[file]
            habit.names += 1
            habit.with_comma += bool(description.spelling.comma)
            habit.is_vietnamese |= description.spelling.is_vietnamese
            if fits:
                habit.fits[min(fits)] += 1
    return habits
