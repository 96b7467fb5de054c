"""Tables with a game a row."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping
from itertools import chain

from ledger.messages import Phrase, Problem
from ledger.readers.context import Context, quoted
from ledger.readers.fields.days import meanings
from ledger.readers.fields.headings import position
from ledger.readers.fields.scores import HOLDS_RESULT, parse_points, parse_result
from ledger.readers.fields.vocabulary import ENTRANTS
from ledger.readers.files.sheets import Row, Sheet, cell_at
from ledger.readers.files.text import folded, plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.details.board_colours import take_colours_from_sentence
from ledger.readers.game_list.details.clocks import read_time_column, with_speeds_taught
from ledger.readers.game_list.details.colours import (
    seat_by_colour,
    settle_black_first,
    take_colours_from_names,
    without_mirror_rows,
)
from ledger.readers.game_list.details.name_cells import (
    join_names,
    mark_lone_players,
    take_forfeits_from_names,
    tidy_names,
)
from ledger.readers.game_list.details.repeats import fill_dates_down, fill_dittos, fill_merged
from ledger.readers.game_list.details.stand_ins import (
    settle_players_named_bye,
    settle_words_for_byes,
    without_placeholders,
)
from ledger.readers.game_list.details.years import add_years
from ledger.readers.game_list.events import read_events
from ledger.readers.game_list.layout.contents import is_date, is_first_board, is_total
from ledger.readers.game_list.layout.header import BLACK_FIELDS, WHITE_FIELDS, GameTable, find_game_table
from ledger.readers.game_list.layout.parts import one_below_another, side_by_side
from ledger.readers.game_list.other_columns import other_columns, read_other_columns
from ledger.readers.game_list.scoring.labels import add_events_and_sheets, add_footnotes, add_subtitles
from ledger.readers.game_list.scoring.matches import with_matches_split
from ledger.readers.game_list.scoring.own_results import settle_own_results
from ledger.readers.game_list.scoring.remarks import mark_forfeits, without_unrated
from ledger.readers.game_list.scoring.result_words import with_words_taught
from ledger.readers.game_list.scoring.results import ask_about_noughts, results_of
from ledger.readers.game_list.scoring.winners import (
    read_named_winners,
    read_who_had_white,
    read_winner_and_loser,
    read_winner_column,
)
from ledger.readers.game_list.standings import standings_among, without_standings_beside
from ledger.readers.game_list.titles import fill_from_titles
from ledger.records import Report
from ledger.results import Result

_SCORE_FIELDS = ("result", "white_points", "black_points")
_NUMBERED_WEEK = re.compile(r"[^\W\d]+\.? ?[0-9]{1,2}")


def detect(sheet: Sheet, chosen: Mapping[str, str]) -> list[GameTable]:
    parts = [sheet] if chosen else side_by_side(without_standings_beside(sheet))
    return [table for part in parts if (table := _table_in(part, chosen))]


def _table_in(sheet: Sheet, chosen: Mapping[str, str]) -> GameTable | None:
    table = find_game_table(sheet, chosen)
    if table is None and _may_be_for_another_sheet(chosen):
        return find_game_table(sheet, {})
    return table


def _may_be_for_another_sheet(chosen: Mapping[str, str]) -> bool:
    """Whether the user named only headings that every game table must have."""
    if not chosen or not chosen.keys() <= {"white", "black", "result"}:
        return False
    return all(position(choice) is None for choice in chosen.values())


def read(sheets: list[list[GameTable]], context: Context) -> list[Report]:
    """The sheets are read as one table, since an event may run over several."""
    tables: list[GameTable] = []
    starts: list[int] = []

    def place(row: int, field: str) -> tuple[Context, int | None]:
        table = tables[bisect_right(starts, row) - 1]
        if field == "result" and field not in table.columns:
            field = "white_points"
        return table.sheet.context, table.columns.get(field)

    games = GameCells(context, {}, [], place)
    for first_table in chain.from_iterable(sheets):
        for table, its_games in _completed_tables(first_table):
            tables.append(table)
            starts.append(len(games.lines))
            if len(sheets) > 1:
                its_games.cells["sheet"] = [table.sheet.context.sheet] * len(its_games.lines)
            games.extend(_games_in(table, its_games))
    return read_events(games)


def _completed_tables(first_table: GameTable) -> Iterator[tuple[GameTable, GameCells]]:
    """This table and those below it. A subtitle in one stands for the games below it in the others too."""
    parts = [(table, *_cells_and_remarks(table)) for table in one_below_another(first_table)]
    subtitles = sorted(row for _, _, remarks in parts for row in remarks.values())
    for table, games, remarks in parts:
        yield table, _completed_rows(table, games, remarks, subtitles)


def _games_in(table: GameTable, games: GameCells) -> GameCells:
    join_names(games)
    games = without_placeholders(games)
    if not table.has_colours:
        games.cells["no_colours"] = ["yes"] * len(games.lines)
    take_colours_from_names(table, games)
    take_forfeits_from_names(games)
    tidy_names(games)
    games = _with_plain_results(table, games)
    add_events_and_sheets(games)
    games = without_unrated(with_speeds_taught(games), table.headings)
    mark_forfeits(games)
    settle_players_named_bye(games)
    return games


def _completed_rows(table: GameTable, games: GameCells, remarks: Collection[int], subtitles: list[Row]) -> GameCells:
    """The rows of games, each with what the titles and the rows above say about it."""
    context = table.sheet.context
    games.find_place = lambda _, field: (context, table.columns.get(field))
    take_colours_from_sentence(table, games, subtitles)
    read_other_columns(table, games, remarks)
    fill_merged(table, games)
    fill_dittos(games)
    games.cells["result"] = results_of(games)
    if len(remarks) < len(games.lines):
        read_time_column(table, games, remarks)
        fill_from_titles(table, subtitles, remarks, games)
        fill_dates_down(table, games)
    if remarks:
        context.assume("rows-skipped", Phrase("rows without a game skipped"))
    games = games.without(remarks)
    add_years(table, games)
    add_footnotes(games, subtitles)
    add_subtitles(table, games, subtitles)
    return games


def _with_plain_results(table: GameTable, games: GameCells) -> GameCells:
    """A row for each game, with its result as White's and Black's scores."""
    settle_black_first(table, games)
    names_winners = "winner" in games.cells
    if table.first_player == "winner":
        read_winner_and_loser(games)
    elif "winner" in games.cells:
        read_winner_column(table, games)
    else:
        names_winners = read_named_winners(games)
        settle_own_results(table, games)
    ask_about_noughts(games)
    mark_lone_players(games)
    settle_words_for_byes(games)
    games = with_matches_split(table, games)
    games = with_words_taught(table, games, names_winners)
    if table.first_player == "player":
        games = without_mirror_rows(games)
    if not table.has_colours:
        read_who_had_white(games)
        seat_by_colour(table, games)
    return games


def _cells_and_remarks(table: GameTable) -> tuple[GameCells, dict[int, Row]]:
    """Every row below the header, and those among them that are no game, by their position."""
    columns = table.columns | other_columns(table)
    games = GameCells(table.sheet.context, {field: [] for field in columns}, [])
    white = next(field for field in WHITE_FIELDS if field in table.columns)
    black = next(field for field in BLACK_FIELDS if field in table.columns)
    of_every_game = [field for field in (white, black, *_SCORE_FIELDS) if field in table.columns]
    has_boards = _has_boards(table)
    remarks = {}
    for rows, batch in table.sheet.batches(table.header, columns, 500):
        if has_boards or not all(all(map(str.strip, batch[field])) for field in of_every_game):
            for at, row in enumerate(rows, len(games.lines)):
                if _is_remark(row, table) or (has_boards and _heads_match(row, table)):
                    remarks[at] = row
        games.lines += [line for line, _ in rows]
        for field, column in batch.items():
            games.cells[field] += column
    if games.lines and all(folded(games.cells[side][0]) in ENTRANTS for side in (white, black)):
        remarks[0] = (games.lines[0], [])  # The header's second row.
    remarks |= {row: (games.lines[row], []) for row in standings_among(games, remarks)}
    return games, dict(sorted(remarks.items()))


def _has_boards(table: GameTable) -> bool:
    """Whether it is a match card that begins with board 1."""
    if table.first_player != "home" or table.header is None:
        return False
    first_rows = table.sheet.head[table.header + 1 :][:1]
    return any(is_first_board(cells) for _, cells in first_rows)


def _heads_match(row: Row, table: GameTable) -> bool:
    """The next match's teams stand in the players' places, with no board and no game's result."""
    _, cells = row
    scores = [cell_at(cells, column) for field, column in table.columns.items() if field in _SCORE_FIELDS]
    text = ":".join(filter(str.strip, scores))
    is_game = parse_result(text) != Result.NOT_YET and sum(parse_points(text) or ()) <= 1
    return bool(scores) and not is_game and not cells[0].strip()[:1].isdigit()


def _is_dated_subtitle(cells: list[str]) -> bool:
    """Such as "Week 2" and a date, whichever columns they stand in."""
    texts = [cell.strip() for cell in cells if cell.strip()]
    return len(texts) == 2 and _NUMBERED_WEEK.fullmatch(plain(texts[0])) is not None and is_date(texts[1])


def _is_filled(cell: str) -> bool:
    """A look-up that was copied down below the games finds nothing."""
    return cell.strip() not in ("", "#N/A")


def _has_one_score_of_two(filled: Collection[str], table: GameTable) -> bool:
    """Black's score may be a formula, which gives 1 until White's is typed."""
    return "white_points" in table.columns and "white_points" not in filled and "result" not in filled


def _is_remark(row: Row, table: GameTable) -> bool:
    """Whether it is a subtitle, a total or a comment. One that has a result in it is a problem as well."""
    line, cells = row
    if _is_dated_subtitle(cells):
        return True
    filled = {field: cells[column] for field, column in table.columns.items() if _is_filled(cell_at(cells, column))}
    has_white = not filled.keys().isdisjoint(WHITE_FIELDS)
    has_black = not filled.keys().isdisjoint(BLACK_FIELDS)
    if has_white and has_black:
        return False
    text = " ".join(cells)
    if is_total(cells):
        return True
    has_player = has_white or has_black
    if not has_player and _has_one_score_of_two(filled, table):
        return True
    result = parse_result(filled.get("result") or filled.get("white_points") or filled.get("black_points", ""))
    if has_player and "winner" in filled and table.first_player != "winner":
        return False
    if result != Result.NOT_YET and (has_player or result is not None):
        return False
    if HOLDS_RESULT.search(plain(text)):
        phrase = Phrase(
            "{row} looks like a game: put the players and the result in their own columns", row=quoted(text)
        )
        table.sheet.context.refuse(Problem("game-out-of-columns", phrase), line)
    return not (has_player and meanings(filled.get("date", "")))
