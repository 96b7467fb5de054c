"""Tables whose cells show games, though their headings are unknown or missing."""

from collections.abc import Mapping
from itertools import combinations, pairwise
from typing import NamedTuple

from ledger.messages import Phrase
from ledger.questions import Choice
from ledger.readers.context import quoted
from ledger.readers.fields.people import yes_or_no
from ledger.readers.fields.scores import parse_result
from ledger.readers.files.sheets import Row, Sheet, cell_at
from ledger.readers.files.text import folded, plain
from ledger.readers.game_list.layout import contents
from ledger.readers.game_list.layout.harmless import BOARD, HARMLESS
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

_SINGLE_SCORES = ("1", "0", "1/2", "0.5", "0,5")
_WHOLE_WORDS = ("white won", "white wins", "black won", "black wins")
_GAME = Choice("game", Phrase("It is a game, and the sheet has no headings"))
_HEADINGS = Choice("headings", Phrase("They are headings"))
_SCORE_FIELDS = {
    Choice("first-player", Phrase("That of the player named first")): "white_points",
    Choice("second-player", Phrase("That of the player named second")): "black_points",
}
_NO_GAMES = Choice("no-games", Phrase("Nobody's: these are no games"))
_PLAYER_FIELDS = ("white", "black", "player_1", "player_2")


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
    if start and sum(bool(cell.strip()) for cell in sheet.head[start - 1][1]) > 1:
        return _with_headings_taught(sheet, start - 1, seen, chosen)
    return None if chosen else _without_header(sheet, start, seen)


def _first_game(rows: list[Row], chosen: Mapping[str, str]) -> int | None:
    for at, (_, cells) in enumerate(rows):
        columns = game_columns(cells, chosen)
        if at + 1 < len(rows) and (missing_fields(columns) == ["result"] or _names_only_winner(cells, columns)):
            return at + 1
        has_result = any(contents.is_two_scores(cell) or plain(cell) in _WHOLE_WORDS for cell in cells)
        if has_result and sum(map(contents.is_name, cells)) > 1:
            return at
    # Single scores also stand in a table of standings, but that has a header, and no name in two columns.
    for at, (_, cells) in enumerate(rows):
        if any(plain(cell) in _SINGLE_SCORES for cell in cells) or (at and "draw" in map(plain, cells)):
            seen = _contents_of(rows[at:])
            names = [name for column in seen.names for name in seen.texts[column]]
            has_header = any(sum(map(bool, above)) > 1 for _, above in rows[:at])
            may_be_games = len(set(names)) < len(names) or not has_header
            return at if seen.sides or (seen.scores and may_be_games) else None
    return None


def _names_only_winner(cells: list[str], columns: Columns) -> bool:
    return "winner" in columns and sum(map(contents.is_name, cells)) > 2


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
    if "result" not in missing:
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
    body = [cells for _, cells in rows if sum(bool(cell.strip()) for cell in cells) > 1]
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
    scores = {f"{cell_at(cells, left)}:{cell_at(cells, right)}" for cells in rows if cell_at(cells, right).strip()}
    results = set(map(parse_result, scores))
    return len(rows) > 1 and results.isdisjoint((None, Result.BOTH_LOST, Result.HALF_ZERO, Result.ZERO_HALF))


def _sure_results(seen: _Contents, is_white_left: bool) -> dict[str, int]:
    """The columns of the result, where the cells leave no doubt."""
    if len(seen.results) == 1:
        return {"result": seen.results[0]}
    if seen.results or not seen.sides:
        return {}
    white, black = seen.sides if is_white_left else reversed(seen.sides)
    return {"white_points": white, "black_points": black}


def _without_header(sheet: Sheet, start: int, seen: _Contents) -> GameTable | None:
    if len(seen.names) != 2 or len(seen.dates) > 1:
        return None
    if not seen.dates and not all(contents.is_short_name(text) for at in seen.names for text in seen.texts[at]):
        return None  # A legend has words beside its results too.
    results = _sure_results(seen, is_white_left=True) or _single_scores(sheet, start, seen)
    if not results:
        return None
    headings = [""] * max(len(cells) for _, cells in sheet.head)
    line, _ = sheet.head[start]
    sheet.head.insert(start, (line, headings))
    columns = {"white": seen.names[0], "black": seen.names[1]} | results
    if seen.dates:
        columns["date"] = seen.dates[0]
    if "result" in columns or seen.sides:
        sheet.context.assume("no-header", Phrase("no header: the first score is that of the player named first"))
    return GameTable(sheet, start, columns, has_colours=False, first_player="player_1")


def _single_scores(sheet: Sheet, start: int, seen: _Contents) -> dict[str, int]:
    """The column of one player's scores, once the user has said whose they are."""
    if seen.results or len(seen.scores) != 1:
        return {}
    line, cells = sheet.head[start]
    phrase = Phrase("the table has no header. Whose score is in {row}?", row=quoted(", ".join(filter(None, cells))))
    answer = sheet.context.ask("whose-score", list(map(plain, cells)), phrase, [*_SCORE_FIELDS, _NO_GAMES], line)
    return {field: seen.scores[0] for choice, field in _SCORE_FIELDS.items() if choice.id == answer}


def _with_headings_taught(sheet: Sheet, header: int, seen: _Contents, chosen: Mapping[str, str]) -> GameTable | None:
    _, headings = sheet.head[header]
    known = game_columns(headings, chosen)
    if chosen and not known:
        return None
    taught = dict(chosen)
    offers = _offers(headings, known, seen)
    results = _sure_results(seen, is_white_left=known.get("white", []) <= known.get("black", []))
    if missing_fields(known) == ["result"] and results:
        taught |= {field: str(column + 1) for field, column in results.items()}
        offers = {}
    elif _is_match_card(headings, known, seen):
        taught |= {"player_1": str(seen.names[0] + 1), "player_2": str(seen.names[1] + 1)}
        taught["result"] = str(seen.results[0] + 1)
        offers = {column: fields for column, fields in offers.items() if column in seen.dates}
    for column, fields in offers.items():
        field = contents.ask_what_it_holds(sheet, header, column, seen.texts[column], fields)
        if field not in ("", contents.IGNORE) and field in taught:
            return None  # Two columns cannot both be that.
        taught[field] = str(column + 1)
    if "" in taught:
        return None
    taught.pop(contents.IGNORE, None)
    columns, first_player = columns_and_first_player(headings, taught)
    return None if missing_fields(columns) else table_under(sheet, header, columns, first_player)


def _is_match_card(headings: list[str], known: Columns, seen: _Contents) -> bool:
    """Boards, with each result between its players. Their columns are headed by the teams, which differ each time."""
    if len(seen.names) != 2 or len(seen.results) != 1 or BOARD.isdisjoint(map(folded, headings)):
        return False
    return {"white", "black"} <= set(missing_fields(known)) and seen.names[0] < seen.results[0] < seen.names[1]


def _offers(headings: list[str], known: Columns, seen: _Contents) -> dict[int, list[str]]:
    """What each unknown column may be, among the fields that the table lacks."""
    missing = missing_fields(known)
    offers: dict[int, list[str]] = {}
    if "result" in missing and "white" not in missing and "black" not in missing:
        players = {name for side in ("white", "black") for at in known.get(side, []) for name in _texts(seen, at)}
        offers |= {column: ["winner"] for column in seen.names if not players.isdisjoint(seen.texts[column])}
    elif "winner" in known:
        winners = set(_texts(seen, known["winner"][0]))
        sides = [at for at in seen.names if at not in known["winner"] and not winners.isdisjoint(seen.texts[at])]
        if len(sides) < 2:
            return {}
        offers |= {column: list(_PLAYER_FIELDS) for column in sides}
    elif len(seen.names) > 1:
        offers |= {column: [*_PLAYER_FIELDS, "winner"] for column in seen.names}
    else:
        return {}
    if "result" in missing:
        offers |= _offers_of_result(seen)
    if "date" not in known:
        offers |= {column: ["date"] for column in seen.dates}
    taken = {column for places in known.values() for column in places}
    taken |= {column for column, heading in enumerate(headings) if folded(heading) in HARMLESS}
    return {column: offers[column] for column in sorted(offers) if column not in taken and column < len(headings)}


def _offers_of_result(seen: _Contents) -> dict[int, list[str]]:
    if seen.results:
        return {column: ["result", "second_game"] for column in seen.results}
    offers = {column: ["result", "white_points", "black_points", "second_game"] for column in seen.scores}
    for column, texts in enumerate(seen.texts):
        if contents.mostly(lambda text: yes_or_no(text) is not None, texts) and any(map(yes_or_no, texts)):
            offers[column] = [*offers.get(column, []), "white_won", "black_won", "draw"]
    return offers


def _texts(seen: _Contents, column: int) -> list[str]:
    return seen.texts[column] if column < len(seen.texts) else []
