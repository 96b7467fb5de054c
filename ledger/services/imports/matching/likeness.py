"""When a row is like a game. Likeness only ever decides whether to ask."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

from ledger.dates import Day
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


def find_edits(
    rows: list[Game], missing: list[Game], trimmed: list[Game], left_earlier: list[Game], last_day: Day
) -> list[Match]:
    """New rows that are like games that have left the source, whose latest day was `last_day`.

    Games that are trimmed off, or left earlier, need no explaining, and their pairs meet again as the season goes on.
    """
    needs_explaining = {game.position for game in missing}
    has_just_left = {game.position for game in missing + trimmed}

    def is_edit(match: Match) -> bool:
        if "date" not in match.differences:
            return True
        if match.row.first < last_day:
            return match.game.position in has_just_left
        return match.differences == {"date"} and match.game.position in needs_explaining

    edits = pair_off(rows, missing + trimmed + left_earlier, by_pair_or_player_and_day, is_edit)
    taken = {game.position for match in edits for game in match}
    for day in grouped(trimmed, lambda game: game.first).values():
        free_rows = [row for row in rows if row.position not in taken]
        moved = pair_off(free_rows, day, by_pair, lambda match: match.differences <= {"date", "result"})
        if _is_moved_day(moved, day) and taken.isdisjoint(game.position for game in day):
            edits += moved
            taken.update(match.row.position for match in moved)
    return edits


def _is_moved_day(matches: list[Match], day: list[Game]) -> bool:
    """All its pairings stand under one other date, and no more results differ than agree."""
    if len(matches) < len(day) or len({match.row.first for match in matches}) > 1:
        return False
    return 2 * sum("result" in match.differences for match in matches) <= len(day)


def is_copy(match: Match) -> bool:
    """A game from another source, on the same day, that differs in one thing at most or fills the same round."""
    row, game = match
    differences = match.differences - {"clock", "list"}
    if differences & {"date", "round"}:
        return False
    if _is_same_round(match):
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


def find_retyped(rows: list[Game], games: list[Game], copies: list[Match]) -> list[Match]:
    """Beyond the `copies`: a night is typed from memory or in several goes, so a date or a result may be a slip."""

    def is_retyped(match: Match) -> bool:
        if "date" not in match.differences:
            return True
        is_near = match.game.first - NEAR_DAYS <= match.row.first <= match.game.last + NEAR_DAYS
        return is_near and match.differences.isdisjoint({"result", "colours", "round"})

    taken = {game.position for match in copies for game in match}
    free_rows = [row for row in rows if row.position not in taken]
    free_games = [game for game in games if game.position not in taken]
    return pair_off(free_rows, free_games, by_pair, is_retyped)


def day_of(game: Game) -> tuple[Day, int, int]:
    return game.first, game.event, game.source


def _is_copied_day(matches: list[Match], *sizes: int) -> bool:
    """Whether two days have more in common than chance would give."""
    same = [match for match in matches if _agrees(match)]
    if len(same) < MOST_OF_A_DAY * min(sizes):
        return False
    if all(map(_is_same_round, same)) and len(same) >= MOST_OF_A_DAY * sizes[0]:
        return True
    row, game = matches[0]
    is_whole = len(same) == max(sizes)
    is_near = row.first - NEAR_DAYS <= game.last and game.first - NEAR_DAYS <= row.last
    if is_near and row.is_typed != game.is_typed:
        return True  # A typed game is dated today unless the user says otherwise.
    if is_near and max(sizes) == 1 and "date" in matches[0].differences and not row.is_typed:
        return True  # A file of one game shares no row with its mended version.
    return len({match.row.players for match in same}) + is_whole + is_near >= ENOUGH_EVIDENCE


def _agrees(match: Match) -> bool:
    """For a pair's two games. Two reports of one day may differ in anything but the result."""
    differences = match.differences
    if "date" in differences:
        return differences <= {"date", "event"}
    is_return_game = {"colours", "round"} <= differences
    return "result" not in differences and not is_return_game


def _is_same_round(match: Match) -> bool:
    row, game = match
    return bool(row.event and row.round) and (row.event, row.round) == (game.event, game.round)


def find_pasted_days(rows: list[Game], known: list[Game], size_of_day: Callable[[Game], int]) -> Iterator[list[Match]]:
    """New days that only repeat, under another date, games that the same file had before."""
    known_by_pair = grouped(known, lambda game: game.players)
    for day_rows in grouped(rows, day_of).values():
        pairs = {row.players for row in day_rows}
        if not pairs <= known_by_pair.keys():
            continue
        for day in grouped((game for pair in pairs for game in known_by_pair[pair]), day_of).values():
            matches = pair_off(day_rows, day, by_pair, lambda match: match.differences - {"round"} == {"date"})
            is_whole_day = len(pairs) >= ENOUGH_EVIDENCE and len(matches) == size_of_day(day[0])
            if len(matches) == len(day_rows) and (is_whole_day or all(map(_is_same_round, matches))):
                yield matches
                break


def takes_its_place(match: Match) -> bool:
    """Whether a game and a bye or an open pairing are one. A postponed game is played on another day."""
    row, game = match
    if match.differences & {"event", "round"} or not (row.is_placeholder or game.is_placeholder):
        return False
    is_postponed = game.result == Result.NOT_YET and row.players == game.players and row.first == row.last
    return is_postponed or ("date" not in match.differences and (game.is_placeholder or row.players == game.players))
