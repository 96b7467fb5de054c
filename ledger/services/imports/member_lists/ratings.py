"""The ratings in member lists: checking them, and storing them on their lists, or as starting or guest ratings."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ledger.array_types import Cards, GivenRatings, Records
from ledger.dates import Month, month_name
from ledger.messages import SEMICOLON, Blank, Note, Phrase, Plural, Problem, Series, SetOption
from ledger.options import ImportOptions
from ledger.readers.members.months import month_in_name
from ledger.records import Speed
from ledger.rules.arrays import distinct, is_among, joined, pair_keys
from ledger.rules.given import GIVEN, UNKNOWN, in_force
from ledger.rules.history import SPEEDS
from ledger.rules.settings import Rules
from ledger.services.imports.member_lists import old_lists
from ledger.services.imports.member_lists.placed import PlacedRows
from ledger.services.initial_ratings import Stored, store_starts
from ledger.services.state import LedgerState
from ledger.store.people.players import without_birth_year
from ledger.store.ratings.given import OPENINGS, read_given

_MOST_NAMED = 5
_PLACE = np.dtype([("file", "i4"), ("line", "i4")])  # Where a rating stands.


@dataclass
class StoredRatings:
    count: int = 0
    lists: list[Month] = field(default_factory=list)  # Those that the files hold, the oldest first.
    changed_lists: list[Month] = field(default_factory=list)
    has_past_list: bool = False
    on_lists: Stored = field(default_factory=Stored)  # What the opening list and the past ones lost and gained.
    starts: Stored = field(default_factory=Stored)
    replaced: list[tuple[Month, int, int, int]] = field(default_factory=list)  # Past list or 0, card, old rating, new.
    notes: list[Note] = field(default_factory=list)

    def worded_changes(self, state: LedgerState, most: int) -> list[Phrase]:
        shown = self.replaced[:most]
        names = state.named(card // SPEEDS for _, card, _, _ in shown)
        changes = []
        for month, card, before, after in shown:
            phrase = Phrase("{player}: {speed} rating {before} to {after}")
            if before == after:
                phrase = Phrase("{player}: {speed} K, peak, games or activity")
            speed = Speed(card % SPEEDS).phrase
            phrase = phrase.filled(player=names[card // SPEEDS].label, speed=speed, before=before, after=after)
            if month:
                phrase = Phrase("{change}, on list {list}", change=phrase, list=month_name(month))
            changes.append(phrase)
        return changes


class MemberRatings:
    """Collect every batch, then check, then store. Until then a rating's `since` is its list, or 0 if it has none."""

    def __init__(self, state: LedgerState, options: ImportOptions) -> None:
        self._state = state
        self._options = options
        self._files: list[str] = []
        self._given: list[GivenRatings] = []
        self._places: list[Records] = []

    def collect(self, rows: PlacedRows) -> None:
        places = np.zeros(len(rows.ratings), _PLACE)
        places["file"] = len(self._files)
        places["line"] = rows.by_rating([member.line for member in rows.batch.members])
        self._files.append(rows.file.reading.file)
        self._given.append(rows.ratings)
        self._places.append(places)

    def check(self) -> list[Problem]:
        """Also puts the ratings in the order of their lists and cards, each once."""
        given = joined(self._given, GIVEN)
        keys = pair_keys(given["since"], given["card"])
        order = np.argsort(keys, kind="stable")
        given = given.take(order)
        places = joined(self._places, _PLACE).take(order)
        is_repeat = np.diff(keys.take(order), prepend=-1) == 0
        repeats = np.flatnonzero(is_repeat)
        self._given = [given.compress(~is_repeat)]

        problems: list[Problem] = []
        if not self._options.starting:
            files = [self._files[file] for file in distinct(places["file"][given["since"] == 0]).tolist()]
            problems += map(_unplaced, dict.fromkeys(files))
        differing = repeats[given[repeats] != given[repeats - 1]]
        problems += self._rated_twice(given, places, differing.tolist())
        if self._options.starting:
            problems += self._below_floor(given, places)
        return problems

    def _rated_twice(self, given: GivenRatings, places: Records, rows: list[int]) -> Iterator[Problem]:
        """Once for each pair of lines, however many lists they differ on."""
        by_places = {(places[row - 1].item(), places[row].item()): row for row in rows}
        for ((other_file, other_line), (file, line)), row in by_places.items():
            phrase = Phrase("this player is also on line {line}, rated {there} there and {here} here. Keep one row")
            if self._files[other_file] != self._files[file]:
                phrase = Phrase("{file} is the same list, and rates this player {there}, not {here}. Keep one file")
            there, here = given["rating"][row - 1 : row + 1].tolist()
            phrase = phrase.filled(file=self._files[other_file], line=other_line, there=there, here=here)
            yield Problem("member-rated-twice", phrase, self._files[file], line)

    def _below_floor(self, given: GivenRatings, places: Records) -> Iterator[Problem]:
        floor = self._state.rulebook.on(self._state.coming).floor
        for row in np.flatnonzero((given["rating"] < floor) & ~given["guest"]).tolist():
            phrase = Phrase(
                "the starting rating {rating} is below the floor of {floor}. Raise it, or leave it empty",
                rating=int(given["rating"][row]),
                floor=floor,
            )
            file, line = places[row].item()
            yield Problem("below-floor", phrase, self._files[file], line)

    def store(self, first_new: int, born_on_older_list: list[int]) -> StoredRatings:
        given = self._given.pop()  # Its memory is needed for the lists that follow.
        is_listed = ~given["guest"] & (given["since"] > 0)
        stored = StoredRatings()
        _store_lists(self._state, given.compress(is_listed), born_on_older_list, stored)
        state = LedgerState(self._state.connection)
        if not is_listed.all():
            latest = in_force(given.compress(~is_listed))  # A guest may be on several lists.
            stored.starts = store_starts(state, latest, first_new)
            stored.count += stored.starts.count
            stored.replaced += [(0, *change) for change in stored.starts.replaced]

        is_opening = is_listed & (given["since"] == state.opening)
        rules = state.rulebook.on(state.opening if is_opening.any() else 0)
        stored.notes += _opening_notes(given.compress(is_opening), rules)
        is_starting = ~is_listed & ~given["guest"]
        stored.notes += _without_birth_year(state, given["card"][is_opening | is_starting], rules)
        if stored.starts.already_rated:
            stored.notes.append(_not_used(state, stored.starts.already_rated))
        return stored


def _unplaced(file: str) -> Problem:
    month = month_in_name(Path(file).name)
    remedies = [
        SetOption(Phrase("Take them as the list of a month"), list=month_name(month) if month else Blank("YYYY-MM")),
        SetOption(Phrase("Take them as starting ratings"), starting=True),
    ]
    return Problem("ratings-unplaced", Phrase("this file has ratings"), file, remedies=remedies)


def _store_lists(
    before: LedgerState, given: GivenRatings, born_on_older_list: list[int], stored: StoredRatings
) -> None:
    """`given` is by list, then card."""
    if not len(given):
        return
    opening = old_lists.opening_with(before, int(given["since"][-1]))
    if opening != before.opening:
        old_lists.move_opening(before.connection, opening)
    state = LedgerState(before.connection)

    changes = {}
    for ratings in np.split(given, np.flatnonzero(np.diff(given["since"])) + 1):
        month = int(ratings["since"][0])
        past_month = 0 if month == opening else month
        change = old_lists.store_list_ratings(state, month, ratings)
        if past_month and change.replaced:
            stored.notes += old_lists.notes_on_those_left_out(state, month, ratings)
        changes[month] = change
        stored.count += change.count
        stored.replaced += [(past_month, *replaced) for replaced in change.replaced]
    stored.lists = list(changes)
    stored.has_past_list = stored.lists != [opening]
    if opening and opening not in changes:
        changes[opening] = _know_ages(state, born_on_older_list)

    stored.changed_lists = [month for month, change in changes.items() if change.count]
    stored.on_lists = Stored(
        first=(opening or state.published.start) if stored.changed_lists else 0,
        lost=joined([change.lost for change in changes.values()], GIVEN),
        gained=joined([change.gained for change in changes.values()], GIVEN),
    )
    state = LedgerState(state.connection)
    if opening != before.opening and state.past_lists:
        stored.notes += old_lists.notes_on_new_opening(state, before.opening)


def _know_ages(state: LedgerState, numbers: list[int]) -> Stored:
    """Had the older list with their birth years come first, their opening K would have come with the age known."""
    given = read_given(state.connection, OPENINGS, numbers)
    given = given[given["age_unknown"]]
    given["age_unknown"] = False
    return old_lists.store_list_ratings(state, state.opening, given) if len(given) else Stored()


def _without_birth_year(state: LedgerState, cards: Cards, rules: Rules) -> list[Note]:
    if not len(cards) or rules.k_junior == rules.k_other:
        return []
    count = int(np.count_nonzero(is_among(without_birth_year(state.connection), distinct(cards // SPEEDS))))
    phrase = Plural(
        "{count:,} rated player without a birth year, taken as adults",
        "{count:,} rated players without a birth year, taken as adults",
        count=count,
    )
    return [Note("members-without-birth-year", phrase)] if count else []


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
