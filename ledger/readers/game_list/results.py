"""A game's result, where the rest of its row has a say in it."""

import re
from collections import defaultdict
from collections.abc import Mapping

from ledger.messages import Note, Phrase, Plural, Problem, Remedy
from ledger.names import name_key
from ledger.questions import Choice
from ledger.readers.context import quoted
from ledger.readers.fields.people import is_dummy, yes_or_no
from ledger.readers.fields.scores import FORFEIT_NOTE, parse_result, unplayed
from ledger.readers.files.text import folded, plain
from ledger.readers.game_list.cells import GameCells

RATE = Choice("rate", Phrase("Rate them as ordinary games"))
LEAVE_OUT = Choice("leave-out", Phrase("Leave them out"))
_PLAYED = Choice("played", Phrase("Rate them as played"))
_FORFEIT = Choice("forfeit", Phrase("Store them as forfeits, which are not rated"))

_ONE_SCORE = frozenset(("1", "0", "½", "0.5", "0,5"))
_ONLY_FORFEIT = re.compile(r"(?:(?:w[io]n )?by )?(?:forfeit|default|walk.?over|no.?show|kampflos|不戦[勝敗]?)\W*")
_NOT_KNOWN = ("?", "#n/a", "unknown", "不明")


def results_of(games: GameCells) -> list[str]:
    """Each row's result as one cell would have it."""
    if "result" not in games.cells:
        results = list(map(_both_scores, games.column("white_points"), games.column("black_points")))
    elif "result_2" in games.cells:
        results = list(map(_joined, games.column("result"), games.column("result_2"), games.column("result_3")))
    else:
        results = games.column("result")
    if None in map(parse_result, set(results)):
        # Where the column names winners, a "1" in it is a player's id.
        by_winner = list(map(_by_winner, results, games.column("white"), games.column("black")))
        if any(new != old and parse_result(old) is None for new, old in zip(by_winner, results, strict=True)):
            results = by_winner
    _refuse_unknown_byes(games, results)
    return results


def _both_scores(white: str, black: str) -> str:
    return f"{white}:{black}" if black.strip() else white


def _joined(first: str, second: str, third: str) -> str:
    whole = f"{first}{second}{third}" if third.strip() and second.strip() else _both_scores(first, second + third)
    return first if parse_result(whole) is None else whole


def _by_winner(text: str, white: str, black: str) -> str:
    winner = name_key(text)
    players = [name_key(white), name_key(black)]
    if not winner or players.count(winner) != 1:
        return text
    return "1-0" if winner == players[0] else "0-1"


def _refuse_unknown_byes(games: GameCells, results: list[str]) -> None:
    """Pairing programs write one score, and "not paired" in the user's language in Black's place."""
    single_scores = _ONE_SCORE.intersection(results)
    if not single_scores or not any(len(text) > 2 and text[0] in "10½" and "-" in text for text in set(results)):
        return
    whites = games.column("white")
    blacks = games.column("black")
    players = set(whites) | {
        black for black, result in zip(blacks, results, strict=True) if result not in single_scores
    }
    for row, black in enumerate(blacks):
        if black not in players and black.islower() and not whites[row].islower() and not is_dummy(black):
            phrase = Phrase(
                "{name}, beside the single score {score}, may be a bye: "
                'write "bye" in its place, or both scores if it is a player',
                name=quoted(black),
                score=quoted(results[row]),
            )
            games.refuse(Problem("may-be-bye", phrase), row, "black")


def without_unrated(games: GameCells, headings: list[str]) -> GameCells:
    """Leaves out the rows that a "Rated" column says no to."""
    rows_by_word = defaultdict(list)
    for row, text in enumerate(games.cells.get("rated", ())):
        if text.strip():
            rows_by_word[plain(text)].append(row)
    notes: dict[int, Note] = {}
    for rows in rows_by_word.values():
        text = games.cell(rows[0], "rated")
        if not _is_rated(games, rows, text, headings):
            phrase = Phrase("this game has {text} under Rated, and was left out", text=quoted(text))
            notes |= dict.fromkeys(rows, Note("not-rated", phrase))
    return games.leave_out(dict(sorted(notes.items())))


def _is_rated(games: GameCells, rows: list[int], text: str, headings: list[str]) -> bool:
    is_rated = yes_or_no(text)
    if is_rated is not None and plain(text) not in _NOT_KNOWN:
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


def mark_forfeits(games: GameCells) -> None:
    """Changes the results that a note or a "Forfeit" column says were not played."""
    if "note" not in games.cells and "forfeit" not in games.cells:
        return
    rows_by_remark = defaultdict(list)
    for row, (note, forfeit) in enumerate(zip(games.column("note"), games.column("forfeit"), strict=True)):
        if not (note or forfeit) or not is_played(games.cell(row, "result")):
            continue
        if yes_or_no(forfeit) or _ONLY_FORFEIT.fullmatch(plain(note)):
            games.context.assume("forfeits-marked", Phrase("games marked as forfeits are unplayed"))
            _make_forfeit(games, row)
        elif FORFEIT_NOTE.search(note):
            rows_by_remark[note.strip()].append(row)
        elif yes_or_no(forfeit) is None:
            rows_by_remark[forfeit.strip()].append(row)
    ask_if_forfeits(games, rows_by_remark)


def is_played(text: str) -> bool:
    result = parse_result(text)
    return result is not None and result.is_played


def ask_if_forfeits(games: GameCells, rows_by_remark: Mapping[str, list[int]]) -> None:
    """For games that look played, but have a remark that speaks of a forfeit."""
    if_mixed = Remedy(Phrase("If only some were played, write +/- or -/+ for the others"), {})
    for remark, rows in rows_by_remark.items():
        phrase = Plural(
            "{count:,} game looks played, but is marked {remark}. Was it played?",
            "{count:,} games look played, but are marked {remark}. Were they played?",
            count=len(rows),
            remark=quoted(remark),
        )
        about = (plain(remark), games.identify(rows))
        remedies = [if_mixed] if len(rows) > 1 else []
        if games.ask("played-or-forfeit", about, phrase, [_PLAYED, _FORFEIT], rows, remedies) == _FORFEIT.id:
            for row in rows:
                _make_forfeit(games, row)


def _make_forfeit(games: GameCells, row: int) -> None:
    result = parse_result(games.cell(row, "result"))
    assert result is not None
    games.cells["result"][row] = unplayed(result).text
