"""Remarks that stand outside a game's row: in a footnote, a subtitle or a sheet's name."""

import re
from bisect import bisect_right

from ledger.readers.files.sheets import Row
from ledger.readers.files.text import plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.layout.header import GameTable
from ledger.readers.game_list.scoring.remarks import OTHER_KIND_OF_GAME, REMARK_FIELD
from ledger.readers.game_list.titles import is_title

_MARK = re.compile(r"[*†‡※＊]+")
_FOOTNOTE = re.compile(rf"\(?({_MARK.pattern})\)? ?[=:-]? ?([^*]+)")


def add_footnotes(games: GameCells, subtitles: list[Row]) -> None:
    """From "* did not turn up", for the games in which a name has that mark."""
    matches = [_FOOTNOTE.fullmatch(_text(cells)) for _, cells in subtitles]
    footnotes = {match[1]: match[2] for match in matches if match}
    if not footnotes:
        return
    remarks = games.own_column(f"{REMARK_FIELD}_footnote")
    for row in range(len(games.lines)):
        marks = _MARK.findall(f"{games.cell(row, 'white')} {games.cell(row, 'black')}")
        remarks[row] = " ".join(footnotes[mark] for mark in dict.fromkeys(marks) if mark in footnotes)


def add_subtitles(table: GameTable, games: GameCells, subtitles: list[Row]) -> None:
    """ "Friendlies" stands for the games below it, as far as a subtitle that is more than a round or a date."""
    titles = {line: _text(cells) for line, cells in [*table.rows_above[-1:], *subtitles]}
    titles = {line: text for line, text in titles.items() if _is_other_kind(text) or (text and not is_title(text))}
    if any(map(_is_other_kind, titles.values())):
        starts = list(titles)
        texts = ["", *titles.values()]
        _add_labels(games, "subtitle", [texts[bisect_right(starts, line)] for line in games.lines])


def add_events_and_sheets(games: GameCells) -> None:
    if "event" in games.cells:
        _add_labels(games, "event", games.cells["event"])
    if "sheet" in games.cells:
        _add_labels(games, "sheet", games.cells["sheet"], is_part_of_file=True)


def _add_labels(games: GameCells, name: str, labels: list[str], is_part_of_file: bool = False) -> None:
    """Only those that set some games apart. Whoever imports a file of nothing but friendlies means to rate them."""
    distinct = set(labels)
    other_kinds = set(filter(_is_other_kind, distinct))
    if other_kinds and (is_part_of_file or len(distinct) > 1):
        games.cells[f"{REMARK_FIELD}_{name}"] = [label if label in other_kinds else "" for label in labels]


def _is_other_kind(text: str) -> bool:
    return OTHER_KIND_OF_GAME.search(plain(text)) is not None


def _text(cells: list[str]) -> str:
    return " ".join(cell.strip() for cell in cells if cell.strip())[:200]
