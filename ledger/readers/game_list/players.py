"""The players of listed games, and the byes among the games."""

from itertools import pairwise

import numpy as np

from ledger.array_types import Mask, Numbers, Pairings, Positions
from ledger.messages import Phrase, Problem
from ledger.readers.fields import people
from ledger.readers.files.text import plain
from ledger.readers.game_list.cells import GameCells, numbered
from ledger.readers.limits import LONGEST_TEXT
from ledger.records import NOBODY, Entrant
from ledger.results import HALF_POINTS, Result

_UNNAMED = -2  # An empty cell, where NOBODY is one that says "bye".
NO_NAMES = frozenset(("", "?", "-", "nn", "n.n.", "n.n", "#n/a", "#ref!", "#name?", "#value!"))
_SIDES = ("white", "black")
_NO_WHITE = Phrase('this game has no white player: add the name, or write "bye" in its place')
_NO_BLACK = Phrase('this game has no black player: add the name, or write "bye" in its place')


def _both_sides(games: GameCells, suffix: str) -> list[str]:
    """White's cells, then Black's."""
    return games.column(f"white{suffix}") + games.column(f"black{suffix}")


def read_players(games: GameCells, pairings: Pairings) -> list[Entrant]:
    """Everyone in the file. The pairings get their positions in that list."""
    suffixes = [suffix for suffix in ("_id", "_fide_id") if any(side + suffix in games.cells for side in _SIDES)]
    names = _both_sides(games, "")
    ids = [_both_sides(games, suffix) for suffix in suffixes]
    numbers, _, first_cells = numbered(zip(names, *ids, strict=True) if ids else names)
    players: dict[tuple[str, str, int], int] = {}
    titles: dict[str, str] = {}
    positions = []
    for cell in first_cells.tolist():
        colour, row = divmod(cell, len(pairings))
        side = _SIDES[colour]
        name, own_id, fide_id = _name_and_ids(games, row, side, has_ids=bool(ids))
        title, name = people.split_title(name)
        if people.is_dummy(name) and not fide_id and not games.cell(row, f"{side}_is_person"):
            positions.append(NOBODY)
        elif name or own_id or fide_id:
            positions.append(players.setdefault((name, own_id, fide_id), len(players)))
            if title:
                titles[name] = title
        else:
            positions.append(_UNNAMED)
    pairings["white"], pairings["black"] = np.array(positions).take(numbers).reshape(2, len(pairings))
    return [
        Entrant(name, 0, own, fide, title=titles.get(name, ""), may_be_id=not (games.is_pgn or own))
        for name, own, fide in players
    ]


def _name_and_ids(games: GameCells, row: int, side: str, has_ids: bool) -> tuple[str, str, int]:
    name = people.typed(games.cell(row, side))
    own_id, fide_id = _ids(games, row, side) if has_ids else ("", 0)
    if len(name) > LONGEST_TEXT or len(own_id) > LONGEST_TEXT:
        games.refuse(people.too_long(max(name, own_id, key=len)), row, side)
    if len(name) < 8 and plain(name) in NO_NAMES:
        name = ""
    return name, own_id, fide_id


def _ids(games: GameCells, row: int, side: str) -> tuple[str, int]:
    """The ledger id and the FIDE id."""
    fide_text = games.cell(row, f"{side}_fide_id")
    if games.is_pgn:
        return people.report_id(fide_text.strip(), games.context, games.lines[row])
    if games.context.options.ids == "none":
        return "", 0
    own_id = people.own_id(people.typed(games.cell(row, f"{side}_id")))
    context, column = games.place(row, f"{side}_fide_id")
    return own_id, people.fide_id_or_warning(fide_text, context, games.lines[row], column)


def settle_byes(games: GameCells, pairings: Pairings) -> Mask:
    """Makes byes of the rows with one player. Returns which rows are a game, or a bye with points."""
    whites = pairings["white"]
    blacks = pairings["black"]
    results = pairings["result"]
    is_kept = np.ones(len(pairings), bool)
    for row in np.flatnonzero((whites < 0) | (blacks < 0) | (results >= Result.FULL_BYE)).tolist():
        sides = (int(whites[row]), int(blacks[row]))
        result = Result(results[row])
        _check_bye(games, row, sides, result)
        half_points = _half_points_of_bye(games, row, sides, result)
        is_kept[row] = min(sides) < 0 <= max(sides) and half_points > 0
        whites[row] = max(sides)  # The player with a bye stands as White, whatever the file has.
        blacks[row] = NOBODY
        results[row] = Result.FULL_BYE if half_points == 2 else Result.HALF_BYE
        pairings["colours"][row] = False
    return is_kept


def _check_bye(games: GameCells, row: int, sides: tuple[int, int], result: Result) -> None:
    if min(sides) >= 0:
        phrase = Phrase("a bye has no opponent: remove one player, or write +/- for a forfeit")
        games.refuse(Problem("bye-with-opponent", phrase), row, "result")
    elif result.is_played and NOBODY not in sides:
        colour = sides.index(_UNNAMED)
        games.refuse(Problem("no-player", _NO_BLACK if colour else _NO_WHITE), row, _SIDES[colour])


def _half_points_of_bye(games: GameCells, row: int, sides: tuple[int, int], result: Result) -> int:
    if NOBODY in sides and not games.is_pgn and plain(games.cell(row, "result")) == "1":
        return 2  # Beside a bye it is the player's point, whichever column they stand in.
    has_blacks_score = sides[0] < 0 and result < Result.FULL_BYE
    return int(HALF_POINTS[int(has_blacks_score), result])


def entrants_by_event(
    games: GameCells, players: list[Entrant], pairings: Pairings, rows: Positions, events: Numbers, is_swapped: Mask
) -> list[list[Entrant]]:
    """Each event's players, in the order of their first games. The pairings are renumbered to match.

    `rows` are the games to keep, sorted by event. `is_swapped` shows the byes that the file has in Black's column.
    """
    # A game has two seats, White's and then Black's.
    seated = np.column_stack((pairings["white"].take(rows), pairings["black"].take(rows))).ravel()
    seats = np.flatnonzero(seated != NOBODY)
    seat_events = events.take(rows).take(seats // 2)
    # An entrant is one player in one event. They are numbered through all the events, and then within each.
    keys = seat_events * len(players) + seated.take(seats)
    _, firsts, seat_keys = np.unique(keys, return_index=True, return_inverse=True)
    seat_entrants = firsts.argsort().argsort().take(seat_keys)
    firsts.sort()
    event_starts = np.searchsorted(seat_events.take(firsts), np.arange(events.max() + 2))

    first_seats = seats.take(firsts)
    if "white_rating" in games.cells or "black_rating" in games.cells:
        # Ratings may move from game to game, and a download lists the newest first.
        seat_rows = rows.take(seats // 2)
        is_black = seats % 2 | is_swapped.take(seat_rows)
        ratings = np.where(is_black, pairings["black_rating"].take(seat_rows), pairings["white_rating"].take(seat_rows))
        places = _order_of_play(games, pairings).take(seat_rows) + len(pairings) * (ratings == 0)
        earliest = np.full(len(firsts), 2 * len(pairings))
        np.minimum.at(earliest, seat_entrants, places)
        is_earliest = places == earliest.take(seat_entrants)
        first_seats[seat_entrants[is_earliest]] = seats[is_earliest]
    first_rows = rows.take(first_seats // 2)
    colours = first_seats % 2 | is_swapped.take(first_rows)
    who = [players[position] for position in seated.take(first_seats).tolist()]
    entrants = _with_details(games, who, first_rows, colours)

    seated[seats] = seat_entrants - event_starts.take(seat_events)
    pairings["white"][rows], pairings["black"][rows] = seated.reshape(-1, 2).T
    return [entrants[start:end] for start, end in pairwise(event_starts.tolist())]


def _order_of_play(games: GameCells, pairings: Pairings) -> Positions:
    """Each row's place in it. A day's rows follow the way that the days run, unless a time or a round says more."""
    days = pairings["day"]
    dated = days[days > 0]
    rows = np.arange(len(days))
    if len(dated) and dated[0] > dated[-1] and (np.diff(dated) <= 0).all():
        rows = -rows
    time_numbers, times, _ = games.distinct("utc_time")
    time_ranks = np.argsort(np.argsort(times)).take(time_numbers)
    rounds = pairings["round"]
    return np.lexsort((rows, rounds, rounds == 0, time_ranks, days, days == 0)).argsort()  # What is unknown is last.


def _with_details(games: GameCells, players: list[Entrant], rows: Positions, colours: Numbers) -> list[Entrant]:
    """Each player with the line, rating and title of one game."""
    cells = (rows + len(games.lines) * colours).tolist()
    ratings = _both_sides(games, "_rating")
    titles = _both_sides(games, "_title")
    entrants = []
    for who, row, cell in zip(players, rows.tolist(), cells, strict=True):
        rating = people.reported_rating(ratings[cell])
        title = people.title(titles[cell])[:10] or who.title
        values = (who.name, games.lines[row], who.id, who.fide_id, 0, rating, "", "", title, who.may_be_id)
        entrants.append(tuple.__new__(Entrant, values))  # Twice as fast as Entrant(*values).
    return entrants
