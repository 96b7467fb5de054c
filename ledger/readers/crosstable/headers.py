"""A crosstable's header, in any language: where the names are, and the rounds or the opponents."""

import re
from collections.abc import Mapping, Sequence
from itertools import count, pairwise, takewhile, zip_longest
from typing import NamedTuple

from ledger.readers.crosstable.name_headings import headed_by_names
from ledger.readers.crosstable.swiss_cells import names_opponent
from ledger.readers.fields.columns import holds_ratings, is_wordy, second_ratings
from ledger.readers.fields.headings import find_columns
from ledger.readers.fields.people import whole_number
from ledger.readers.fields.time_controls import named_speed
from ledger.readers.fields.vocabulary import ENTRANTS, MAY_BE_RATING
from ledger.readers.files.sheets import Row, cell_at
from ledger.readers.files.text import folded, plain
from ledger.readers.game_list.layout.contents import is_date
from ledger.readers.limits import MOST_ROUNDS
from ledger.records import NO_SPEED

HIGHEST_NUMBER = 9999  # Of a player.
_ROUND_WORD = re.compile(r"(?:第?(?:r|rd|rnd|round|runde|ronde|ronda|rod|turno|tur|kolo|тур|ラウンド|回戦))?")
_NUMBERED = re.compile(r"([^\W\d]*)[ .#]*([0-9]{1,3})[ .]*([^\W\d]*)\.?")
_PART_OF_ROUND = re.compile(
    r"(?<![a-z])(?:opp(?:onent)?|vs?|res(?:ult)?|score|col(?:ou?r)?)(?![a-z])|相手|勝敗|結果", re.I
)
_NAME_WITHIN = 5  # The columns among which a header of two rows has its names.
_SAMPLE = 8  # Rows looked at below a header.


class Header(NamedTuple):
    row: int
    columns: dict[str, int]
    results: list[range]  # The columns of each round, or of each opponent in a grid.
    numbers: list[int]  # What each of them is headed.
    dates: Sequence[str] = ()  # Where the rounds are headed by their dates, and have no numbers.

    @property
    def result_columns(self) -> list[int]:
        return [columns.start for columns in self.results]

    def results_in(self, cells: list[str]) -> list[str]:
        return [" ".join(cells[columns.start : columns.stop]).strip() for columns in self.results]


def header_at(rows: list[Row], at: int, chosen: Mapping[str, str]) -> Header | None:
    """None if this row is not a crosstable's header."""
    _, headings = rows[at]
    below = [cells for _, cells in rows[at + 1 : at + 1 + _SAMPLE]]
    if not below or len(headings) < 2:
        return None
    headings = _with_one_heading_a_round(headings)
    columns = _person_columns(headings, chosen)
    others = ["" if column in columns.values() else plain(heading[:20]) for column, heading in enumerate(headings)]
    is_named = "name" in columns or "last_name" in columns
    if not is_named and any(map(_is_only_in_games, headings)):
        return None
    name_column = columns.get("name", columns.get("last_name", 0))
    # Before the names, a number is more likely the row's own, as a spreadsheet shows it.
    after_names = [""] * name_column + others[name_column:]
    starts = _numbered(after_names, below) or _numbered(others, below)
    if is_named and not starts:
        starts = _lettered(others)
    dated = [] if starts or not is_named else _dated(headings, name_column)
    starts = starts or dict(enumerate(dated, 1))
    if not is_named or not starts:
        if by_names := headed_by_names(rows, at):
            columns["name"], starts = by_names
        elif (name := _unheaded_names(below, starts)) is not None:
            columns["name"] = name
        else:
            return None
    if "rating" not in columns:
        columns |= _ratings_by_their_cells(others, below)
    spare = [at for at, heading in enumerate(others) if heading in MAY_BE_RATING and at != columns.get("rating", at)]
    if seconds := second_ratings(headings) or _holding_ratings(spare, below):
        columns["second_rating"] = seconds[0]
    return Header(at, columns, _result_ranges(headings, starts), sorted(starts), [headings[at] for at in dated])


def _is_only_in_games(text: str) -> bool:
    """No round or opponent is numbered 0 or ½."""
    return names_opponent(text) or text.strip() in ("0", "½", "0.5", "0,5")


def _with_one_heading_a_round(headings: list[str]) -> list[str]:
    """ "R1 Opp" and "R1 Res" become "1" and an empty heading."""
    if len(_PART_OF_ROUND.findall(" ".join(headings).replace("_", " "))) < 4:
        return headings
    rounds = list(headings)
    numbers = set()
    for column, heading in enumerate(headings):
        rest, parts = _PART_OF_ROUND.subn("", plain(heading[:40]).replace("_", " "))
        if parts and (numbered := _NUMBERED.fullmatch(rest.strip(" -"))):
            rounds[column] = "" if numbered[2] in numbers else numbered[2]
            numbers.add(numbered[2])
    return rounds


def _person_columns(headings: list[str], chosen: Mapping[str, str]) -> dict[str, int]:
    columns = {field: places[0] for field, places in find_columns(headings, ENTRANTS, chosen).items()}
    return columns if "name" in chosen else columns | _username_column(headings)


def with_whole_headers(rows: list[Row]) -> list[Row]:
    """A header of two rows, with "Name" above or below the rounds' numbers, becomes one row."""
    joined = dict(enumerate(rows))
    for at, (_, cells) in enumerate(rows):
        name = next((column for column, cell in enumerate(cells[:_NAME_WITHIN]) if _heads_names(cell)), None)
        if name is None or _numbered(list(map(plain, cells)), []):
            continue
        for other in sorted(joined.keys() & {at - 1, at + 1}):
            line, numbered = rows[other]
            starts = _numbered([plain(cell) if column > name else "" for column, cell in enumerate(numbered)], [])
            if len(starts) > 1 and not cell_at(numbered, name).strip():
                results = set[int]().union(*_result_ranges(numbered, starts))
                others = ["" if column in results else cell for column, cell in enumerate(cells)]
                joined[other] = (
                    line,
                    [own.strip() or cell for own, cell in zip_longest(numbered, others, fillvalue="")],
                )
                del joined[at]
                break
    return list(joined.values())


def _heads_names(heading: str) -> bool:
    return "name" in find_columns([heading], ENTRANTS, {})


def _ratings_by_their_cells(headings: list[str], below: list[list[str]]) -> dict[str, int]:
    """Ratings may be headed by their speed alone, or by a word that can mean other things too."""
    likely = [at for at, heading in enumerate(headings) if heading in MAY_BE_RATING or named_speed(heading) != NO_SPEED]
    ratings = _holding_ratings(likely, below)
    return {"rating": ratings[0]} if len(ratings) == 1 else {}


def _holding_ratings(columns: list[int], below: list[list[str]]) -> list[int]:
    return [column for column in columns if holds_ratings(cell_at(cells, column) for cells in below)]


def _username_column(headings: list[str]) -> dict[str, int]:
    """On Chess.com a player is known by the username. The name beside it is free text, and often missing."""
    return {"name": list(map(folded, headings)).index("username")} if is_from_chess_com(headings) else {}


def is_from_chess_com(headings: list[str]) -> bool:
    return {"username", "number", "rnd1"} <= set(map(folded, headings))


def _result_ranges(headings: list[str], starts: Mapping[int, int]) -> list[range]:
    """A round may spread over the unheaded columns after it, as may the two games of a double round."""
    width = min((end - start for start, end in pairwise(sorted(starts.values()))), default=3)
    ranges = []
    for _, start in sorted(starts.items()):
        end = start + 1
        while end < start + width and not cell_at(headings, end).strip():
            end += 1
        ranges.append(range(start, end))
    return ranges


def numberings(players: list[Row], header: Header) -> list[list[int]]:
    """What the rows may be called: their positions, and each column of numbers that all differ."""
    candidates = [list(range(1, len(players) + 1))]
    for column in range(min(header.result_columns)):
        texts = [cell_at(cells, column).strip(" .") for _, cells in players]
        numbers = [whole_number(text, HIGHEST_NUMBER) or 0 for text in texts]
        if all(numbers) and len(set(numbers)) == len(players):
            candidates.append(numbers)
    return candidates


def _numbered(headings: list[str], below: list[list[str]]) -> dict[int, int]:
    """Each number's column. Tie-breaks are numbered too, so a word that is not known needs opponents under it."""
    by_word: dict[str, dict[int, int]] = {}
    for column, heading in enumerate(headings):
        if match := _NUMBERED.fullmatch(heading):
            word = match[1] + match[3]
            number = int(match[2])
            starts = by_word.setdefault("" if _ROUND_WORD.fullmatch(word) else word, {})
            if len(starts) >= 9 and number == (len(starts) + 1) % 10 and len(starts) in starts:
                number = len(starts) + 1  # Narrow grids show only the last digit.
            if 0 < number <= MOST_ROUNDS:
                starts.setdefault(number, column)
    for starts in sorted(by_word.values(), key=len, reverse=True):
        if _has_opponents(below, starts):
            return starts
    rounds = by_word.get("", {})
    return {number: rounds[number] for number in takewhile(rounds.__contains__, count(1))}


def heads_round(heading: str) -> bool:
    """As "1.Rd" and "R1" do. A number alone may be an opponent's."""
    match = _NUMBERED.fullmatch(plain(heading[:20]))
    return bool(match and match[1] + match[3] and _ROUND_WORD.fullmatch(match[1] + match[3]))


def _has_opponents(below: list[list[str]], starts: Mapping[int, int]) -> bool:
    return sum(names_opponent(cells[at]) for cells in below for at in starts.values() if at < len(cells)) > 1


def _dated(headings: list[str], name_column: int) -> list[int]:
    columns = [at for at, heading in enumerate(headings) if at > name_column and is_date(heading)]
    return columns if 1 < len(columns) <= MOST_ROUNDS else []


def _lettered(headings: list[str]) -> dict[int, int]:
    starts: dict[int, int] = {}
    for column, heading in enumerate(headings):
        if heading == chr(ord("a") + len(starts)):
            starts[len(starts) + 1] = column
    return starts if len(starts) > 2 else {}


def _unheaded_names(below: list[list[str]], starts: Mapping[int, int]) -> int | None:
    """Where the names have no heading, or one in another language: the first column of words that all differ."""
    if len(starts) < 3 and not _has_opponents(below, starts):
        return None
    margin = next((column for cells in below for column, cell in enumerate(cells) if cell), 0)
    first_rows = [cells for cells in below if cell_at(cells, margin)]  # A player may have a second.
    sample = first_rows[:3] if len(starts) > 2 else first_rows[:2]
    for column in range(min(starts.values())):
        texts = [cell_at(cells, column) for cells in sample]
        if texts and len(set(texts)) == len(texts) and all(map(is_wordy, texts)):
            return column
    return None
