"""Which ratings a game uses.

A seat is a card's games on one list that began in one month: they all use the same ratings.
A slot is a card's position among the cards that have a seat.
"""

from dataclasses import dataclass, field, fields
from enum import IntEnum

import numpy as np

from ledger.array_types import (
    Adjustments,
    Cards,
    Days,
    Entries,
    EventRatings,
    Games,
    GivenRatings,
    Mask,
    Months,
    Numbers,
    Peaks,
    Positions,
    Ratings,
)
from ledger.dates import Month, months_of
from ledger.records import Speed
from ledger.rules.arrays import compact, copied, put, totals
from ledger.rules.given import (
    ADJUSTMENT,
    EVENT_RATING,
    NO_PEAKS,
    guests_in,
    in_force,
    look_up,
    past_peaks_of,
    starting_entries,
)
from ledger.rules.history import SPEEDS, History, cards_of, is_standard
from ledger.rules.settings import Rulebook, Rules


@dataclass(frozen=True)
class Facts:
    """What a list depends on, besides its games and the lists before it."""

    rulebook: Rulebook
    opening: Month
    born: Numbers  # Birth years by player; 0 if unknown.
    starts: GivenRatings  # Starting ratings and guests.
    adjustments: Adjustments = field(default_factory=lambda: np.zeros(0, ADJUSTMENT))  # By list, then card.
    last_days: Days = field(default_factory=lambda: np.zeros(1, np.int32))  # By event. Only a ladder needs them.
    event_ratings: EventRatings = field(default_factory=lambda: np.zeros(0, EVENT_RATING))  # Of guests.
    past_peaks: Peaks = field(default_factory=NO_PEAKS.copy)

    def adjustments_on(self, month: Month) -> Adjustments:
        return self.adjustments.compress(self.adjustments["list"] == month)


class RatingOrigin(IntEnum):
    NONE = 0
    BASIS = 1
    STANDARD = 2
    PREVIOUS = 3
    START = 4
    GUEST = 5
    EVENT = 6  # A guest's, for one event.
    DAY_BEFORE = 11  # On a ladder, in place of BASIS.
    STANDARD_DAY_BEFORE = 12  # And in place of STANDARD.


@dataclass(frozen=True)
class Seating:
    """The seats of one list's games, before any rating is looked up."""

    of_side: Positions  # [colour, game]: the seat.
    cards: Cards  # By slot, sorted.
    rule_sets: list[Rules]  # The settings that govern these games.
    # By seat, earliest month first:
    slot: Positions
    begun: Months
    basis: Months
    rule_set: Positions

    def sum_by_seat(self, by_side: Numbers | Mask) -> Numbers:
        return totals(self.of_side, by_side, len(self.slot))

    def sum_by_card(self, by_seat: Numbers) -> Numbers:
        return totals(self.slot, by_seat, len(self.cards))


@dataclass(frozen=True)
class Seats(Seating):
    """The seats with their ratings."""

    previous: Entries  # By slot, on the previous list.
    # By seat:
    seen: Ratings  # The rating as an opponent, or 0.
    seen_origin: Numbers
    own: Ratings  # The own rating, or 0.
    own_origin: Numbers
    k: Numbers
    career: Numbers  # What a player with no rating on the previous list starts from.
    peak: Ratings
    reached: Ratings


BY_SEAT = [part.name for part in fields(Seats) if part.name not in ("of_side", "cards", "rule_sets", "previous")]


def take_seats(month: Month, games: Games, history: History, facts: Facts) -> Seats:
    """Gives each seat the first rating that it has, of those that the regulations allow."""
    choice = _RatingChoice(month, _seat_games(month, games, history, facts), history, facts)
    choice.offer_standard_ratings()  # RB 7.2.1
    choice.offer_previous_ratings()  # 8.2.4
    choice.offer_starting_ratings()
    return choice.seats()


def _seat_games(month: Month, games: Games, history: History, facts: Facts) -> Seating:
    players = np.stack([games["white"], games["black"]], dtype=np.intp)
    sides = cards_of(players, games["speed"].astype(np.intp))
    cards, slot_of_side = compact(sides, history.cards)
    months, month_of_game = _months_begun(month, games)

    # A seat's key is its month and its slot. `sides` is reused to save memory, and as it has NumPy's own index type.
    np.add(slot_of_side, month_of_game * len(cards), out=sides)
    keys, seat_of_side = compact(sides, len(months) * len(cards))
    sides[:] = seat_of_side
    month_of_seat, slot = np.divmod(keys, max(len(cards), 1))

    bases = np.maximum(months, facts.opening)
    governing = [facts.rulebook.for_games(basis) for basis in bases.tolist()]
    rule_sets = list(dict.fromkeys(governing))
    rule_set_of_month = np.array([rule_sets.index(rules) for rules in governing], np.intp)
    return Seating(
        of_side=sides,
        cards=cards,
        rule_sets=rule_sets,
        slot=slot,
        begun=months.take(month_of_seat),
        basis=bases.take(month_of_seat),
        rule_set=rule_set_of_month.take(month_of_seat),
    )


def _months_begun(month: Month, games: Games) -> tuple[Months, Positions]:
    """The months in which the games began, and each game's position among them."""
    begun = months_of(games["start"].copy())
    earliest = int(begun.min(initial=month))
    offsets, month_of_game = compact(begun - earliest, month - earliest + 1)
    return offsets + earliest, month_of_game


class _RatingChoice:
    """Starts from the basis list. A seat then takes an offered rating only if it has none yet."""

    def __init__(self, month: Month, seating: Seating, history: History, facts: Facts) -> None:
        self.month = month
        self.seating = seating
        self.history = history
        self.facts = facts
        self.previous = history.on(month - 1, seating.cards)
        # By seat:
        self.card = seating.cards.take(seating.slot)
        self.on_previous_list = self.previous.take(seating.slot)
        allows_stand_in = np.array([rules.standard_stands_in for rules in seating.rule_sets], bool)
        self.standard_stands_in = allows_stand_in.take(seating.rule_set)
        self.own_entry = self._on_basis_list()
        self.was_never_listed = self.own_entry["list"] == 0
        self.seen = self.own_entry["rating"].copy()
        self.seen_origin = np.where(self.seen > 0, np.int8(RatingOrigin.BASIS), np.int8(RatingOrigin.NONE))
        is_still_rated = self.on_previous_list["rating"] > 0
        self.own_origin = np.where(is_still_rated, self.seen_origin, np.int8(RatingOrigin.NONE))
        self.lacking = np.flatnonzero(self.own_origin == int(RatingOrigin.NONE))

    def _on_basis_list(self) -> Entries:
        """Most entries on the previous list were in force on the basis list too, so only the rest are looked up."""
        basis = self.seating.basis
        entries = copied(self.on_previous_list)
        others = np.flatnonzero((entries["list"] > basis) | (basis >= self.month))
        put(entries, others, self.history.on(basis.take(others), self.card.take(others)))
        return entries

    def offer_standard_ratings(self) -> None:
        seats = self.lacking[self.standard_stands_in[self.lacking] & ~is_standard(self.card[self.lacking])]
        standard_cards = cards_of(self.card[seats] // SPEEDS, int(Speed.STANDARD))
        entries = self.history.on(self.seating.basis[seats], standard_cards)
        # The peak and its lock on K stay with their own speed.
        entries["peak"] = past_peaks_of(self.card[seats], self.facts.past_peaks)
        entries["reached"] = 0
        self._offer_as_own(seats, entries, RatingOrigin.STANDARD)
        self._offer_as_seen(seats, entries, RatingOrigin.STANDARD)

    def offer_previous_ratings(self) -> None:
        self._offer_as_own(self.lacking, self.on_previous_list.take(self.lacking), RatingOrigin.PREVIOUS)

    def offer_starting_ratings(self) -> None:
        """A guest's fixed rating is one too, but only their opponents use it."""
        rules = self.facts.rulebook.on(self.month)
        starts = in_force(self.facts.starts, self.month)
        if not len(starts) and not rules.start_rating:
            return
        seats = self.lacking[self.was_never_listed[self.lacking]]
        players = self.card[seats] // SPEEDS
        is_guest = np.isin(players, guests_in(starts))
        given = look_up(starts, self.card[seats])
        uses_standard = is_guest & (given["rating"] == 0) & self.standard_stands_in[seats]
        given[uses_standard] = look_up(starts, cards_of(players[uses_standard], int(Speed.STANDARD)))
        born = self.facts.born.take(players)
        past_peak = past_peaks_of(self.card[seats], self.facts.past_peaks)
        entries = starting_entries(given, past_peak, born, self._debuts(seats), self.seating.basis[seats] // 12, rules)

        self._offer_as_seen(seats, entries, RatingOrigin.GUEST, where=is_guest & (given["rating"] > 0))
        self.own_origin[seats[is_guest]] = RatingOrigin.GUEST
        self._offer_as_own(seats, entries, RatingOrigin.START, where=self.on_previous_list["list"][seats] == 0)
        self._offer_as_seen(seats, entries, RatingOrigin.START, where=~is_guest)

    def _debuts(self, seats: Positions) -> Numbers:
        """The year of each player's first game at any speed."""
        players, player_of_seat = np.unique(self.card[seats] // SPEEDS, return_inverse=True)
        debut = np.full(len(players), self.month // 12)
        np.minimum.at(debut, player_of_seat, self.seating.begun[seats] // 12)
        for speed in Speed:
            earlier = self.history.on(self.month - 1, cards_of(players, int(speed)))["debut"]
            debut = np.where(earlier > 0, np.minimum(debut, earlier), debut)
        return debut.take(player_of_seat)

    def _offer_as_own(
        self, seats: Positions, entries: Entries, origin: RatingOrigin, where: Mask | bool = True
    ) -> None:
        takes_it = (entries["rating"] > 0) & where & (self.own_origin[seats] == int(RatingOrigin.NONE))
        takers = seats[takes_it]
        put(self.own_entry, takers, entries.compress(takes_it))
        self.own_origin[takers] = origin

    def _offer_as_seen(
        self, seats: Positions, entries: Entries, origin: RatingOrigin, where: Mask | bool = True
    ) -> None:
        takes_it = (entries["rating"] > 0) & where & (self.seen_origin[seats] == int(RatingOrigin.NONE))
        takers = seats[takes_it]
        self.seen[takers] = entries["rating"][takes_it]
        self.seen_origin[takers] = origin

    def seats(self) -> Seats:
        has_no_own = (self.own_origin == int(RatingOrigin.NONE)) | (self.own_origin == int(RatingOrigin.GUEST))
        return Seats(
            **vars(self.seating),
            previous=self.previous,
            seen=self.seen,
            seen_origin=self.seen_origin,
            own=np.where(has_no_own, 0, self.own_entry["rating"]),
            own_origin=self.own_origin,
            k=self.own_entry["k"],
            career=self.own_entry["career"],
            peak=self.own_entry["peak"],
            reached=self.own_entry["reached"],
        )
