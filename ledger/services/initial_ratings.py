"""Storing opening, starting and guest ratings."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from ledger.dates import FOR_EVER, Month, month_name
from ledger.errors import LedgerError
from ledger.records import Array, GivenRating
from ledger.rules.arrays import distinct
from ledger.rules.given import GIVEN, UNKNOWN, in_force, look_up
from ledger.rules.history import SPEEDS
from ledger.services.state import LedgerState
from ledger.store import lists
from ledger.store.given import OPENINGS, STARTS, drop_given, has_given, read_given, write_given
from ledger.store.settings import write_settings

_VALUES = ["rating", "k", "career", "peak", "guest"]


@dataclass
class Stored:
    count: int = 0
    replaced: list[tuple[int, int, int]] = field(default_factory=list)  # Card, old rating and new.
    already_rated: list[int] = field(default_factory=list)  # Cards left as they are.
    first: Month = 0  # The earliest list that can differ.


def as_given(ratings: Iterable[tuple[int, GivenRating, bool]]) -> Array:
    """From a player's number, a rating of theirs and whether they are a guest."""
    rows = (
        (
            number * SPEEDS + speed,
            UNKNOWN if career is None else career,
            last_played,
            0,
            rating,
            k,
            peak,
            inactive,
            guest,
        )
        for number, (speed, rating, k, career, peak, last_played, inactive), guest in ratings
    )
    return np.fromiter(rows, GIVEN)


def _replaced(old: Array, new: Array) -> list[tuple[int, int, int]]:
    return list(zip(old["card"].tolist(), old["rating"].tolist(), new["rating"].tolist(), strict=True))


def set_opening_month(state: LedgerState, month: Month) -> None:
    if state.opening not in (0, month):
        raise LedgerError(
            f"This ledger's opening list is {month_name(state.opening)}, and it has only one. Use --list "
            f"{month_name(state.opening)} to add to it, or --starting for players who join later"
        )
    if not state.opening and state.published and month >= state.published[0]:
        raise LedgerError(
            f"An opening list must come before the first published list, {month_name(state.published[0])}. "
            "Use an earlier month, or --starting for players who join later"
        )
    write_settings(state.connection, opening=month)


def store_openings(state: LedgerState, given: Array, month: Month) -> Stored:
    known = read_given(state.connection, OPENINGS) if has_given(state.connection, OPENINGS) else given[:0]
    old = look_up(known, given["card"])
    differs = old != given
    old, given = old[differs], given[differs]
    drop_given(state.connection, OPENINGS, old[old["rating"] > 0])
    write_given(state.connection, OPENINGS, given)
    return Stored(len(given), _replaced(old[old["rating"] > 0], given[old["rating"] > 0]), [], month * bool(len(given)))


def store_starts(
    state: LedgerState, given: Array, first_new: int, may_correct: bool = False, since: Month = 0
) -> Stored:
    """A starting rating affects no published list, unless it corrects one that was used.

    With `since` it holds from that list until any later one. Without, it takes the place of all that are still to come.
    """
    connection, given = state.connection, given.copy()
    given["card"] = state.kept(given["card"] // SPEEDS) * SPEEDS + given["card"] % SPEEDS
    players = given["card"] // SPEEDS
    known = read_given(connection, STARTS, distinct(players))
    latest = in_force(known, since or FOR_EVER)
    # A player is a guest at every speed or at none.
    for is_guest in (True, False):
        others = latest[np.isin(latest["card"] // SPEEDS, players[given["guest"] == is_guest])]
        others = others[(others["guest"] != is_guest) & ~np.isin(others["card"], given["card"])]
        others["guest"] = is_guest
        given = np.concatenate([given, others])
        players = given["card"] // SPEEDS
    old = look_up(latest, given["card"])
    listed = lists.read_entries(connection, state.published, distinct(players))["card"]
    is_rated = np.where(given["guest"], np.isin(players, listed // SPEEDS), np.isin(given["card"], listed))
    coming = state.last + 1 if state.last else 0
    differs = (old[_VALUES] != given[_VALUES]) | (old["since"] < since)
    had_one = (old["rating"] > 0) | any(rules.start_rating for _, rules in state.rulebook.rule_sets)
    refused = differs & is_rated & (given["guest"] | ~(had_one & may_correct))
    given["since"] = np.where(is_rated, old["since"], since or (players < first_new) * coming)
    already_rated = given["card"][refused].tolist()
    old, given, corrects = old[differs & ~refused], given[differs & ~refused], (is_rated & differs & ~refused).any()
    drop_given(connection, STARTS, given)
    if not since:
        drop_given(connection, STARTS, known[np.isin(known["card"], given["card"]) & (known["since"] > coming)])
    write_given(connection, STARTS, given)
    first = state.published[0] if corrects else 0
    return Stored(len(given), _replaced(old[old["rating"] > 0], given[old["rating"] > 0]), already_rated, first)
