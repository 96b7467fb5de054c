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
        one_way = _without_return_game(groups)
        lone = [rows for rows in one_way if len(rows) > 1]
        if copied:
            whole_days += [match for rows in copied for match in _copies(rows, len(rows) // times)]
            whole_days += _with_two_results(others)
            is_one_series = len(groups) <= 2 and _count_pairs(groups) == 1
            is_telling |= bool(lone) or not is_one_series
            repeats = [match for rows in lone if len(rows) % times for match in _copies(rows, 1)]
        else:
            repeats = [match for rows in lone for match in _copies(rows, 1)]
            repeats += _with_two_results([rows for rows in one_way if rows[0].round and rows[0].white])
        if repeats:
            yield repeats
    if is_telling:
        yield whole_days


def _times_copied(groups: Groups) -> int:
    """How often the day's rows stand in the file, or 0.

    Most of the rows will do, but not in one pair's series, nor in a round of matches, where games recur by chance.
    """
    size = sum(map(len, groups))
    fewest = min((len(rows) for rows in groups if len(rows) > 1), default=0)
    times = 0
    most_rows = 0
    for candidate in range(2, fewest + 1):
        copied = [rows for rows in groups if len(rows) % candidate == 0]
        count = sum(map(len, copied))
        is_by_chance = _count_pairs(copied) == 1 or any(rows[0].round for rows in copied)
        is_enough = count == size or (count >= MOST_OF_A_DAY * size and not is_by_chance)
        if is_enough and count >= most_rows:
            times = candidate
            most_rows = count
    return times


def _count_pairs(groups: Groups) -> int:
    return len({rows[0].players for rows in groups})


def _with_two_results(groups: Groups) -> list[Match]:
    """Among the rows that stand once: those that differ only in the result."""
    singles = [rows[0] for rows in groups if len(rows) == 1]
    alike = grouped(singles, lambda row: (row.players, row.white, row.round)).values()
    return [match for rows in alike for match in _copies(rows, 1)]


def _without_return_game(groups: Groups) -> Groups:
    """Two who play again change colours. Where those are not noted, fast games are taken to be a series."""
    colours = {(rows[0].players, rows[0].round, rows[0].white) for rows in groups}
    ways = Counter((players, round_) for players, round_, _ in colours)
    one_way = [rows for rows in groups if ways[rows[0].players, rows[0].round] == 1]
    return [rows for rows in one_way if rows[0].white or rows[0].speed <= Speed.STANDARD]


def _copies(rows: list[Game], originals: int) -> list[Match]:
    return [Match(row, rows[index % originals]) for index, row in enumerate(rows[originals:])]
