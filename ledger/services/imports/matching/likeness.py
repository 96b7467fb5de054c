"""When a row is like a game. Likeness only ever decides whether to ask."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from math import gcd

from ledger.dates import Day
from ledger.records import Speed
from ledger.results import Result
from ledger.services.imports.loading.games import (
    Game,
    Match,
    by_pair,
    by_pair_or_player_and_day,
    by_pair_or_seat,
    grouped,
)
from ledger.services.imports.loading.nearby import NEAR_DAYS

MOST_OF_A_DAY = 0.75
ENOUGH_EVIDENCE = 4


def pair_off(
    rows: Iterable[Game],
    games: Iterable[Game],
    keys: Callable[[Game], Iterable[Hashable]],
    fits: Callable[[Match], bool],
) -> list[Match]:
    """Gives rows one game each that shares a key with them and fits. The closest matches are made first."""
    # Games that are alike in everything are tried once, so two friends' thousand games cost no more than a few.
    alike: dict[Hashable, list[list[Game]]] = defaultdict(list)
    for group in grouped(games, lambda game: game[1:]).values():
        for key in keys(group[0]):
            alike[key].append(group)
    offers = []
    for row in rows:
        for group in (group for key in keys(row) for group in alike.get(key, ())):
            match = Match(row, group[0])
            if fits(match):
                offers.append((len(match.differences), "date" in match.differences, row, group))
    matches: dict[int, Match] = {}
    for _, _, row, group in sorted(offers, key=lambda offer: offer[:2]):
        if group and row.position not in matches:
            matches[row.position] = Match(row, group.pop(0))
    return sorted(matches.values())


def find_edits(rows: list[Game], missing: list[Game], let_go: list[Game], last_day: Day) -> list[Match]:
    """New rows that are like games that have left the source, whose latest day was `last_day`.

    Rows that were `let_go`, as by trimming, need no explaining, and their pairs meet again as the season goes on.
    """
    needs_explaining = {game.position for game in missing}

    def is_edit(match: Match) -> bool:
        if "date" not in match.differences:
            return True
        signs = (match.differences == {"date"}, match.row.first < last_day, match.game.position in needs_explaining)
        return sum(signs) >= 2

    edits = pair_off(rows, missing + let_go, by_pair_or_player_and_day, is_edit)
    taken = {game.position for match in edits for game in match}
    for day in grouped(let_go, lambda game: game.first).values():
        free_rows = [row for row in rows if row.position not in taken]
        moved = pair_off(free_rows, day, by_pair, lambda match: match.differences == {"date"})
        is_whole = len(moved) == len(day) and len({match.row.first for match in moved}) == 1
        if is_whole and taken.isdisjoint(game.position for game in day):
            edits += moved
            taken.update(match.row.position for match in moved)
    return edits


def is_copy(match: Match) -> bool:
    """A game from another source, on the same day, that differs in one thing at most or fills the same round."""
    row, game = match
    differences = match.differences - {"clock", "list"}
    if differences & {"date", "round"}:
        return False
    if row.event and row.round and (row.event, row.round) == (game.event, game.round):
        return "speed" not in differences or len(differences) == 1
    if row.is_typed and "result" in differences:
        return False  # Whoever types in one game means to add it.
    if not (row.event and game.event):
        differences.discard("event")
    elif row.first < row.last and game.first < game.last and (row.first, row.last) != (game.first, game.last):
        differences.add("dates")  # Two events that merely overlap.
    return len(differences) <= 1 and "opponent" not in differences


def find_copies(rows: list[Game], games: list[Game], size_of_day: Callable[[Game], int]) -> list[Match]:
    """Rows that are like games from elsewhere: a day's games as a whole, whatever their date, or one at a time."""
    copies: list[Match] = []
    days_of_pair = defaultdict(set)
    stored_days = grouped(games, day_of)
    for game in games:
        days_of_pair[game.players].add(day_of(game))
    taken: set[int] = set()

    def free(side: list[Game]) -> list[Game]:
        return [game for game in side if game.position not in taken]

    for day_rows in grouped(rows, day_of).values():
        shared = Counter(day for row in day_rows for day in days_of_pair[row.players])
        for day in sorted(shared, key=lambda day: abs(day[0] - day_rows[0].first)):
            if shared[day] < MOST_OF_A_DAY * min(size_of_day(day_rows[0]), size_of_day(stored_days[day][0])):
                continue
            matches = pair_off(free(day_rows), free(stored_days[day]), by_pair, lambda _: True)
            if matches and _is_copied_day(matches, size_of_day(matches[0].row), size_of_day(matches[0].game)):
                copies += matches
                taken.update(game.position for match in matches for game in match)
    return copies + pair_off(free(rows), free(games), by_pair_or_seat, is_copy)


def day_of(game: Game) -> tuple[Day, int, int]:
    return game.first, game.event, game.source


def _is_copied_day(matches: list[Match], *sizes: int) -> bool:
    """Whether two days have more in common than chance would give."""
    same = [match for match in matches if match.differences <= {"date", "event"}]
    row, game = matches[0]
    evidence = len({match.row.players for match in same})
    evidence += len(same) == max(sizes)
    is_near = row.first - NEAR_DAYS <= game.last and game.first - NEAR_DAYS <= row.last
    evidence += is_near
    # A typed game is dated today unless the user says otherwise.
    evidence += 2 * (is_near and row.is_typed != game.is_typed)
    return len(same) >= MOST_OF_A_DAY * min(sizes) and evidence >= ENOUGH_EVIDENCE


def takes_its_place(match: Match) -> bool:
    """Whether a game and a bye or an open pairing are one. A postponed game is played on another day."""
    row, game = match
    if match.differences & {"event", "round"} or not (row.is_placeholder or game.is_placeholder):
        return False
    is_postponed = game.result == Result.NOT_YET and row.players == game.players and row.first == row.last
    return is_postponed or ("date" not in match.differences and (game.is_placeholder or row.players == game.players))


def find_repeats(days: Iterable[list[list[Game]]]) -> Iterator[list[Match]]:
    """Rows that repeat an earlier row of their own file, by cause. Each day is its groups of identical rows."""
    whole_days: list[Match] = []
    is_telling = False
    for groups in days:
        times = gcd(*map(len, groups))
        if times > 1:
            whole_days += [match for rows in groups for match in _copies(rows, len(rows) // times)]
            is_one_series = len(groups) <= 2 and len({rows[0].players for rows in groups}) == 1
            is_telling |= not is_one_series or bool(_without_return_game(groups))
        elif lone := _without_return_game(groups):
            yield [match for rows in lone for match in _copies(rows, 1)]
    if is_telling:
        yield whole_days


def _without_return_game(groups: list[list[Game]]) -> list[list[Game]]:
    """Two who play again change colours. Where those are not noted, fast games are taken to be a series."""
    colours = {(rows[0].players, rows[0].white) for rows in groups}
    ways = Counter(players for players, _ in colours)
    lone = [rows for rows in groups if len(rows) > 1 and ways[rows[0].players] == 1]
    return [rows for rows in lone if rows[0].white or rows[0].speed <= Speed.STANDARD]


def _copies(rows: list[Game], originals: int) -> list[Match]:
    return [Match(row, rows[index % originals]) for index, row in enumerate(rows[originals:])]
