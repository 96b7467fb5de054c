"""US Chess's text crosstable, which has bars between its columns and two lines for each player."""

import re

from ledger.messages import Phrase, Problem
from ledger.readers.context import Context, UnreadableFile
from ledger.readers.files.sheets import Row, Sheet, cell_at
from ledger.readers.limits import MOST_ROWS, TOO_MANY_ROWS

_HEADER = re.compile(r"^ *Pair *\| *Player Name *\|", re.IGNORECASE | re.MULTILINE)
_RATING = re.compile(r"\b(O?[RQB]): *([0-9]*)")
_FIRST_ROUND = 3  # After the number, the name and the total.
# A section's kinds of rating show its speed. One that is rated both regular and quick may be of either speed.
_SPEEDS = {("Q",): "rapid", ("B",): "blitz", ("OQ",): "rapid", ("OB",): "blitz", ("Q", "R"): "dual rated"}
_Player = list[Row]  # The lines of one player.


def us_chess_sheet(text: str, context: Context) -> Sheet | None:
    """With one row for each player, as other crosstables have. None if the text is something else."""
    if not _HEADER.search(text[:20_000]):
        return None
    if text.count("\n") > MOST_ROWS:
        raise UnreadableFile(TOO_MANY_ROWS)
    rows: list[Row] = []
    titles: list[Row] = []
    section: list[Row] = []
    for line, printed in enumerate(text.split("\n"), 1):
        cells = [cell.strip() for cell in printed.strip().removesuffix("|").split("|")]
        if _HEADER.match(printed) and section:
            rows += _section_rows(section, context)
            section = []
        if _HEADER.match(printed) or (section and len(cells) > _FIRST_ROUND):
            section += [*titles, (line, cells)]
            titles = []
        elif printed.strip(" -=+|"):
            titles.append((line, [_title(printed)]))
    context.reading.format = Phrase("US Chess crosstable")
    return Sheet(context, iter(rows + _section_rows(section, context)))


def _title(printed: str) -> str:
    """A pasted page has a tab between a label and its value."""
    return printed.strip(" |\t").replace(":\t", "\t").replace("\t", ": ", 1)


def _section_rows(section: list[Row], context: Context) -> list[Row]:
    start = next((at for at, (_, cells) in enumerate(section) if len(cells) > 1), None)
    if start is None:
        return []
    header_line, headings = section[start]
    players: list[_Player] = []
    for line, cells in section[start + 1 :]:
        if cells[0].isdecimal() and len(cells) > 1:
            players.append([(line, cells)])
        elif players and len(cells) > 1:
            players[-1].append((line, cells))
    rounds = [f"Round {number}" for number in range(1, len(headings) - _FIRST_ROUND + 1)]
    header = ["No.", "Name", "ID" if context.options.ids == "own" else "", "Rating", *rounds]
    speed = [(header_line, [f"Time control: {name}"]) for name in _speeds(players)]
    player_rows = [_player_row(player, len(headings), context) for player in players]
    return [*speed, *section[:start], (header_line, header), *player_rows]


def _speeds(players: list[_Player]) -> list[str]:
    """None for regular ratings alone, and otherwise one."""
    kinds = {kind for player in players for _, cells in player[1:] for kind, _ in _RATING.findall(cells[1])}
    return [speed for its_kinds, speed in _SPEEDS.items() if kinds == set(its_kinds)]


def _player_row(player: _Player, width: int, context: Context) -> Row:
    line, first = player[0]
    second = player[1][1] if len(player) > 1 else []
    if len(first) != width:
        phrase = Phrase("this line has {count} columns, and the header {width}: mend it", count=len(first), width=width)
        context.refuse(Problem("line-out-of-columns", phrase), line)
    own_id, _, ratings = cell_at(second, 1).partition("/")
    rating = _RATING.search(ratings)
    results = [_round_text(first[column], cell_at(second, column)) for column in range(_FIRST_ROUND, len(first))]
    return line, [first[0], first[1], own_id.strip(), rating[2] if rating else "", *results]


def _round_text(result: str, colour: str) -> str:
    """Such as "W27B". On the first line B is a bye, and on the second it is Black."""
    letter = result[:1]
    opponent = result[1:].strip()
    if opponent in ("", "0"):
        return {"W": "B", "D": "H", "L": "U", "*": ""}.get(letter, letter)
    return f"{letter}{opponent}{colour}"
