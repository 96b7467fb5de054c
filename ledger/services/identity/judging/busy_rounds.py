"""One name against two opponents in one round of a sheet: two people, a slip in a row, or the event's custom."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from ledger.array_types import Pairings
from ledger.results import LAST_PLAYED
from ledger.services.identity.people import Roll

Round = tuple[int, int, int, int]  # Its number, day, speed and thinking time.


def rows_in_doubt(roll: Roll, numbers: Sequence[int]) -> dict[int, list[int]]:
    """By position, the pairings in which somebody has two opponents in a round, where most people there have one.

    `numbers` are the players who were found, so that an opponent in two spellings is one opponent.
    """
    pairings = roll.pairings
    if pairings is None or roll.are_distinct:
        return {}
    # Somebody whose opponent does not come is often paired again.
    played = np.flatnonzero((pairings["round"] > 0) & (pairings["result"] <= LAST_PLAYED))
    if not _has_repeated_seat(pairings[played]):
        return {}

    opponents: dict[tuple[Round, int], set[int]] = defaultdict(set)
    rows: dict[tuple[Round, int], list[int]] = defaultdict(list)
    columns = pairings[["white", "black", "round", "day", "speed", "seconds"]][played].tolist()
    for row, game in zip(played.tolist(), columns, strict=True):
        white, black = game[:2]
        for position, opponent in ((white, black), (black, white)):
            opponents[game[2:], position].add(numbers[opponent] or -opponent)
            rows[game[2:], position].append(row)

    busy = [seat for seat, met in opponents.items() if len(met) > 1]
    people_in = Counter(round_ for round_, _ in opponents)
    busy_in = Counter(round_ for round_, _ in busy)
    if 2 * len(busy) >= len(opponents):  # It is the custom of the whole sheet.
        return {}
    doubted: dict[int, list[int]] = defaultdict(list)
    for round_, position in busy:
        theirs = rows[round_, position]
        is_custom = 2 * busy_in[round_] >= people_in[round_]
        was_settled = roll.was_read is not None and roll.was_read[theirs].all()
        if not is_custom and not was_settled:
            doubted[position] += theirs
    return doubted


def _has_repeated_seat(games: Pairings) -> bool:
    """A quick look, as nearly no sheet has one."""
    positions = np.stack([games["white"], games["black"]]).astype(np.int64)
    seats = np.sort(positions << 16 | games["round"], axis=None)
    return bool((seats[1:] == seats[:-1]).any())
