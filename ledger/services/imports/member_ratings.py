"""The ratings in a member list: checking them, and storing them as opening, starting or guest ratings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ledger.array_types import GivenRatings, Numbers
from ledger.dates import Month
from ledger.messages import SEMICOLON, Blank, Note, Phrase, Plural, Problem, Series, SetOption
from ledger.options import ImportOptions
from ledger.records import Member, Speed
from ledger.rules.arrays import distinct, joined
from ledger.rules.given import GIVEN, UNKNOWN
from ledger.rules.history import SPEEDS
from ledger.rules.settings import Rules
from ledger.services.initial_ratings import Stored, as_given, set_opening_month, store_openings, store_starts
from ledger.services.state import LedgerState
from ledger.store.players import Player

_MOST_NAMED = 5


@dataclass
class StoredRatings:
    count: int
    first: Month  # The earliest list that can differ.
    replaced: list[tuple[int, int, int]]  # Card, old rating and new.
    notes: list[Note]
    openings: Stored
    starts: Stored

    def worded_changes(self, state: LedgerState, most: int) -> list[Phrase]:
        shown = self.replaced[:most]
        names = state.named(card // SPEEDS for card, _, _ in shown)
        changes = []
        for card, before, after in shown:
            phrase = Phrase("{player}: {speed} rating {before} to {after}")
            if before == after:
                phrase = Phrase("{player}: {speed} K, peak, games or activity")
            speed = Speed(card % SPEEDS).phrase
            changes.append(phrase.filled(player=names[card // SPEEDS].label, speed=speed, before=before, after=after))
        return changes


class MemberRatings:
    """Collect every batch, then check, then store."""

    def __init__(self, state: LedgerState, file: str, options: ImportOptions) -> None:
        self._state = state
        self._file = file
        self._options = options
        self._given: list[GivenRatings] = []
        self._lines: list[Numbers] = []
        self._without_birth_year = 0

    def collect(self, members: Sequence[tuple[Player, Member]]) -> None:
        rows = []
        lines = []
        has_birth_year = []
        for player, member in members:
            for rating in member.ratings:
                rows.append((player.number, rating, member.guest))
                lines.append(member.line)
                has_birth_year.append(member.birth_year > 0)
            if member.ratings and not (member.guest or member.birth_year or player.birth_year):
                self._without_birth_year += 1
        given = as_given(rows)
        given["age_unknown"] &= ~np.array(has_birth_year, bool)
        self._given.append(given)
        self._lines.append(np.array(lines, np.int32))

    def check(self) -> list[Problem]:
        """Also puts the ratings in the order of their cards, each once."""
        given = joined(self._given, GIVEN)
        lines = np.concatenate([np.zeros(0, np.int32), *self._lines])
        order = np.argsort(given["card"], kind="stable")
        given = given.take(order)
        lines = lines.take(order)
        repeats = np.flatnonzero(np.diff(given["card"]) == 0) + 1
        self._given = [np.delete(given, repeats)]

        problems = []
        if len(given) and not self._options.list and not self._options.starting:
            remedies = [
                SetOption(Phrase("Take them as the opening list"), list=Blank("YYYY-MM")),
                SetOption(Phrase("Take them as starting ratings"), starting=True),
            ]
            problems.append(Problem("ratings-unplaced", Phrase("this file has ratings"), self._file, remedies=remedies))
        problems += self._rated_twice(given, lines, repeats)
        if self._options.starting:
            problems += self._below_floor(given, lines)
        return problems

    def _rated_twice(self, given: GivenRatings, lines: Numbers, repeats: Numbers) -> Iterator[Problem]:
        differs = given[repeats] != given[repeats - 1]
        for row in repeats[differs].tolist():
            phrase = Phrase(
                "this player is also on line {line}, rated {there} there and {here} here. Keep one row",
                line=int(lines[row - 1]),
                there=int(given["rating"][row - 1]),
                here=int(given["rating"][row]),
            )
            yield Problem("member-rated-twice", phrase, self._file, int(lines[row]))

    def _below_floor(self, given: GivenRatings, lines: Numbers) -> Iterator[Problem]:
        floor = self._state.rulebook.on(self._state.coming).floor
        for row in np.flatnonzero((given["rating"] < floor) & ~given["guest"]).tolist():
            phrase = Phrase(
                "the starting rating {rating} is below the floor of {floor}. Raise it, or leave it empty",
                rating=int(given["rating"][row]),
                floor=floor,
            )
            yield Problem("below-floor", phrase, self._file, int(lines[row]))

    def store(self, first_new: int) -> StoredRatings:
        state = self._state
        month = self._options.list
        given = self._given.pop()  # Its memory is needed for the lists that follow.
        is_opening = ~given["guest"] & bool(month)
        openings = Stored()
        starts = Stored()
        if is_opening.any():
            set_opening_month(state, month)
            openings = store_openings(state, given[is_opening], month)
        if not is_opening.all():
            starts = store_starts(state, given[~is_opening], first_new)

        rules = state.rulebook.on(month)
        notes = _opening_notes(given[is_opening], rules)
        if self._without_birth_year and rules.k_junior != rules.k_other:
            phrase = Plural(
                "{count:,} rated player without a birth year, taken as adults",
                "{count:,} rated players without a birth year, taken as adults",
                count=self._without_birth_year,
            )
            notes.append(Note("members-without-birth-year", phrase))
        if starts.already_rated:
            notes.append(_not_used(state, starts.already_rated))
        return StoredRatings(
            openings.count + starts.count, openings.first, openings.replaced + starts.replaced, notes, openings, starts
        )


def _opening_notes(opening: GivenRatings, rules: Rules) -> list[Note]:
    """What was assumed where the opening list says nothing, or something odd."""
    peak = opening["peak"]
    rating = opening["rating"]
    is_so = {
        "opening-no-peak": peak == 0,
        "opening-low-peak": (peak > 0) & (peak < rating),
        "opening-no-career": opening["career"] == UNKNOWN,
        "opening-undated": (opening["last_played"] == 0) & ~opening["inactive"],
        "opening-below-floor": rating < rules.floor,
    }
    values = {"games": rules.assumed_games, "few": rules.assumed_games_new, "k": rules.k_new, "floor": rules.floor}
    notes = []
    for code, phrase in _OPENING_NOTES.items():
        if count := len(distinct(opening["card"][is_so[code]] // SPEEDS)):
            notes.append(Note(code, phrase.filled(count=count, **values)))
    return notes


_OPENING_NOTES = {
    "opening-no-peak": Plural(
        "{count:,} player with no peak, so the rating is taken as the peak",
        "{count:,} players with no peak, so the rating is taken as the peak",
    ),
    "opening-low-peak": Plural(
        "{count:,} player with a peak under the rating, so the rating is the peak",
        "{count:,} players with a peak under the rating, so the rating is the peak",
    ),
    "opening-no-career": Plural(
        "{count:,} player with no career games: taken as {games}, or {few} for an adult with K {k}",
        "{count:,} players with no career games: taken as {games}, or {few} for an adult with K {k}",
    ),
    "opening-undated": Plural(
        "{count:,} player with no date of last play: taken as active on the opening list",
        "{count:,} players with no date of last play: taken as active on the opening list",
    ),
    "opening-below-floor": Plural(
        "{count:,} player with a rating below the floor of {floor}, which applies once a game counts. "
        "The club rules have a floor of 100",
        "{count:,} players with a rating below the floor of {floor}, which applies once a game counts. "
        "The club rules have a floor of 100",
    ),
}


def _not_used(state: LedgerState, cards: list[int]) -> Note:
    players = state.named(card // SPEEDS for card in cards[:_MOST_NAMED]).values()
    phrase = Plural(
        "{count:,} rating not used, as the player has been rated here: {names}",
        "{count:,} ratings not used, as the player has been rated here: {names}",
        count=len(cards),
        names=Series([player.name for player in players], SEMICOLON),
    )
    return Note("ratings-not-used", phrase)
