"""Which players a list shows: the filters, and who is left out."""

from dataclasses import KW_ONLY, dataclass
from datetime import date
from typing import Any, NamedTuple

import numpy as np

from ledger.array_types import Mask, Numbers, PlayerNumbers
from ledger.dates import Month, first_day
from ledger.messages import Phrase, Verbatim
from ledger.names import words
from ledger.records import Speed
from ledger.services.state import LedgerState
from ledger.store.people import former_details, players
from ledger.views.rating_list import LeftOut


@dataclass(frozen=True)
class Selection:
    speed: Speed = Speed.STANDARD
    _: KW_ONLY
    active: bool = False
    top: int | None = None
    club: str = ""
    federation: str = ""
    women: bool = False
    under: int | None = None  # As FIDE counts: at most this age at the end of the list's year.
    over: int | None = None  # At least this age then.
    birth_years: bool = False
    original: bool = False
    members: bool = False  # Only those who are paid up. With neither this nor `everyone`, the ledger's setting decides.
    everyone: bool = False
    k: int | None = None  # Of those of that age, only the ones with this K.
    min_career: int = 0  # And with at least this many career games.

    def is_members_only(self, by_default: bool) -> bool:
        return self.members or (by_default and not self.everyone)

    def filters(self, members_by_default: bool = False) -> tuple[Phrase, ...]:
        """Those that are applied, for a heading."""
        phrases: list[Phrase] = [Verbatim(name) for name in (self.club, self.federation) if name]
        if self.women:
            phrases.append(Phrase("women"))
        if self.under is not None:
            phrases.append(Phrase("under {age}", age=self.under))
        if self.over is not None:
            phrases.append(Phrase("over {age}", age=self.over))
        if self.k is not None:
            phrases.append(Verbatim(f"K {self.k}"))
        if self.min_career:
            phrases.append(Phrase("{games} or more career games", games=self.min_career))
        if self.active:
            phrases.append(Phrase("active players"))
        if self.is_members_only(members_by_default):
            phrases.append(Phrase("paid-up members"))
        return tuple(phrases)


class Shown(NamedTuple):
    is_shown: Mask
    left_out: LeftOut


def shown_of(
    state: LedgerState,
    numbers: PlayerNumbers,
    month: Month,
    selection: Selection,
    passes: Mask,
    today: date | None = None,
) -> Shown:
    """Which of these players that list shows. `passes` has those who are of the age and the activity asked for.

    With `today`, a membership that runs today will do, even if it ends before the list's date.
    """
    connection = state.connection
    is_erased = np.isin(numbers, players.erased_by(connection, month))
    is_unlisted = ~is_erased & np.isin(numbers, players.unlisted(connection))
    is_shown = passes & ~is_erased & ~is_unlisted & _has_details(state, numbers, month, selection)
    is_unpaid = np.zeros(len(numbers), bool)
    if selection.is_members_only(state.settings.members_only):
        paid_on = min(first_day(month), today or date.max)
        is_unpaid = is_shown & np.isin(numbers, former_details.unpaid(connection, month, paid_on))
    # The unlisted are counted whatever the filters, which would otherwise tell their club or age.
    return Shown(is_shown & ~is_unpaid, LeftOut(int(is_unpaid.sum()), int(is_unlisted.sum())))


def _has_details(state: LedgerState, numbers: PlayerNumbers, month: Month, selection: Selection) -> Mask:
    """The club, federation and sex that are asked for."""
    passes = np.ones(len(numbers), bool)
    for detail, wanted in (("club", selection.club), ("federation", selection.federation)):
        if wanted:
            having = former_details.having(state.connection, month, detail, spellings(state, detail, wanted))
            passes &= np.isin(numbers, having)
    if selection.women:
        passes &= np.isin(numbers, players.women(state.connection))
    return passes


def spellings(state: LedgerState, detail: str, wanted: str) -> list[str]:
    """The stored clubs or federations that are this one, but for case, accents and punctuation."""
    stored = former_details.all_values(state.connection, detail)
    return [value for value in stored if words(value) == words(wanted)]


def public_age_groups(state: LedgerState) -> dict[str, dict[str, Any]]:
    """The age filters that anyone may use, as a Selection's values.

    Who enters or leaves a group at new year gives away their birth year. So while birth years are hidden, the only
    group is the one that K shows anyway.
    """
    if state.settings.show_birth_years:
        return {"junior": {"under": 18}, "senior": {"over": 50}}
    rules = state.rulebook.on(state.last or state.coming)
    if rules.k_junior == rules.k_other:
        return {}
    min_career = rules.k_new_games if rules.k_new == rules.k_junior else 0  # Until then, an adult has that K too.
    return {"junior": {"under": rules.k_junior_age, "k": rules.k_junior, "min_career": min_career}}


def is_of_age(
    state: LedgerState, numbers: PlayerNumbers, k: Numbers, career: Numbers, year: int, selection: Selection
) -> Mask:
    """Whether each player passes the age filters in that year. An unknown birth year, which is 0, never does."""
    if selection.under is None and selection.over is None:
        return np.ones(len(numbers), bool)
    earliest = 1 if selection.under is None else max(year - selection.under, 1)
    latest = year - (selection.over or 0)
    passes = np.isin(numbers, players.born_between(state.connection, earliest, latest))
    if selection.k is not None:
        passes &= (k == selection.k) & (career >= selection.min_career)
    return passes
