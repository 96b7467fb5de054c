"""The ratings that were given and not earned, as they stand after merges: what the engine needs beside the games."""

from collections.abc import Iterable

import numpy as np

from ledger.array_types import Adjustments, Cards, Days, EventRatings, GivenRatings, Peaks
from ledger.dates import FOR_EVER, Month
from ledger.rules.arrays import distinct, joined, pair_keys
from ledger.rules.given import NO_PEAKS, PEAK, guests_in, highest_by_card, in_force
from ledger.rules.history import SPEEDS, cards_of
from ledger.rules.seats import Facts
from ledger.services.state.frame import Frame
from ledger.store.connection import is_writing
from ledger.store.people import players
from ledger.store.people.guests import has_guests, read_event_ratings
from ledger.store.ratings import packs
from ledger.store.ratings.adjustments import read_adjustments
from ledger.store.ratings.given import OPENINGS, STARTS, read_given
from ledger.store.ratings.packs import Pack
from ledger.store.ratings.past_lists import read_past_ratings
from ledger.store.results import games


class LedgerState(Frame):
    """The frame, with the opening, starting, past, adjusted and guests' ratings."""

    def _handed_over(self, given: GivenRatings) -> GivenRatings:
        """A dropped player's rating serves the kept one in a speed where they have none."""
        if not self.merges:
            return given
        cards = self._kept_cards(given["card"])
        is_own = cards == given["card"]
        offered = np.flatnonzero(~is_own & ~given["guest"] & ~np.isin(cards, cards[is_own]))
        _, first_offers = np.unique(cards[offered], return_index=True)
        givers = given["card"][offered[first_offers]]
        used = is_own | (np.isin(given["card"], givers) & ~given["guest"])
        given = given[used]
        given["card"] = cards[used]
        ordered: GivenRatings = given.take(np.argsort(given["card"], kind="stable"))
        return ordered

    def openings(self, numbers: Iterable[int] | None = None) -> GivenRatings:
        return self._handed_over(read_given(self.connection, OPENINGS, numbers and self.with_dropped(numbers)))

    def starts(self, numbers: Iterable[int] | None = None) -> GivenRatings:
        return self._handed_over(read_given(self.connection, STARTS, numbers and self.with_dropped(numbers)))

    def past_ratings(self, months: Iterable[Month], numbers: Iterable[int] | None = None) -> GivenRatings:
        """By list, then card. A dropped player's rating serves the kept one on a list where they have none."""
        stored = read_past_ratings(self.connection, months, None if numbers is None else self.with_dropped(numbers))
        if not self.merges:
            return stored
        cards = self._kept_cards(stored["card"])
        own_first = np.argsort(cards != stored["card"], kind="stable")
        stored["card"] = cards
        stored = stored.take(own_first)
        _, firsts = np.unique(pair_keys(stored["since"], stored["card"]), return_index=True)
        return stored.take(firsts)

    def _kept_cards(self, cards: Cards) -> Cards:
        return cards_of(self.kept(cards // SPEEDS), cards % SPEEDS)

    def past_peaks(self, numbers: Iterable[int] | None = None) -> Peaks:
        """Each card's highest rating on the past lists, by card."""
        if not self.past_lists:
            return NO_PEAKS
        if numbers is None:
            peaks = self._packed_peaks()
        else:
            peaks = _peaks_in(read_past_ratings(self.connection, self.past_lists, self.with_dropped(numbers)))
        return highest_by_card(self._kept_cards(peaks["card"]), peaks["peak"]) if self.merges else peaks

    def _packed_peaks(self) -> Peaks:
        """So that publishing never reads the past lists. If the pack is missing, a writer stores it."""
        first = self.published.start
        peaks = packs.read_pack(self.connection, Pack.PAST_PEAKS, first)
        if peaks is None:
            peaks = self.peaks_from_past_lists()
            if first and is_writing(self.connection):
                packs.write_pack(self.connection, Pack.PAST_PEAKS, first, peaks)
        return peaks

    def peaks_from_past_lists(self) -> Peaks:
        """Everybody's, before any merge. A list at a time, as all of them may not fit in memory."""
        peaks = NO_PEAKS
        for month in self.past_lists:
            ratings = read_past_ratings(self.connection, [month], fields=("card", "rating", "peak"))
            both = joined([peaks, _peaks_in(ratings)], PEAK)
            peaks = highest_by_card(both["card"], both["peak"])
        return peaks

    def adjustments(self, numbers: list[int] | None = None) -> Adjustments:
        """By list, then card. Where merged records each have one, the later holds."""
        stored = read_adjustments(self.connection)
        stored["card"] = self._kept_cards(stored["card"])
        if numbers is not None:
            stored = stored[np.isin(stored["card"] // SPEEDS, numbers)]
        stored = stored[np.lexsort((-stored["line"], stored["card"], stored["list"]))]
        _, latest = np.unique(stored[["list", "card"]], return_index=True)
        return stored[latest]

    def last_days(self) -> Days:
        """Each event's last day, on which a ladder rates its undated games."""
        return games.last_days(self.connection) if self.rulebook.has_ladder else np.zeros(1, np.int32)

    def guests(self, numbers: Iterable[int] | None = None, month: Month = FOR_EVER) -> set[int]:
        """Those of these players, or of all, who are guests now or on that list."""
        if not has_guests(self.connection):
            return set()
        starts = in_force(self.starts(numbers), month)
        return set(guests_in(starts).tolist())

    def visitors(self, numbers: list[int] | None = None) -> set[int]:
        """The guests who have no fixed rating: those whom only a report has brought."""
        if not has_guests(self.connection):
            return set()
        starts = in_force(self.starts(numbers))
        players = starts["card"] // SPEEDS
        return set(np.setdiff1d(players[starts["guest"]], players[starts["rating"] > 0]).tolist())

    def event_ratings(self, numbers: list[int] | None = None, events: Iterable[int] | None = None) -> EventRatings:
        """Guests' ratings for single events. A guest who was merged into a member turned out to be none."""
        ratings = read_event_ratings(self.connection, numbers and self.with_dropped(numbers), events)
        holders = self.kept(ratings["player"])
        is_dropped = holders != ratings["player"]
        if not is_dropped.any():
            return ratings
        starts = self.starts(distinct(holders[is_dropped]).tolist())
        was_guest = np.isin(holders, guests_in(starts))
        ratings["player"] = holders
        return ratings.compress(was_guest | ~is_dropped)

    def facts(self, numbers: list[int] | None = None, earliest: Month = 0) -> Facts:
        """For these players or for all, on lists and basis lists from `earliest` on."""
        rule_sets = [rules for _, rules in self.rulebook.rule_sets]
        # An adult's year changes nothing, and most players are adults.
        youngest_adult = earliest // 12 - max(rules.k_junior_age for rules in rule_sets) - 1
        since = 1 if any(rules.start_by_age for rules in rule_sets) else max(youngest_adult, 1)
        wanted = None if numbers is None else np.array(numbers, int)
        born = players.birth_years(self.connection, wanted, since)
        return Facts(
            self.rulebook,
            self.opening,
            born,
            self.starts(numbers),
            self.adjustments(numbers),
            self.last_days(),
            event_ratings=self.event_ratings(numbers),
            past_peaks=self.past_peaks(numbers),
        )


def _peaks_in(ratings: GivenRatings) -> Peaks:
    """A peak that a list gives was a published rating too."""
    return highest_by_card(ratings["card"], np.maximum(ratings["rating"], ratings["peak"]))
