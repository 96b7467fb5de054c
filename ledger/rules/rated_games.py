"""The change that some games make when they are rated together: a list's games or, on a ladder, a day's."""

from dataclasses import dataclass

import numpy as np

from ledger.array_types import Entries, Games, Mask, Numbers, Positions, Ratings
from ledger.dates import Month
from ledger.results import HALF_POINTS
from ledger.rules.arithmetic import HIGHEST, capped, caps, expected_scores, limited_k, rounded, surplus
from ledger.rules.arrays import copied
from ledger.rules.games import Verdict, objections
from ledger.rules.guests import with_event_ratings
from ledger.rules.history import History, is_standard
from ledger.rules.seats import Facts, RatingOrigin, Seats, take_seats
from ledger.rules.settings import Rules


@dataclass(frozen=True)
class RatedGames:
    """The working."""

    month: Month
    games: Games
    seats: Seats
    objection: Numbers  # By game.
    counts: Mask  # [colour, game]: it goes to the player's rating or to their pool.
    expected: Numbers  # [colour, game]
    cap: Numbers  # By seat.
    k: Numbers  # By seat, after the 700 rule.
    total: Numbers  # By slot: the unrounded change.
    gain: Numbers  # By slot: the change in whole points.
    base: Ratings  # By slot: the rating that it is added to.
    starting_seats: Positions  # The seats that gave a base to those who had no rating before.

    def verdicts(self) -> Numbers:
        """[colour, game]: the Verdict."""
        seats = self.seats
        is_guest = seats.own_origin == int(RatingOrigin.GUEST)
        is_unrated = seats.own_origin == int(RatingOrigin.NONE)
        for_player = np.select([is_guest, is_unrated], [Verdict.GUEST, Verdict.POOLED]).astype(np.int8)
        for_opponent = np.where(seats.seen == 0, np.int8(Verdict.OPPONENT_UNRATED), np.int8(Verdict.COUNTED))
        verdicts: Numbers = np.maximum(for_player.take(seats.of_side), for_opponent.take(seats.of_side[::-1]))
        return np.maximum(verdicts, self.objection, out=verdicts)

    def differences(self) -> tuple[Numbers, Numbers]:
        """[colour, game]: the own rating minus the opponent's, as it is and as it counts."""
        seats = self.seats
        differences = seats.own.take(seats.of_side) - seats.seen.take(seats.of_side[::-1])
        return differences, capped(differences, self.cap.take(seats.of_side))

    def changes(self) -> Numbers:
        """[colour, game]: K times the game's surplus, in millionths; 0 where it did not count."""
        k = self.k.take(self.seats.of_side).astype(np.int64, copy=False)
        is_counted = self.verdicts() == Verdict.COUNTED
        changes: Numbers = k * surplus(_half_points(self.games), self.expected) * is_counted
        return changes


def rate_games(month: Month, games: Games, history: History, facts: Facts) -> tuple[RatedGames, Entries, Ratings]:
    """Also returns, by slot, each entry with these games counted, and its new rating before the floor."""
    rules = facts.rulebook.on(month)
    seats = take_seats(month, games, history, facts)
    seats = with_event_ratings(seats, games, facts.event_ratings)

    # Which games count. These arrays are [colour, game].
    seen = seats.seen.take(seats.of_side)
    opponents = seen[::-1]
    objection = _objections(games, seats, seen)
    counts = (objection == 0) & (opponents > 0)

    # The change, for the rated.
    is_rated = seats.own > 0
    cap = _caps(seats)  # 8.3.1
    expected = _expected_scores(seats, cap, opponents)  # 8.1.2
    seat_surplus = seats.sum_by_seat(surplus(_half_points(games), expected) * counts)  # 8.3.2
    seat_games = seats.sum_by_seat(counts) * is_rated
    card_games = seats.sum_by_card(seat_games)
    k = limited_k(seats.k, card_games.take(seats.slot), rules) * is_rated  # 8.3.3
    total = seats.sum_by_card(k * seat_surplus)
    gain = rounded(total)  # 8.3.4

    entries, starting_seats = _entries_to_change(seats, seat_games, rules)
    base = entries["rating"].copy()
    entries["games"] = card_games
    entries["career"] += card_games
    rated = RatedGames(month, games, seats, objection, counts, expected, cap, k, total, gain, base, starting_seats)
    return rated, entries, base + gain


def _half_points(games: Games) -> Numbers:
    """[colour, game]"""
    return HALF_POINTS.take(games["result"], axis=1)


def _objections(games: Games, seats: Seats, seen: Ratings) -> Numbers:
    """By game, under the settings of its basis list."""
    if len(seats.rule_sets) == 1:
        return objections(games, seen, seats.rule_sets[0])
    objection = np.zeros(len(games), np.int8)
    for number, rules in enumerate(seats.rule_sets):
        is_governed = (seats.rule_set == number).take(seats.of_side[0])
        objection[is_governed] = objections(games[is_governed], seen[:, is_governed], rules)
    return objection


def _caps(seats: Seats) -> Numbers:
    """By seat, under the settings of its basis list."""
    is_standard_seat = is_standard(seats.cards.take(seats.slot))
    cap = np.zeros(len(seats.own), np.int16)
    for number, rules in enumerate(seats.rule_sets):
        cap = np.where(seats.rule_set == number, caps(seats.own, is_standard_seat, rules), cap)
    return cap


def _expected_scores(seats: Seats, cap: Numbers, opponents: Ratings) -> Numbers:
    """[colour, game], under the settings of the game's basis list."""
    # Each rule set has two tables, without its cap and with it. Laid end to end, they all take one look-up.
    tables: list[Numbers] = [np.zeros(0, np.int32)]
    for rules in seats.rule_sets:
        tables.append(expected_scores(rules, 0))
        tables.append(expected_scores(rules, rules.cap))
    table_of_seat = 2 * seats.rule_set + (cap > 0)
    middle_of_table = table_of_seat * (2 * HIGHEST + 1) + HIGHEST
    own_place = (middle_of_table + seats.own).astype(np.int32)
    return np.concatenate(tables).take(own_place.take(seats.of_side) - opponents)


def _entries_to_change(seats: Seats, seat_games: Numbers, rules: Rules) -> tuple[Entries, Positions]:
    """By slot, what this list's change is added to; and the seats from which newcomers start."""
    entries = copied(seats.previous)
    entries["card"] = seats.cards
    starting_seats = _earliest_counted_seats(entries["rating"] == 0, seats, seat_games)
    _start_newcomers(entries, seats, starting_seats)
    if rules.start_by_age:
        # A player from the opening list may start another speed by age, which goes by the year of their first game.
        debut_seats = _earliest_counted_seats(entries["debut"] == 0, seats, seat_games)
        entries["debut"][seats.slot[debut_seats]] = seats.begun[debut_seats] // 12
    return entries, starting_seats


def _earliest_counted_seats(is_wanted: Mask, seats: Seats, seat_games: Numbers) -> Positions:
    """For each wanted slot that has a counted game, the earliest seat that has one."""
    candidates = np.flatnonzero((seat_games > 0) & is_wanted.take(seats.slot))
    _, earliest = np.unique(seats.slot[candidates], return_index=True)
    return candidates[earliest]


def _start_newcomers(entries: Entries, seats: Seats, seat: Positions) -> None:
    """A player with no rating on the previous list starts from their counted game with the earliest basis list."""
    slot = seats.slot[seat]
    entries["rating"][slot] = seats.own[seat]
    entries["career"][slot] = seats.career[seat]
    entries["peak"][slot] = np.maximum(entries["peak"][slot], seats.peak[seat])
    entries["reached"][slot] = np.maximum(entries["reached"][slot], seats.reached[seat])
    was_listed = entries["list"][slot] > 0
    entries["debut"][slot] = np.where(was_listed, entries["debut"][slot], seats.begun[seat] // 12)
