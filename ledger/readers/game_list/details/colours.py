"""Tables that list two players without colours, and may say in another column who had White."""

import re
from collections import defaultdict

from ledger.messages import Phrase, Plural
from ledger.names import name_key
from ledger.questions import Choice
from ledger.readers.context import quoted
from ledger.readers.fields.scores import parse_result
from ledger.readers.files.text import folded, plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.layout.contents import is_whole_result
from ledger.readers.game_list.layout.header import SIDE_SUFFIXES, GameTable
from ledger.results import SWAPPED, Result

_WHITE = frozenset(("w", "white", "weiss", "wit", "blancas", "blancs", "bianco", "白", "白番", "先手"))
_BLACK = frozenset(("b", "s", "z", "black", "schwarz", "zwart", "negras", "noirs", "nero", "黒", "黒番", "後手"))
_MARKED_NAME = re.compile(r"(.+?) *[(（](w|b|white|black|白|黒)[)）] *", re.IGNORECASE)
_FIRST_PLAYERS = Choice("first-player", Phrase("The first score is that of the player named first"))
_WHITES = Choice("white", Phrase("The first score is White's"))
_ONCE = Choice("once", Phrase("Each pair of rows is one game"))
_TWICE = Choice("twice", Phrase("Each row is a game of its own"))


def is_colour(text: str) -> bool:
    return folded(text) in _WHITE or folded(text) in _BLACK


def take_colours_from_names(games: GameCells) -> None:
    """From "Ann Alder (W)"."""
    for side in ("white", "black"):
        names = games.column(side)
        marked = {name: match for name in set(names) if (match := _MARKED_NAME.fullmatch(name))}
        if len({plain(match[2]) for match in marked.values()}) < 2 and len(marked) < len(set(names)):
            continue  # A letter beside a few names may tell namesakes apart.
        colours = games.own_column("colour")
        for row, name in enumerate(names):
            if match := marked.get(name):
                names[row] = match[1]
                is_white = folded(match[2]) in _WHITE
                colours[row] = "white" if is_white == (side == "white") else "black"


def seat_by_colour(table: GameTable, games: GameCells) -> None:
    """Moves the first player to Black's place where the colour column says so."""
    colours = list(map(folded, games.cells.get("colour", ())))
    if "n" in colours:  # In French and Spanish, B is White.
        colours = [{"b": "white", "n": "black"}.get(colour, colour) for colour in colours]
    black_rows = [row for row, colour in enumerate(colours) if colour in _BLACK]
    whites_first = _rows_with_whites_score_first(table, games, black_rows)
    for row in black_rows:
        result = parse_result(games.cell(row, "result"))
        if result is None:
            continue
        if row not in whites_first:
            games.cells["result"][row] = Result(SWAPPED[result]).text
        _swap_players(games, row)
    for row, colour in enumerate(colours):
        if is_colour(colour):
            games.cells["no_colours"][row] = ""


def _rows_with_whites_score_first(table: GameTable, games: GameCells, black_rows: list[int]) -> set[int]:
    """Beside "Black", 1-0 may be the first player's win or White's. In a match it is always the home player's."""
    if table.first_player in ("home", "winner") or "result" not in table.columns or "winner" in table.columns:
        return set()
    rows = [row for row in black_rows if _is_decisive_pair(games.cell(row, "result"))]
    return set(rows) if rows and _ask_whose_score(table, games, rows) == _WHITES.id else set()


def settle_black_first(table: GameTable, games: GameCells) -> None:
    """In "Black, Result, White", 1-0 may be read from left to right."""
    black, result, white = (table.columns.get(field, -1) for field in ("black", "result", "white"))
    if not 0 <= black < result < white or "winner" in table.columns:
        return
    results = games.cells["result"]
    rows = [row for row, text in enumerate(results) if _is_decisive_pair(text)]
    if rows and _ask_whose_score(table, games, rows) == _FIRST_PLAYERS.id:
        for row in rows:
            if (as_written := parse_result(results[row])) is not None:
                results[row] = Result(SWAPPED[as_written]).text


def _ask_whose_score(table: GameTable, games: GameCells, rows: list[int]) -> str:
    phrase = Phrase(
        "the player named first had Black, and the result is {text}. Whose score stands first?",
        text=quoted(games.cell(rows[0], "result")),
    )
    return games.ask("whose-score", list(map(folded, table.headings)), phrase, [_FIRST_PLAYERS, _WHITES], rows)


def _is_decisive_pair(text: str) -> bool:
    return is_whole_result(text) and parse_result(text) != Result.DRAW


def _swap_players(games: GameCells, row: int) -> None:
    for suffix in SIDE_SUFFIXES:
        if f"white{suffix}" in games.cells or f"black{suffix}" in games.cells:
            whites = games.own_column(f"white{suffix}")
            blacks = games.own_column(f"black{suffix}")
            whites[row], blacks[row] = blacks[row], whites[row]


def without_mirror_rows(games: GameCells) -> GameCells:
    """A table of Player and Opponent may list each game twice, once for each of them."""
    waiting: dict[object, list[int]] = defaultdict(list)
    mirrors = []
    for row in range(len(games.lines)):
        player = name_key(games.player(row, "white"))
        opponent = name_key(games.player(row, "black"))
        when = (games.cell(row, "date"), games.cell(row, "round"), games.cell(row, "event"))
        result = parse_result(games.cell(row, "result"))
        if result is None:
            continue
        earlier = waiting[when, opponent, player, Result(SWAPPED[result])]
        if not earlier and games.cell(row, "colour") and is_whole_result(games.cell(row, "result")):
            # Where White's score stands first, both rows have the same result.
            same = waiting[when, opponent, player, result]
            earlier = same if same and games.cell(same[-1], "colour") != games.cell(row, "colour") else []
        if earlier:
            earlier.pop()
            mirrors.append(row)
        else:
            waiting[when, player, opponent, result].append(row)
    if not mirrors:
        return games
    phrase = Plural(
        "{count:,} row repeats a game from the opponent's side. Is it the same game?",
        "{count:,} rows repeat a game from the opponent's side. Are they the same games?",
        count=len(mirrors),
    )
    if games.ask("listed-twice", games.identify(mirrors[:1]), phrase, [_ONCE, _TWICE], mirrors) == _TWICE.id:
        return games
    games.context.assume("listed-twice", Phrase("a game on both players' rows counts once"))
    games.context.reading.left_out += len(mirrors)
    return games.without(mirrors)
