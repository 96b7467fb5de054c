"""Storing opening, starting and guest ratings."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import starmap

import numpy as np

from ledger.array_types import GivenRatings, Mask, Numbers
from ledger.dates import FOR_EVER, Month
from ledger.records import GivenRating
from ledger.rules.arrays import distinct
from ledger.rules.given import GIVEN, UNKNOWN, in_force, look_up
from ledger.rules.history import SPEEDS, cards_of
from ledger.services.state import LedgerState
from ledger.store.people.players import birth_years
from ledger.store.ratings import lists
from ledger.store.ratings.given import OPENINGS, STARTS, drop_given, read_given, write_given

_START_VALUES = ["rating", "k", "career", "peak", "guest", "age_unknown"]


@dataclass
class Stored:
    count: int = 0
    replaced: list[tuple[int, int, int]] = field(default_factory=list)  # Card, old rating and new.
    already_rated: list[int] = field(default_factory=list)  # Cards left as they are.
    first: Month = 0  # The earliest list that can differ.
    lost: GivenRatings = field(default_factory=lambda: np.zeros(0, GIVEN))
    gained: GivenRatings = field(default_factory=lambda: np.zeros(0, GIVEN))


def as_given(ratings: Iterable[tuple[int, GivenRating, bool]]) -> GivenRatings:
    """From a player's number, a rating of theirs and whether they are a guest. Ages count as unknown."""
    return np.fromiter(starmap(_as_row, ratings), GIVEN)


def _as_row(player: int, given: GivenRating, is_guest: bool) -> tuple[int, ...]:
    """In the order of GIVEN's columns."""
    speed, rating, k, career, peak = given
    if career is None:
        career = UNKNOWN
    return player * SPEEDS + speed, career, 0, 0, rating, k, peak, False, is_guest, 0, k > 0


def _replaced(old: GivenRatings, new: GivenRatings) -> list[tuple[int, int, int]]:
    existed = old["rating"] > 0
    old = old[existed]
    new = new[existed]
    return list(zip(old["card"].tolist(), old["rating"].tolist(), new["rating"].tolist(), strict=True))


def note_known_ages(state: LedgerState, given: GivenRatings, old: GivenRatings) -> None:
    """A K is given with the age known if the ledger has the birth year by now, unless it only repeats the old K."""
    doubtful = np.flatnonzero(given["age_unknown"])
    numbers = state.kept(given["card"][doubtful] // SPEEDS)
    is_ageless = birth_years(state.connection, distinct(numbers)).take(numbers) == 0
    is_repeated = old["age_unknown"][doubtful] & (old["k"][doubtful] == given["k"][doubtful])
    given["age_unknown"][doubtful] = is_ageless | is_repeated


def dated_cards(given: GivenRatings) -> Numbers:
    """One number for what a rating is stored under: its card, and the list from which it holds."""
    keys: Numbers = given["card"].astype(np.int64) << 16 | given["since"]
    return keys


def changes_to(state: LedgerState, held: GivenRatings, given: GivenRatings) -> Stored:
    """What a list that holds these ratings, by card, would lose and gain. Nothing is stored."""
    if not len(held):
        note_known_ages(state, given, np.zeros(len(given), GIVEN))
        return Stored(len(given), gained=given)
    old = look_up(held, given["card"])
    note_known_ages(state, given, old)
    differs = old != given
    old = old.compress(differs)
    given = given.compress(differs)
    return Stored(len(given), _replaced(old, given), lost=old.compress(old["rating"] > 0), gained=given)


def store_openings(state: LedgerState, given: GivenRatings, month: Month) -> Stored:
    held = read_given(state.connection, OPENINGS)
    stored = changes_to(state, held, given)
    drop_given(state.connection, OPENINGS, stored.lost)
    write_given(state.connection, OPENINGS, stored.gained)
    stored.first = month if stored.count else 0
    return stored


def store_starts(
    state: LedgerState, given: GivenRatings, first_new: int, may_correct: bool = False, since: Month = 0
) -> Stored:
    """A starting rating affects no published list, unless it corrects one that was used.

    With `since` it holds from that list until any later one. Without, it takes the place of all that are still to come.
    Players numbered from `first_new` on were added by this change.
    """
    given = given.copy()
    given["games"] = 0
    players, speeds = np.divmod(given["card"], SPEEDS)
    given["card"] = cards_of(state.kept(players), speeds)
    stored = read_given(state.connection, STARTS, distinct(given["card"] // SPEEDS))
    latest = in_force(stored, since or FOR_EVER)
    given = _with_other_speeds(given, latest)
    old = look_up(latest, given["card"])
    note_known_ages(state, given, old)

    is_rated = _is_rated(state, given)
    differs = (old[_START_VALUES] != given[_START_VALUES]) | (old["since"] < since)
    is_correctable = may_correct & _began_with_a_rating(state, old) & ~given["guest"]
    is_refused = differs & is_rated & ~is_correctable
    is_taken = differs & ~is_refused

    # An older player may have games on published lists, which must not see the rating. A correction reaches back.
    coming = state.last + 1 if state.last else 0
    is_older = given["card"] // SPEEDS < first_new
    given["since"] = since or np.where(is_older, coming, 0)
    given["since"][is_rated] = old["since"][is_rated]

    taken = given[is_taken]
    is_replaced = np.isin(dated_cards(stored), dated_cards(taken))
    if not since:
        is_replaced |= np.isin(stored["card"], taken["card"]) & (stored["since"] > coming)
    drop_given(state.connection, STARTS, stored[is_replaced])
    write_given(state.connection, STARTS, taken)
    return Stored(
        count=len(taken),
        replaced=_replaced(old[is_taken], taken),
        already_rated=given["card"][is_refused].tolist(),
        first=state.published[0] if (is_rated & is_taken).any() else 0,
        lost=stored[is_replaced],
        gained=taken,
    )


def _with_other_speeds(given: GivenRatings, latest: GivenRatings) -> GivenRatings:
    """A player is a guest at every speed or at none, so their stored ratings at other speeds follow."""
    for is_guest in (True, False):
        players = given["card"][given["guest"] == is_guest] // SPEEDS
        theirs = latest[np.isin(latest["card"] // SPEEDS, players)]
        others = theirs[(theirs["guest"] != is_guest) & ~np.isin(theirs["card"], given["card"])]
        others["guest"] = is_guest
        given = np.concatenate([given, others])
    return given


def _is_rated(state: LedgerState, given: GivenRatings) -> Mask:
    """Whether a list has rated the player at this speed or, for a guest's rating, at any."""
    players = given["card"] // SPEEDS
    listed = lists.read_entries(state.connection, state.published, distinct(players))["card"]
    return np.where(given["guest"], np.isin(players, listed // SPEEDS), np.isin(given["card"], listed))


def _began_with_a_rating(state: LedgerState, old: GivenRatings) -> Mask:
    everyone_has_one = any(rules.start_rating for _, rules in state.rulebook.rule_sets)
    began_with_one: Mask = (old["rating"] > 0) | everyone_has_one
    return began_with_one
