"""Tables whose headings are unknown or missing. What the cells leave in doubt about a column is asked."""

from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from ledger.messages import Phrase
from ledger.questions import Choice
from ledger.readers.context import quoted
from ledger.readers.fields.headings import find_columns
from ledger.readers.fields.people import yes_or_no
from ledger.readers.fields.scores import parse_result
from ledger.readers.fields.vocabulary import ENTRANTS
from ledger.readers.files.sheets import Row, Sheet, cell_at
from ledger.readers.files.text import folded, plain
from ledger.readers.game_list.layout import contents
from ledger.readers.game_list.layout.harmless import BOARD, HARMLESS, POINTS
from ledger.readers.game_list.layout.header import (
    Columns,
    GameTable,
    columns_and_first_player,
    game_columns,
    missing_fields,
    table_under,
)
from ledger.readers.game_list.layout.parts import split_at
from ledger.results import Result

_SINGLE_SCORES = ("1", "0", "1/2", "0.5", "0,5", "draw")
_MOST_RESULTS = 12  # A column with more different texts holds something else.
_GAME = Choice("game", Phrase("It is a game, and the sheet has no headings"))
_HEADINGS = Choice("headings", Phrase("They are headings"))
_PLAYER_FIELDS = ("white", "black", "player_1", "player_2", "winner", "loser")
_SCORE_FIELDS = ("result", "white_points", "black_points", "second_game")

_Offers = dict[int, Sequence[str]]  # The fields that each column may hold.


class _Contents(NamedTuple):
    """The columns that seem to hold each thing."""

    texts: list[list[str]]
    names: list[int]
    results: list[int]
    scores: list[int]  # One side's, or words such as "draw".
    dates: list[int]
    sides: list[int]  # Two columns whose scores make a result in every row, if there are just two.


def find_by_contents(sheet: Sheet, chosen: Mapping[str, str]) -> list[GameTable]:
    """Empty if it has no table of games, or while a question about a heading is open."""
    parts = [sheet] if chosen else _side_by_side(sheet)
    tables = [table for part in parts if (table := _table_in(part, chosen))]
    return tables if len(tables) == len(parts) else []


def _side_by_side(sheet: Sheet) -> list[Sheet]:
    """A sheet for each table, where every column of results has two of names to itself."""
    start = _first_game(sheet.head, {})
    seen = _contents_of([] if start is None else sheet.head[start:])
    if len(seen.results) < 2 or len(seen.names) != 2 * len(seen.results):
        return [sheet]
    tables = [sorted([result, *seen.names[2 * at : 2 * at + 2]]) for at, result in enumerate(seen.results)]
    if any(all(seen.texts[left[-1] : right[0]]) for left, right in pairwise(tables)):
        return [sheet]  # With no empty column between them, two of the names may be the players' teams.
    # Between that column and the names, each table may have its own date or board number.
    own_columns = seen.texts[tables[1][0] - 1 :: -1].index([])
    starts = [max(0, columns[0] - own_columns) for columns in tables]
    return split_at(sheet, [*sheet.head, *sheet.rest], starts, shared=seen.dates if len(seen.dates) == 1 else [])


def _table_in(sheet: Sheet, chosen: Mapping[str, str]) -> GameTable | None:
    start = _first_game(sheet.head, chosen)
    if start is None:
        return None
    seen = _contents_of(sheet.head[start:])
    while start:
        kind = _kind_of_row(sheet, start - 1, seen, chosen)
        if not kind:
            return None
        if kind != _GAME.id:
            break
        start -= 1
        seen = _contents_of(sheet.head[start:])
    if not start or _count_filled(sheet.head[start - 1][1]) < 2:
        if chosen or not _may_lack_header(seen):
            return None
        line, _ = sheet.head[start]
        sheet.head.insert(start, (line, [""] * max(len(cells) for _, cells in sheet.head)))
        start += 1
    return _with_columns_taught(sheet, start - 1, seen, chosen)


def _count_filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _may_lack_header(seen: _Contents) -> bool:
    """A legend has words beside its results too."""
    names = [column for column in seen.names if all(map(contents.is_short_name, seen.texts[column]))]
    return len(seen.names) > 1 and bool(seen.dates or len(names) > 1 or _sharing_names(seen))


def _first_game(rows: list[Row], chosen: Mapping[str, str]) -> int | None:
    for at, (_, cells) in enumerate(rows):
        columns = game_columns(cells, chosen)
        if at + 1 < len(rows) and missing_fields(columns) == ["result"]:
            return at + 1
        if any(map(contents.is_two_scores, cells)) and sum(map(contents.is_name, cells)) > 1:
            return at
    start = next((at for at in range(len(rows)) if _is_below_header(rows[at:])), None)
    return start if start is not None and _may_be_games(rows, start) else None


def _is_below_header(rows: list[Row]) -> bool:
    """Whether the first of these rows has a score, or shares a cell with a later one, as no header does."""
    _, cells = rows[0]
    if _count_filled(cells) < 3 or sum(map(contents.is_name, cells)) < 2:
        return False
    later = {cell for _, others in rows if others != cells for cell in others if any(map(str.isalnum, cell))}
    return not later.isdisjoint(cells) or any(plain(cell) in _SINGLE_SCORES for cell in cells)


def _may_be_games(rows: list[Row], start: int) -> bool:
    """Standings have names and scores too, but no name in two columns, and their clubs repeat."""
    seen = _contents_of(rows[start:])
    if _sharing_names(seen):
        return True
    headers = [cells for _, cells in rows[:start] if _count_filled(cells) > 1]
    if not headers:
        return bool(seen.scores)
    if any(len(find_columns(cells, ENTRANTS, {}).get("name", [])) == 1 for cells in headers):
        return False
    all_different = [column for column in seen.names if len(seen.texts[column]) == len(rows) - start]
    return bool(seen.sides) or sum(all(map(contents.is_short_name, seen.texts[at])) for at in all_different) > 1


def _sharing_names(seen: _Contents) -> list[int]:
    """The columns of names that have one in common with another."""
    pairs = [(left, right) for left, right in combinations(seen.names, 2) if {*seen.texts[left]} & {*seen.texts[right]}]
    return sorted(set[int]().union(*pairs))


def _kind_of_row(sheet: Sheet, at: int, seen: _Contents, chosen: Mapping[str, str]) -> str:
    """A game with no plain result may stand above the first that has one. "" while the question is open."""
    line, cells = sheet.head[at]
    names = [cell_at(cells, column).strip() for column in seen.names]
    missing = missing_fields(game_columns(cells, {}))
    if sum(map(bool, names)) < 2 or len(missing) < 2:
        return _HEADINGS.id
    results = [cell_at(cells, column).strip() for column in seen.results + seen.scores]
    dates = [cell_at(cells, column) for column in seen.dates]
    if any(len(text) > 1 and parse_result(text) is not None for text in results) or any(map(contents.is_date, dates)):
        return _GAME.id
    has_no_board = not cells[0].strip() or contents.is_name(cells[0])
    if "result" not in missing or (has_no_board and contents.is_first_board(sheet.head[at + 1][1])):
        return _HEADINGS.id
    if any(name in seen.texts[column] for name in names for column in seen.names):
        return _GAME.id
    if chosen or any(map(contents.is_name, dates)) or _has_known_heading(cells, names + results):
        return _HEADINGS.id
    phrase = Phrase("is {row} a game, or the headings of the columns?", row=quoted(", ".join(filter(None, cells))))
    return sheet.context.ask("game-or-headings", list(map(folded, cells)), phrase, [_GAME, _HEADINGS], line)


def _has_known_heading(cells: list[str], of_game: list[str]) -> bool:
    """A name or a result may look like a heading, as "Bo", "White" and "default" do, so only other cells count."""
    others = [cell for cell in cells if cell.strip() not in of_game]
    return not HARMLESS.isdisjoint(map(folded, others)) or bool(game_columns(others, {}))


def _contents_of(rows: list[Row]) -> _Contents:
    body = [cells for _, cells in rows if _count_filled(cells) > 1]
    body = [cells for cells in body if not contents.is_total(cells)]
    seen = _Contents([], [], [], [], [], [])
    for column in range(max(map(len, body), default=0)):
        texts = contents.filled([cell_at(cells, column) for cells in body])
        seen.texts.append(texts)
        if any(map(contents.is_two_scores, texts)) and contents.mostly(_may_be_result, texts):
            seen.results.append(column)
        elif contents.mostly(contents.is_date, texts):
            seen.dates.append(column)
        elif contents.mostly(contents.is_name, texts):
            seen.names.append(column)
        elif contents.mostly(lambda text: parse_result(text) is not None, texts):
            seen.scores.append(column)
    pairs = [pair for pair in combinations(seen.scores[:6], 2) if _are_sides(body, *pair)]
    if len(pairs) == 1:
        seen.sides.extend(pairs[0])
    return seen


def _may_be_result(text: str) -> bool:
    return contents.is_two_scores(text) or parse_result(text) is not None


def _are_sides(rows: list[list[str]], left: int, right: int) -> bool:
    """Whether the two add up to one point in most rows, and never to less."""
    scores = [f"{cell_at(cells, left)}:{cell_at(cells, right)}" for cells in rows if cell_at(cells, right).strip()]
    results = list(map(parse_result, scores))
    has_too_few = not {Result.BOTH_LOST, Result.HALF_ZERO, Result.ZERO_HALF}.isdisjoint(results)
    return len(rows) > 1 and not has_too_few and 3 * results.count(None) < len(results)


def _with_columns_taught(sheet: Sheet, header: int, seen: _Contents, chosen: Mapping[str, str]) -> GameTable | None:
    _, headings = sheet.head[header]
    if chosen and not game_columns(headings, chosen):
        return None
    taught = _sure_columns(headings, game_columns(headings, chosen), seen) | dict(chosen)
    known = game_columns(headings, taught)
    taken = {column for places in known.values() for column in places}
    taken |= {column for column, heading in enumerate(headings) if folded(heading) in HARMLESS - POINTS}
    for column, fields in sorted(_offers(known, seen, taken).items()):
        field = contents.ask_what_it_holds(sheet, header, column, seen.texts[column], fields)
        if field not in ("", contents.IGNORE) and field in taught:
            return None  # Two columns cannot both be that.
        taught[field] = str(column + 1)
    if "" in taught:
        return None
    taught.pop(contents.IGNORE, None)
    columns, first_player = columns_and_first_player(headings, taught)
    if "result" in missing_fields(columns) and seen.sides:
        is_white_left = columns.get("white", []) <= columns.get("black", [])
        white, black = seen.sides if is_white_left else reversed(seen.sides)
        columns |= {"white_points": [white], "black_points": [black]}
    if missing_fields(columns) or max(map(max, columns.values())) >= len(headings):
        return None
    if not any(headings) and len(seen.results) + len(seen.sides) > 0:
        sheet.context.assume("no-header", Phrase("no header: the first score is that of the player named first"))
    return table_under(sheet, header, columns, first_player)


def _sure_columns(headings: list[str], known: Columns, seen: _Contents) -> dict[str, str]:
    """The fields that the table lacks, and that its cells leave no doubt about, each with its column's number."""
    missing = missing_fields(known)
    columns = {}
    if "result" in missing and len(seen.results) == 1:
        columns["result"] = seen.results[0]
    if not any(headings) and len(seen.dates) == 1:
        columns["date"] = seen.dates[0]
    names = [column for column in seen.names if [column] not in known.values()]
    if "white" in missing and "black" in missing and len(names) == 2:
        if not any(headings):
            columns["player_1"], columns["player_2"] = names
        elif _is_match_card(headings, names, seen):
            columns["home"], columns["away"] = names
    return {field: str(column + 1) for field, column in columns.items()}


def _is_match_card(headings: list[str], names: list[int], seen: _Contents) -> bool:
    """Its players' columns are headed by the teams, which differ each time, and so are no use to teach."""
    home, away = names
    results = seen.results or seen.sides
    if not results:
        return False
    has_boards = not BOARD.isdisjoint(map(folded, headings))
    if all(home < column < away for column in results):
        return has_boards or not contents.is_name(cell_at(headings, results[0]))
    return has_boards and all(" " in cell_at(headings, column).strip() for column in names)


def _offers(known: Columns, seen: _Contents, taken: set[int]) -> _Offers:
    """What each column that is not `taken` may be, among the fields that the table lacks."""
    missing = missing_fields(known)
    players = _sharing_names(seen)
    offers: _Offers = {}
    if "white" in missing or "black" in missing:
        if len(seen.names) < 2:
            return {}
        offers |= dict.fromkeys(players or seen.names, _PLAYER_FIELDS)
    elif "result" in missing:
        offers |= dict.fromkeys(players, ("winner",))
    if "date" not in known:
        offers |= dict.fromkeys(seen.dates, ("date",))
    if "result" in missing and not seen.sides:
        offers |= _offers_of_result(seen)
    offers = {column: fields for column, fields in offers.items() if column not in taken}
    if "result" in missing and not (seen.sides or seen.results or seen.scores or len(players) > 2):
        # The results may be in words or numbers that are not known.
        for column, texts in enumerate(seen.texts):
            if texts and column not in {*taken, *players, *seen.dates} and len(texts) <= _MOST_RESULTS:
                offers[column] = [*offers.get(column, []), "result"]
    return offers


def _offers_of_result(seen: _Contents) -> _Offers:
    if seen.results:
        return dict.fromkeys(seen.results, ("result", "second_game"))
    offers: _Offers = dict.fromkeys(seen.scores, _SCORE_FIELDS)
    for column, texts in enumerate(seen.texts):
        if contents.mostly(lambda text: yes_or_no(text) is not None, texts) and any(map(yes_or_no, texts)):
            offers[column] = [*offers.get(column, []), "white_won", "black_won", "draw"]
        if column in offers and all(map(contents.is_colour, texts)):
            offers[column] = [*offers[column], "colour"]
    return offers
