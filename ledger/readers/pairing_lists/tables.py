"""Lists of pairings and of team boards, with the event, the clock and the rounds in titles."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from ledger.dates import Day, day_name
from ledger.messages import Phrase, Problem
from ledger.readers.context import Context, quoted
from ledger.readers.fields import people
from ledger.readers.fields.name_cells import BLACK_MARK, WHITE_MARK
from ledger.readers.fields.ragged import lined_up
from ledger.readers.fields.scores import HOLDS_RESULT, parse_result
from ledger.readers.fields.titles import (
    GIVE_EVENT,
    RoundTitle,
    event_title,
    is_from_chess_results,
    read_details,
    round_title,
)
from ledger.readers.files.sheets import Row, Sheet, cell_at
from ledger.readers.files.text import plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.details.name_cells import tidy_names
from ledger.readers.game_list.details.stand_ins import settle_words_for_byes
from ledger.readers.game_list.events import read_events
from ledger.readers.pairing_lists.layout import (
    Layout,
    find_layout,
    has_both_scores,
    is_board,
    is_match_header,
)
from ledger.records import Report
from ledger.results import SWAPPED, Result

_TIMED_ROUND = re.compile(r"[0-9]\D{1,20}[0-9]{4}/[0-9]{2}/[0-9]{2} [^\W\d]+( [^\W\d]+)? [0-9]{1,2}:[0-9]{2}")
_SINGLE_SCORES = ("1", "1/2", "0.5", "0,5", "0")


class _List(NamedTuple):
    context: Context
    layout: Layout
    headings: list[str]
    above: list[Row]
    below: list[Row]
    is_chess_results: bool


def detect(sheet: Sheet, chosen: Mapping[str, str]) -> _List | None:
    """Clubs' own sheets, and columns that the user has named, are left to the reader of any table of games."""
    at = next((at for at, (_, cells) in enumerate(sheet.head[1:]) if _opens_list(sheet.head[at][1], cells)), None)
    if chosen or at is None:
        return None
    _, headings = sheet.head[at]
    above = sheet.head[:at]
    is_chess_results = is_from_chess_results(above) or any(_TIMED_ROUND.search(" ".join(cells)) for _, cells in above)
    if not (is_chess_results or is_match_header(headings)):
        return None
    boards = [cells for _, cells in lined_up(headings, sheet.head[at + 1 :]) if is_board(cells)]
    layout = find_layout(headings, boards)
    if layout is None:
        return None
    below = lined_up(headings, [*sheet.head[at + 1 :], *sheet.rest])
    return _List(sheet.context, layout, headings, above, below, is_chess_results)


def _opens_list(headings: list[str], below: list[str]) -> bool:
    return len(_filled(headings)) > 3 and not is_board(headings) and is_board(below)


def _filled(cells: list[str]) -> list[str]:
    return [cell.strip() for cell in cells if cell.strip()]


def read(lists: list[_List], context: Context) -> list[Report]:
    """The sheets are read as one list, since each round may have its own."""
    places: list[_List] = []

    def place(row: int, field: str) -> tuple[Context, int | None]:
        return places[row].context, places[row].layout.result if field == "result" else None

    games = GameCells(context, {}, [], place)
    days_by_event: dict[str, list[Day]] = defaultdict(list)
    for pairings in lists:
        titles, first_round = _titles_and_round(pairings)
        details = read_details(titles, pairings.context)
        event = context.options.event or event_title(titles, pairings.context)
        if pairings.is_chess_results and not event:
            phrase = Phrase("the pairings have no plain title to name their event")
            pairings.context.refuse(Problem("no-event-name", phrase, remedies=[GIVE_EVENT]))
        its_games = _games_in(pairings, first_round)
        tidy_names(its_games)
        settle_words_for_byes(its_games)
        count = len(its_games.lines)
        its_games.cells["event"] = [event] * count
        its_games.cells["time_control"] = [details.time_control] * count
        if details.days and not any(its_games.column("date")):
            its_games.cells["event_date"] = [day_name(min(details.days))] * count
        games.extend(its_games)
        places += [pairings] * count
        days_by_event[event] += details.days
    reports = [] if context.reading.problems else read_events(games)
    for report in reports:
        days = [report.start, report.end, *days_by_event[report.name]]
        report.start = min(days)
        report.end = max(days)
    return reports


def _titles_and_round(pairings: _List) -> tuple[list[Row], RoundTitle]:
    """The rows that speak of the whole event, and the title of the first round."""
    titles = []
    first_round = RoundTitle("", "")
    for at, row in enumerate(pairings.above):
        # In a language that is not known, it is the row over the header.
        is_expected = pairings.is_chess_results and at == len(pairings.above) - 1
        is_name = at == 1 and is_from_chess_results(pairings.above[:1])
        if not is_name and (title := round_title(" ".join(row[1]), is_expected)):
            first_round = title
        else:
            titles.append(row)
    return titles, first_round


def _games_in(pairings: _List, title: RoundTitle) -> GameCells:
    boards: list[tuple[Row, RoundTitle]] = []
    for row in pairings.below:
        line, cells = row
        text = " ".join(_filled(cells))
        if _is_header(cells, pairings):
            continue
        if _is_in_columns(cells, pairings.layout):
            boards.append((row, title))
        elif HOLDS_RESULT.search(plain(text)):
            phrase = Phrase(
                "{row} looks like a game: put the players and the result in their own columns", row=quoted(text)
            )
            pairings.context.refuse(Problem("game-out-of-columns", phrase), line)
        elif not is_board(cells):
            title = round_title(text, is_expected=pairings.is_chess_results) or title
    byes = _names_of_byes([row for row, _ in boards], pairings.layout)
    columns: dict[str, list[str]] = defaultdict(list)
    lines = []
    for (line, cells), its_title in boards:
        if game := _game(cells, pairings.layout, byes):
            for field, text in (game | its_title._asdict()).items():
                columns[field].append(text)
            lines.append(line)
    return GameCells(pairings.context, dict(columns), lines)


def _is_header(cells: list[str], pairings: _List) -> bool:
    if pairings.layout.is_match:
        return is_match_header(cells) or _filled(cells)[:1] == _filled(pairings.headings)[:1]
    return _filled(cells) == _filled(pairings.headings)


def _is_in_columns(cells: list[str], layout: Layout) -> bool:
    """Whether the row has players under their headings, and no result under another."""
    if not has_both_scores(cell_at(cells, layout.result)) and any(map(_is_played, cells[1:])):
        return False
    names = [_name(cells, side) for side in (layout.left, layout.right)]
    return all(names) or (any(names) and is_board(cells))


def _is_played(text: str) -> bool:
    return HOLDS_RESULT.fullmatch(plain(text)) is not None


def _name(cells: list[str], side: Mapping[str, int]) -> str:
    return cell_at(cells, side["name"]).strip(f"{WHITE_MARK}{BLACK_MARK} \n")


def _names_of_byes(boards: list[Row], layout: Layout) -> set[str]:
    """The words for "bye" and "not paired", in any language. They stand on the right, unrated, beside one score."""
    players = {_name(cells, layout.left) for _, cells in boards}
    beside_one_score = set()
    for _, cells in boards:
        name = _name(cells, layout.right)
        score = plain(cell_at(cells, layout.result))
        if has_both_scores(score) or people.rating(_player(cells, layout.right).get("rating", "")):
            players.add(name)
        elif score in _SINGLE_SCORES:
            beside_one_score.add(name)
    return beside_one_score - players


def _mark_empty_seat(left: dict[str, str], right: dict[str, str], text: str) -> None:
    """A team's empty board has no name, or words for that with no rating, not even 0. It loses by forfeit."""
    for player, forfeit in ((left, Result.BLACK_BY_FORFEIT), (right, Result.WHITE_BY_FORFEIT)):
        has_no_rating = "rating" in player and not player["rating"].strip()
        if not player["name"] or (has_no_rating and parse_result(text) == forfeit):
            player["name"] = "bye"


def _player(cells: list[str], side: Mapping[str, int]) -> dict[str, str]:
    player = {field: cell_at(cells, column) for field, column in side.items()}
    second_rating = player.pop("second_rating", "")
    if people.rating(second_rating) and not people.rating(player.get("rating", "")):
        player["rating"] = second_rating
    return player


def _game(cells: list[str], layout: Layout, byes: set[str]) -> dict[str, str] | None:
    """Its cells by field. None for a player who was not paired and got no point."""
    left = _player(cells, layout.left)
    right = _player(cells, layout.right)
    marks = left["name"].strip()[:1] + right["name"].strip()[:1]
    left["name"] = _name(cells, layout.left)
    right["name"] = _name(cells, layout.right)
    text = cell_at(cells, layout.result)
    if layout.is_match:
        _mark_empty_seat(left, right, text)
    if right["name"] in byes or people.is_dummy(right["name"]):
        if text.strip() in ("0", ""):
            return None
        right = dict.fromkeys(right, "") | {"name": "bye"}
    has_colours = layout.is_white_left or marks == WHITE_MARK + BLACK_MARK
    if marks == BLACK_MARK + WHITE_MARK and (result := parse_result(text)) is not None:
        left, right = right, left
        text = Result(SWAPPED[result]).text
        has_colours = True
    game = {"result": text, "no_colours": "" if has_colours else "yes"}
    for colour, player in (("white", left), ("black", right)):
        game[colour] = player.pop("name")
        game |= {f"{colour}_{field}": value for field, value in player.items()}
    return game
