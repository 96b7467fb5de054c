"""What the rest of a row says about its game: that it was forfeited, or is not to be rated."""

import re
from collections import defaultdict
from collections.abc import Iterable

from ledger.messages import Note, Phrase, Plural
from ledger.readers.context import quoted
from ledger.readers.fields.people import yes_or_no
from ledger.readers.fields.scores import FORFEIT_NOTE
from ledger.readers.files.text import folded, plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.scoring.results import LEAVE_OUT, RATE, ask_if_forfeits, is_played, make_forfeit

REMARK_FIELD = "note"  # Further columns of remarks have fields that begin with it.
DRAW_NOTE = re.compile(r"\bdraw|\bdrew|\btied?\b|stalemate|repetition|remis|tablas|empate|引き?分|ドロー|½|1/2")
_SHORT_FORFEIT = r"def|dflt|ff|w/o|wo|forfait|incomparecencia|reglementair"
_ONLY_FORFEIT = re.compile(
    rf"(?:(?:w[io]n )?by )?(?:(?:forfeit(?:ed)?|default(?:ed)?|walk.?over|no.?show|kampflos|不戦[勝敗]?"
    rf"|{_SHORT_FORFEIT})\W*){{1,2}}"
)
_MAY_BE_FORFEIT = re.compile(
    rf"{FORFEIT_NOTE.pattern}|(?<![\w/])(?:{_SHORT_FORFEIT})$|\babsent|did(?:n.t| not) (?:show|turn|come|play)"
    r"|nicht (?:angetreten|erschienen|gespielt)|niet (?:opgekomen|gespeeld)|no se present|欠席",
    re.MULTILINE,
)
OTHER_KIND_OF_GAME = re.compile(
    r"\b(?:un|non-?|not )(?:rated|graded)|friendl(?:y|ies)|n.t count|not count|do not rate"
    r"|(?:chess ?|fischer ?)(?:960|random)|bughouse|simul\b|handicap|\bodds\b|ungewertet|nicht gewertet|freundschaft"
    r"|vriendschappelijk|amistos|amical|練習|親善|非公式|対象外|指導"
)
_MAY_BE_UNRATED = re.compile(
    rf"{OTHER_KIND_OF_GAME.pattern}|casual|\bvoid|annul|cancel|rejected|duplicate|disputed|deleted|無効|中止|重複"
)
_NOT_KNOWN = ("?", "#n/a", "unknown", "不明")


def says_something(cells: Iterable[str], first_player: str) -> bool:
    """Whether a column has a remark that may change how a game counts."""
    text = "\n".join(set(cells)).lower()
    if first_player == "winner" and DRAW_NOTE.search(text):
        return True
    return bool(_MAY_BE_FORFEIT.search(text) or _MAY_BE_UNRATED.search(text))


def rows_by_remark(games: GameCells, pattern: re.Pattern[str]) -> dict[str, list[int]]:
    """The games that look played, under each remark in which the pattern is found."""
    rows = defaultdict(list)
    for field, column in games.cells.items():
        if not field.startswith(REMARK_FIELD):
            continue
        remarks = {text for text in set(column) if pattern.search(plain(text))}
        if remarks:
            for row, text in enumerate(column):
                if text in remarks and is_played(games.cell(row, "result")):
                    rows[text.strip()].append(row)
    return rows


def without_unrated(games: GameCells, headings: list[str]) -> GameCells:
    """Leaves out the rows that a "Rated" column says no to, and those that the user says a remark rules out."""
    notes: dict[int, Note] = {}
    rows_by_word = _rows_by_word_under_rated(games)
    for rows in rows_by_word.values():
        text = games.cell(rows[0], "rated")
        if not _is_rated(games, rows, text, headings):
            phrase = Phrase("this game has {text} under Rated, and was left out", text=quoted(text))
            notes |= dict.fromkeys(rows, Note("not-rated", phrase))
    for remark, rows in rows_by_remark(games, _MAY_BE_UNRATED).items():
        rows = [row for row in rows if not games.cell(row, "rated").strip()]
        if rows and not _is_rated_despite(remark, games, rows):
            notes |= dict.fromkeys(rows, left_out_for(remark))
    return games.leave_out(dict(sorted(notes.items())))


def _rows_by_word_under_rated(games: GameCells) -> dict[str, list[int]]:
    """An empty cell counts as a word only where the others all say yes, as then it may be the way to say no."""
    rows_by_word = defaultdict(list)
    for row, text in enumerate(games.cells.get("rated", ())):
        rows_by_word[plain(text)].append(row)
    unmarked = [row for row in rows_by_word.pop("", []) if is_played(games.cell(row, "result"))]
    if unmarked and rows_by_word and all(map(yes_or_no, rows_by_word)):
        rows_by_word[""] = unmarked
    return rows_by_word


def left_out_for(remark: str) -> Note:
    return Note("not-rated", Phrase("this game is marked {remark}, and was left out", remark=quoted(remark)))


def _is_rated(games: GameCells, rows: list[int], text: str, headings: list[str]) -> bool:
    is_rated = yes_or_no(text)
    if is_rated is not None and plain(text) not in ("", *_NOT_KNOWN):
        return is_rated
    phrase = Plural(
        "{count:,} game has {text} under Rated, which is neither yes nor no. Is it to be rated?",
        "{count:,} games have {text} under Rated, which is neither yes nor no. Are they to be rated?",
        count=len(rows),
        text=quoted(text),
    )
    # A word keeps its meaning as the sheet grows. A question mark has none beyond these games.
    scope = games.identify(rows) if plain(text) in _NOT_KNOWN else list(map(folded, headings))
    return games.ask("rated-or-not", (plain(text), scope), phrase, [RATE, LEAVE_OUT], rows) != LEAVE_OUT.id


def _is_rated_despite(remark: str, games: GameCells, rows: list[int]) -> bool:
    phrase = Plural(
        "{count:,} game is marked {remark}. Is it to be rated?",
        "{count:,} games are marked {remark}. Are they to be rated?",
        count=len(rows),
        remark=quoted(remark),
    )
    return games.ask("rated-despite-remark", plain(remark), phrase, [RATE, LEAVE_OUT], rows) != LEAVE_OUT.id


def _may_be_setting(remark: str, rows: list[int], games: GameCells) -> bool:
    """On most rows, and not among the notes, "default" may speak of the clock or of anything else."""
    is_on_most = 2 * len(rows) > len(games.lines)
    return plain(remark) == "default" and is_on_most and games.cell(rows[0], REMARK_FIELD).strip() != remark


def mark_forfeits(games: GameCells) -> None:
    """Changes the results that a remark or a "Forfeit" column says were not played."""
    sure = []
    doubtful: dict[str, list[int]] = defaultdict(list)
    for remark, rows in rows_by_remark(games, _MAY_BE_FORFEIT).items():
        if _ONLY_FORFEIT.fullmatch(plain(remark)) and not _may_be_setting(remark, rows, games):
            sure += rows
        else:
            doubtful[remark] += rows
    for row, mark in enumerate(games.cells.get("forfeit", ())):
        if yes_or_no(mark) is False or not is_played(games.cell(row, "result")):
            continue
        if yes_or_no(mark) or _ONLY_FORFEIT.fullmatch(plain(mark)):
            sure.append(row)
        else:
            doubtful[mark.strip()].append(row)
    for row in sure:
        games.context.assume("forfeits-marked", Phrase("games marked as forfeits are unplayed"))
        make_forfeit(games, row)
    settled = set(sure)
    ask_if_forfeits(games, {remark: rows for remark, rows in doubtful.items() if not settled.issuperset(rows)})
