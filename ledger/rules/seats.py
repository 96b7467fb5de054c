"""Which ratings a game uses. A seat is a card's games on one list that began in one month: they all use the same."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from ledger.dates import Month, months_of
from ledger.records import Array, Speed
from ledger.rules.arrays import compact, joined, put
from ledger.rules.given import in_force, look_up, starting_entries
from ledger.rules.history import ENTRY, SPEEDS, History, cards_of
from ledger.rules.settings import Rulebook, Rules


@dataclass(frozen=True)
class Facts:
    """What a list depends on, besides its games and the lists before it."""

    rulebook: Rulebook
    opening: Month
    born: Array  # Birth years by player; 0 if unknown.
    starts: Array  # GIVEN: starting ratings and guests.


class RatingOrigin(IntEnum):
    NONE = 0
    BASIS = 1
    STANDARD = 2
    PREVIOUS = 3
    START = 4
    GUEST = 5


@dataclass(frozen=True)
class Seats:
    of_side: Array  # [colour, game]: the seat.
    cards: Array  # The cards that have a seat, sorted.
    previous: Array  # Their entries on the previous list.
    rule_sets: list[Rules]  # The settings that govern these games.
    # By seat, earliest month first:
    slot: Array  # Position in `cards`.
    begun: Array
    basis: Array
    rule_set: Array  # Position in `rule_sets`.
    seen: Array  # The rating as an opponent, or 0.
    seen_origin: Array
    own: Array  # The own rating, or 0.
    own_origin: Array
    k: Array
    career: Array  # What a player with no rating on the previous list starts from.
    peak: Array
    reached: Array


def take_seats(month: Month, games: Array, history: History, facts: Facts) -> Seats:
    sides = cards_of(np.stack([games["white"], games["black"]], dtype=np.intp), games["speed"].astype(np.intp))
    cards, side_slots = compact(sides, history.cards)
    starts = months_of(games["start"].copy())
    earliest = int(starts.min(initial=month))
    months, month_of_game = compact(starts - earliest, month - earliest + 1)
    keys, of_side = compact(np.add(side_slots, month_of_game * len(cards), out=sides), len(months) * len(cards))
    sides[:] = of_side  # As indices, which NumPy would otherwise convert at every use.
    month_of_seat, slot = np.divmod(keys, max(len(cards), 1))
    months += earliest
    begun, basis = months.take(month_of_seat), np.maximum(months, facts.opening).take(month_of_seat)

    governing = [facts.rulebook.for_games(max(each, facts.opening)) for each in months.tolist()]
    rule_sets = list(dict.fromkeys(governing))
    rule_set = np.array([rule_sets.index(rules) for rules in governing], np.intp).take(month_of_seat)
    stands_in = np.array([rules.standard_stands_in for rules in rule_sets], bool).take(rule_set)

    previous = history.on(month - 1, cards)
    card, before = cards.take(slot), previous.take(slot)
    entry = joined([before], ENTRY)  # On the basis list; it becomes the entry that the own rating comes from.
    newer = np.flatnonzero((entry["list"] > basis) | (basis >= month))
    put(entry, newer, history.on(basis.take(newer), card.take(newer)))
    seen, had_no_entry = entry["rating"].copy(), entry["list"] == 0
    seen_origin = np.where(seen > 0, np.int8(RatingOrigin.BASIS), np.int8(RatingOrigin.NONE))
    own_origin = np.where(before["rating"] > 0, seen_origin, np.int8(RatingOrigin.NONE))

    def offer(which: Array, entries: Array, source: RatingOrigin, as_own: Array | bool, as_seen: Array | bool) -> None:
        """These seats take these ratings, unless they have one already."""
        exists = entries["rating"] > 0
        wanted = exists & as_own & (own_origin[which] == int(RatingOrigin.NONE))
        put(entry, which[wanted], entries.compress(wanted))
        own_origin[which[wanted]] = source
        wanted = exists & as_seen & (seen_origin[which] == int(RatingOrigin.NONE))
        seen[which[wanted]], seen_origin[which[wanted]] = entries["rating"][wanted], source

    lacking = np.flatnonzero(own_origin == int(RatingOrigin.NONE))
    fast = lacking[stands_in[lacking] & (card[lacking] % SPEEDS != int(Speed.STANDARD))]
    standard = history.on(basis[fast], card[fast] // SPEEDS * SPEEDS)  # RB 7.2.1
    standard["peak"] = standard["reached"] = 0  # The peak and its lock on K stay with their own speed.
    offer(fast, standard, RatingOrigin.STANDARD, True, True)
    offer(lacking, before.take(lacking), RatingOrigin.PREVIOUS, True, False)  # 8.2.4

    rules, given = facts.rulebook.on(month), in_force(facts.starts, month)
    if len(given) or rules.start_rating:
        new = lacking[had_no_entry[lacking]]
        player, start = card[new] // SPEEDS, look_up(given, card[new])
        is_guest = np.isin(player, given["card"][given["guest"]] // SPEEDS)
        borrows = is_guest & (start["rating"] == 0) & stands_in[new]
        start[borrows] = look_up(given, player[borrows] * SPEEDS)
        debut = _debuts(player, begun[new] // 12, history, month)
        entries = starting_entries(start, facts.born.take(player), debut, basis[new] // 12, rules)
        offer(new, entries, RatingOrigin.GUEST, False, is_guest)
        own_origin[new[is_guest]] = RatingOrigin.GUEST
        offer(new, entries, RatingOrigin.START, before["list"][new] == 0, True)

    own = np.where((own_origin == int(RatingOrigin.NONE)) | (own_origin == int(RatingOrigin.GUEST)), 0, entry["rating"])
    return Seats(
        sides, cards, previous, rule_sets, slot, begun, basis, rule_set, seen, seen_origin, own, own_origin,
        entry["k"], entry["career"], entry["peak"], entry["reached"],
    )  # fmt: skip


def _debuts(players: Array, years: Array, history: History, month: Month) -> Array:
    """The year of each player's first game at any speed."""
    distinct, position = np.unique(players, return_inverse=True)
    debut = np.full(len(distinct), month // 12)
    np.minimum.at(debut, position, years)
    for speed in Speed:
        earlier = history.on(month - 1, cards_of(distinct, int(speed)))["debut"]
        debut = np.where(earlier > 0, np.minimum(debut, earlier), debut)
    return debut.take(position)
