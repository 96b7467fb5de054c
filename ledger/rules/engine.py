"""One list from its games and the lists before it. Publishing, previewing, explaining and verifying all call this."""

from dataclasses import dataclass

import numpy as np

from ledger.dates import Month
from ledger.records import Array, Speed
from ledger.results import HALF_POINTS
from ledger.rules import pools
from ledger.rules.arithmetic import (
    HIGHEST,
    POINT,
    adjustments,
    caps,
    expected_scores,
    floored,
    is_adjusted,
    k_factors,
    limited_k,
    rounded,
)
from ledger.rules.arrays import is_among, joined, totals
from ledger.rules.games import Verdict, objections
from ledger.rules.history import ENTRY, SPEEDS, History
from ledger.rules.seats import Facts, RatingOrigin, Seats, take_seats
from ledger.rules.settings import Rules


@dataclass(frozen=True)
class RatedList:
    month: Month
    entries: Array  # ENTRY, by card: those whose standing changed.
    groups: Array  # GROUP: what this list adds to the pools.
    # The working.
    games: Array
    seats: Seats
    objection: Array  # By game.
    expected: Array  # [colour, game]
    cap: Array  # By seat.
    k: Array  # By seat, after the 700 rule.
    total: Array  # By slot: the unrounded change.
    base: Array  # By slot: the rating that it is added to.

    def verdicts(self) -> Array:
        """[colour, game]"""
        seats, source = self.seats, self.seats.own_origin
        own = np.select(
            [source == int(RatingOrigin.GUEST), source == int(RatingOrigin.NONE)], [Verdict.GUEST, Verdict.POOLED]
        )
        opponent = (seats.seen == 0) * np.int8(Verdict.OPPONENT_UNRATED)
        verdicts: Array = np.maximum(own.astype(np.int8).take(seats.of_side), opponent.take(seats.of_side[::-1]))
        return np.maximum(verdicts, self.objection, out=verdicts)

    def changes(self) -> Array:
        """[colour, game]: K times the game's worth, in millionths; 0 where it did not count."""
        worth = _half_points(self.games).astype(np.int64) * (POINT // 2) - self.expected
        changes: Array = worth * self.k.take(self.seats.of_side) * (self.verdicts() == Verdict.COUNTED)
        return changes


def _half_points(games: Array) -> Array:
    return HALF_POINTS.take(games["result"], axis=1)


def rate_list(month: Month, games: Array, history: History, earlier_groups: Array, facts: Facts) -> RatedList:
    rules = facts.rulebook.on(month)
    seats = take_seats(month, games, history, facts)
    seat, slots = seats.of_side, len(seats.cards)
    seen = seats.seen.take(seat)
    opponent = seen[::-1]
    objection, cap, expected = _judge(games, seats, seen)
    stands = (objection == 0) & (opponent > 0)
    half_points = _half_points(games)

    is_rated = seats.own > 0
    worth = (half_points * np.int32(POINT // 2) - expected) * stands  # 8.3.2
    seat_games = totals(seat, stands, len(is_rated)) * is_rated
    counted = totals(seats.slot, seat_games, slots)
    k = limited_k(seats.k, counted.take(seats.slot), rules) * is_rated
    total = totals(seats.slot, k * totals(seat, worth, len(k)), slots)

    entries = joined([seats.previous], ENTRY)
    entries["card"], entries["games"] = seats.cards, counted
    _start_newcomers(entries, seats, seat_games)
    if rules.start_by_age:
        _note_debuts(entries, seats, seat_games)
    base = entries["rating"].copy()
    ratings = base + rounded(total)  # 8.3.4
    entries["career"] += counted

    pooled = np.flatnonzero(stands & (seats.own_origin == int(RatingOrigin.NONE)).take(seat))
    colour, game = np.divmod(pooled, max(len(games), 1))
    pool_slots = seats.slot.take(seat.take(pooled))
    pool_cards = seats.cards.take(pool_slots)
    groups = pools.group(month, pool_cards, games["start"][game], half_points.take(pooled), opponent[colour, game])
    examined = np.flatnonzero((np.bincount(pool_slots, minlength=slots) > 0) & (counted == 0))
    all_groups = joined([earlier_groups, groups], pools.GROUP)
    pool = pools.gather(all_groups, seats.cards[examined], entries["last_rated"][examined], month, rules)
    ready = pool.games >= rules.first_games  # 7.1.4
    first = pools.first_ratings(pool.games[ready], pool.half_points[ready], pool.opposition[ready], rules)
    passes = floored(first, rules) > 0
    qualified = examined[ready][passes]
    ratings[qualified] = first[passes]
    entries["games"][qualified] = entries["career"][qualified] = pool.games[ready][passes]

    has_games = entries["games"] > 0
    entries = entries.compress(has_games)
    entries["last_counted"] = month
    was_rated = seats.previous["rating"][has_games] > 0
    _settle(entries, ratings[has_games], was_rated, True, month, facts)
    entries = _with_the_idle(entries, history, month, facts)
    return RatedList(month, entries, groups, games, seats, objection, expected, cap, k, total, base)


def _judge(games: Array, seats: Seats, seen: Array) -> tuple[Array, Array, Array]:
    """Objections, caps and expected scores, each under the settings of the game's basis list."""
    objection = np.zeros(len(games), np.int8)
    cap, row = np.zeros(len(seats.own), np.int16), np.zeros(len(seats.own), np.int32)
    is_standard = seats.cards.take(seats.slot) % SPEEDS == int(Speed.STANDARD)
    tables = [np.zeros(0, np.int32)]
    for number, rules in enumerate(seats.rule_sets):
        governed = seats.rule_set == number
        which = slice(None) if len(seats.rule_sets) == 1 else governed.take(seats.of_side[0])
        objection[which] = objections(games[which], seen[:, which], rules)
        cap = np.where(governed, caps(seats.own, is_standard, rules), cap)
        row = np.where(governed, 2 * number + (cap > 0), row)
        tables += [expected_scores(rules, 0), expected_scores(rules, rules.cap)]
    level = (row * (2 * HIGHEST + 1) + HIGHEST + seats.own).astype(np.int32)
    return objection, cap, np.concatenate(tables).take(level.take(seats.of_side) - seen[::-1])


def _earliest_counted(is_wanted: Array, seats: Seats, seat_games: Array) -> tuple[Array, Array]:
    """The wanted slots that have a counted game, and the earliest seat of each that has one."""
    candidates = np.flatnonzero((seat_games > 0) & is_wanted.take(seats.slot))
    slot, earliest = np.unique(seats.slot[candidates], return_index=True)
    return slot, candidates[earliest]


def _start_newcomers(entries: Array, seats: Seats, seat_games: Array) -> None:
    """A player with no rating on the previous list starts from their counted game with the earliest basis list."""
    slot, seat = _earliest_counted(entries["rating"] == 0, seats, seat_games)
    entries["rating"][slot], entries["career"][slot] = seats.own[seat], seats.career[seat]
    entries["peak"][slot] = np.maximum(entries["peak"][slot], seats.peak[seat])
    entries["reached"][slot] = np.maximum(entries["reached"][slot], seats.reached[seat])
    entries["debut"][slot] = np.where(entries["list"][slot] > 0, entries["debut"][slot], seats.begun[seat] // 12)


def _note_debuts(entries: Array, seats: Seats, seat_games: Array) -> None:
    """A player from the opening list may start another speed by age, which goes by the year of their first game."""
    slot, seat = _earliest_counted(entries["debut"] == 0, seats, seat_games)
    entries["debut"][slot] = seats.begun[seat] // 12


def _settle(entries: Array, ratings: Array, was_rated: Array, meets_floor: bool, month: Month, facts: Facts) -> None:
    """Puts new ratings on the list: the adjustment, the floor, then the peak, and K last (8.3.3)."""
    rules = facts.rulebook.on(month)
    ratings = ratings + adjustments(ratings, month, rules)
    entries["list"], entries["rating"] = month, floored(ratings, rules) if meets_floor else ratings
    entries["last_rated"][was_rated & (entries["rating"] == 0)] = month - 1
    entries["peak"] = np.maximum(entries["peak"], entries["rating"])
    entries["k"] = k_factors(entries, facts.born.take(entries["card"] // SPEEDS), month // 12, rules)


def _floor(rules: Rules) -> tuple[int, bool]:
    return rules.floor, rules.floor_holds


def _with_the_idle(entries: Array, history: History, month: Month, facts: Facts) -> Array:
    """A new year, new settings or an adjustment can change a player who had no game."""
    rules, earlier = facts.rulebook.on(month), facts.rulebook.on(month - 1)
    if month % 12 and rules == earlier and not is_adjusted(month, rules):
        return entries
    idle = history.whole(month - 1)
    idle = idle.compress((idle["rating"] > 0) & ~is_among(idle["card"], entries["card"]))
    rating, k = idle["rating"].copy(), idle["k"].copy()
    idle["games"] = 0
    _settle(idle, rating, rating > 0, is_adjusted(month, rules) or _floor(rules) != _floor(earlier), month, facts)
    entries = joined([entries, idle.compress((idle["rating"] != rating) | (idle["k"] != k))], ENTRY)
    return entries.take(np.argsort(entries["card"], kind="stable"))
