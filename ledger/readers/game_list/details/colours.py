"""Tables that list two players without colours, and may say in another column who had White."""

import re
from collections import defaultdict

from ledger.messages import Phrase, Plural
from ledger.names import name_key
from ledger.questions import Choice
from ledger.readers.context import quoted
from ledger.readers.fields.name_cells import BLACK_MARK, WHITE_MARK
from ledger.readers.fields.scores import parse_result
from ledger.readers.files.text import folded, plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.layout.contents import BLACK_WORDS, WHITE_WORDS, colour_word, is_colour, is_whole_result
from ledger.readers.game_list.layout.header import SIDE_SUFFIXES, GameTable
from ledger.results import SWAPPED, Result

_MARKED_NAME = re.compile(r"(?s)(.+?)\s*[(（](w|b|white|black|白|黒)[)）] *", re.IGNORECASE)
_WHITE_SIGNS = f"{WHITE_MARK}♔♙⬜⚪"
_BLACK_SIGNS = f"{BLACK_MARK}♚♟⬛⚫"
_ANY_MARK = re.compile(f"[)）{_WHITE_SIGNS}{_BLACK_SIGNS}]")
_VARIATION_SELECTORS = "\ufe0e\ufe0f"
_FIRST_PLAYERS = Choice("first-player", Phrase("The first score is that of the player named first"))
_WHITES = Choice("white", Phrase("The first score is White's"))
_ONCE = Choice("once", Phrase("Each pair of rows is one game"))
_TWICE = Choice("twice", Phrase("Each row is a game of its own"))

_Marked = dict[str, tuple[str, bool]]  # By cell: the name, and whether that player had White.


def take_colours_from_names(table: GameTable, games: GameCells) -> None:
    """From "Ann Alder (W)" or "♔ Ann Alder"."""
    for side in ("white", "black"):
        names = games.column(side)
        if not _ANY_MARK.search("".join(names)):
            continue
        distinct_names = set(names)
        marked = _with_letters(distinct_names) | _with_signs(distinct_names)
        if table.has_colours:  # A mark that contradicts the heading means something else.
            marked = {cell: mark for cell, mark in marked.items() if mark[1] == (side == "white")}
        if not marked:
            continue
        colours = games.own_column("colour")
        for row, name in enumerate(names):
            if name in marked:
                names[row], is_white = marked[name]
                colours[row] = "white" if is_white == (side == "white") else "black"


def _with_letters(names: set[str]) -> _Marked:
    matches = [match for match in map(_MARKED_NAME.fullmatch, names) if match]
    if len({plain(match[2]) for match in matches}) < 2 and len(matches) < len(names):
        return {}  # A letter beside a few names may tell namesakes apart.
    return {match.string: (match[1], folded(match[2]) in WHITE_WORDS) for match in matches}


def _with_signs(names: set[str]) -> _Marked:
    marked = {}
    for name in names:
        for signs in (_WHITE_SIGNS, _BLACK_SIGNS):
            bare = name.strip(f"{signs} \n{_VARIATION_SELECTORS}")
            if set(signs).intersection(name) and set(signs).isdisjoint(bare):
                marked[name] = (bare, signs == _WHITE_SIGNS)
    return marked


def seat_by_colour(table: GameTable, games: GameCells) -> None:
    """Moves the first player to Black's place where the colour column says so."""
    colours = list(map(colour_word, games.cells.get("colour", ())))
    if "n" in colours:  # In French and Spanish, B is White.
        colours = [{"b": "white", "n": "black"}.get(colour, colour) for colour in colours]
    black_rows = [row for row, colour in enumerate(colours) if colour in BLACK_WORDS]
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
    rows = [row for row in rows if not games.cell(row, "winning_side")]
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
    mirrors: dict[int, int] = {}  # The first row of each game that has a second.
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
            mirrors[row] = earlier.pop()
        else:
            waiting[when, player, opponent, result].append(row)
    if not mirrors:
        return games
    phrase = Plural(
        "{count:,} row repeats a game from the opponent's side. Is it the same game?",
        "{count:,} rows repeat a game from the opponent's side. Are they the same games?",
        count=len(mirrors),
    )
    rows = list(mirrors)
    if games.ask("listed-twice", games.identify(rows[:1]), phrase, [_ONCE, _TWICE], rows) == _TWICE.id:
        return games
    opponents_ratings = games.own_column("black_rating")
    for row, first_row in mirrors.items():
        opponents_ratings[first_row] = opponents_ratings[first_row] or games.cell(row, "white_rating")
    games.context.assume("listed-twice", Phrase("a game on both players' rows counts once"))
    games.context.reading.left_out += len(mirrors)
    return games.without(mirrors)
