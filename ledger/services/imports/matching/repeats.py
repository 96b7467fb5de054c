"""Rows that repeat an earlier row of their own file, as in a pasted block or a copied tab."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ledger.records import Speed
from ledger.services.imports.loading.games import Game, Match, grouped
from ledger.services.imports.matching.likeness import MOST_OF_A_DAY

Groups = list[list[Game]]  # One day's rows, with those that are alike together.


def find_repeats(days: Iterable[Groups]) -> Iterator[list[Match]]:
    """By cause. Days that are copied as a whole have one cause."""
    whole_days: list[Match] = []
    is_telling = False
    for groups in days:
        times = _times_copied(groups)
        copied = [rows for rows in groups if times and len(rows) % times == 0]
        others = [rows for rows in groups if not times or len(rows) % times]
        lone = _without_return_game(groups)
        if copied:
            whole_days += [match for rows in copied for match in _copies(rows, len(rows) // times)]
            whole_days += _mended_in_one_copy(others)
            is_one_series = len(groups) <= 2 and _count_pairs(groups) == 1
            is_telling |= bool(lone) or not is_one_series
        if repeats := [match for rows in lone if rows in others for match in _copies(rows, 1)]:
            yield repeats
    if is_telling:
        yield whole_days


def _times_copied(groups: Groups) -> int:
    """How often most of the day's rows stand in the file, or 0. In one pair's series, it takes all the rows."""
    size = sum(map(len, groups))
    times = 0
    most_rows = 0
    for candidate in range(2, min(len(rows) for rows in groups if len(rows) > 1) + 1):
        copied = [rows for rows in groups if len(rows) % candidate == 0]
        count = sum(map(len, copied))
        is_enough = count == size or (count >= MOST_OF_A_DAY * size and _count_pairs(copied) > 1)
        if is_enough and count >= most_rows:
            times = candidate
            most_rows = count
    return times


def _count_pairs(groups: Groups) -> int:
    return len({rows[0].players for rows in groups})


def _mended_in_one_copy(groups: Groups) -> list[Match]:
    """Among the rows of a copied day that stand once: those that differ only in the result."""
    singles = [rows[0] for rows in groups if len(rows) == 1]
    alike = grouped(singles, lambda row: (row.players, row.white, row.round)).values()
    return [match for rows in alike for match in _copies(rows, 1)]


def _without_return_game(groups: Groups) -> Groups:
    """Two who play again change colours. Where those are not noted, fast games are taken to be a series."""
    colours = {(rows[0].players, rows[0].round, rows[0].white) for rows in groups}
    ways = Counter((players, round_) for players, round_, _ in colours)
    lone = [rows for rows in groups if len(rows) > 1 and ways[rows[0].players, rows[0].round] == 1]
    return [rows for rows in lone if rows[0].white or rows[0].speed <= Speed.STANDARD]


def _copies(rows: list[Game], originals: int) -> list[Match]:
    return [Match(row, rows[index % originals]) for index, row in enumerate(rows[originals:])]
