"""Round-robin grids: a row and a column for each player."""

import re
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ledger.array_types import Pairings
from ledger.messages import Phrase, Problem
from ledger.questions import Choice
from ledger.readers.context import Context, quoted
from ledger.readers.crosstable.pairing import RESULTS, SCORE_LETTERS, SCORE_SIGNS, Score
from ledger.readers.crosstable.stand_ins import without_false_dummies
from ledger.readers.crosstable.swiss_cells import squeezed
from ledger.readers.crosstable.taught_cells import taught_scores
from ledger.readers.fields.people import is_dummy
from ledger.readers.fields.scores import parse_result
from ledger.readers.files.text import folded, plain
from ledger.readers.game_list.layout.contents import BLACK_WORDS, WHITE_WORDS
from ledger.records import NO_SPEED, PAIRING, Entrant
from ledger.results import Result

_SCORES = SCORE_SIGNS | SCORE_LETTERS | {".": Score.NONE}
_SYMBOLS = str.maketrans("○〇◯●×△□■", "11100=+-")
_THREE_FOR_WIN = {"3": Score.WON, "1": Score.DREW}
# "1d" and "1*" are more often a default than two games, and "1w" is a win with White.
_MARKED_SCORE = re.compile(r"[01½] ?[a-z]|[a-z] ?[01½]|^[01½][*?]$|^\*[01½]$")
_MOST_GAMES = 12  # In one cell.
_OPPOSITE = {
    Score.WON: Score.LOST,
    Score.DREW: Score.DREW,
    Score.LOST: Score.WON,
    Score.FORFEIT_WON: Score.FORFEIT_LOST,
    Score.FORFEIT_LOST: Score.FORFEIT_WON,
    Score.NONE: Score.NONE,
}
_EACH_CELL = Choice("each-cell", Phrase("Each cell is a game, and has the score of its row's player first"))
_OWN_SCORE = {result: own for (own, _), result in RESULTS.items()}

_Scores = dict[str, list[Score] | None]  # By the text of a cell.


def scores_in(text: str) -> list[Score] | None:
    """A score for each game between the two. None if the cell cannot be read."""
    if re.fullmatch(r"[10/2½.,5]+ ?[-:] ?[10/2½.,5]+", plain(text)):
        result = parse_result(text)
        return None if result is None else [_OWN_SCORE[result]]
    text = plain(text.translate(_SYMBOLS)).removeprefix("'")
    text = re.sub(r"(?<![0-9])0[.,]5|[.,]5|1/2", "½", text)
    text = re.sub(r"(?<=[01])\.0+\b", "", text)
    if _MARKED_SCORE.search(text):
        return None
    text = re.sub(r"[ ,;/]", "", text)
    if len(text) > _MOST_GAMES or not set(text) <= _SCORES.keys():
        return None
    return [_SCORES[sign] for sign in text]


def is_marked_score(text: str) -> bool:
    return bool(_MARKED_SCORE.fullmatch(plain(text)))


def has_points(text: str) -> bool:
    return not {Score.WON, Score.DREW}.isdisjoint(scores_in(text) or ())


def read_grid(
    texts: Sequence[Sequence[str]], columns: Sequence[int], entrants: list[Entrant], context: Context, corner: str
) -> Pairings:
    """`texts[row][other]` is the row's player's score against the other. `corner` heads the names."""
    scores = _scores_by_text(texts, entrants, context)
    if scores is None:
        return np.zeros(0, PAIRING)
    _check_cells(texts, scores, columns, entrants, context)
    winners = [row for row in range(len(entrants)) if any(Score.WON in (scores[text] or ()) for text in texts[row])]
    named = without_false_dummies(entrants, winners, context)
    real_rows = [row for row, player in enumerate(named) if not is_dummy(player.name)]
    pairs = list(combinations(real_rows, 2))
    has_upper_half = any(scores[texts[row][other]] for row, other in pairs)
    has_lower_half = any(scores[texts[other][row]] for row, other in pairs)
    games = []
    disagreements = []
    for row, other in pairs:
        ours = scores[texts[row][other]]
        theirs = scores[texts[other][row]]
        if ours is None or theirs is None:
            continue
        results = _results(ours, theirs, is_one_half=not (has_upper_half and has_lower_half))
        if results is None:
            problem = _cells_disagree(entrants[row], texts[row][other], entrants[other], texts[other][row])
            disagreements.append((problem, entrants[row].line, columns[other]))
        else:
            games += [(row, other, result) for result in results]
    halves_differ = len(disagreements) > max(1, len(games) / 2)
    may_be_double = _is_white_against_black(corner) and has_upper_half and has_lower_half
    if may_be_double and (halves_differ or _ask_if_double(entrants, context)):
        context.assume("white-down-the-side", Phrase("each cell is a game, in which its row's player had White"))
        return _as_pairings(_game_for_each_cell(pairs, texts), has_colours=True)
    if halves_differ and not context.reading.problems:
        _ask_if_halves_differ(entrants, disagreements, context)
        games = _game_for_each_cell(pairs, texts)
    else:
        for disagreement in disagreements:
            context.refuse(*disagreement)
    return _as_pairings(games, has_colours=False)


def _is_white_against_black(corner: str) -> bool:
    """A backslash parts the rows' heading from the columns'. With a slash, it may be either way round."""
    rows, _, columns = corner.partition("\\")
    return folded(rows) in WHITE_WORDS and folded(columns) in BLACK_WORDS


def _ask_if_double(entrants: list[Entrant], context: Context) -> bool:
    """Return games may end as the first ones did, but the corner may also be a template's."""
    phrase = Phrase("the two halves of the grid mirror each other. Is each cell a game of its own?")
    mirrored = Choice("mirrored", Phrase("No, each game stands in both halves"))
    names = sorted(plain(player.name) for player in entrants)
    return context.ask("halves-agree", names, phrase, [mirrored, _EACH_CELL], entrants[0].line) != mirrored.id


def _as_pairings(games: list[tuple[int, int, Result]], has_colours: bool) -> Pairings:
    pairings = np.zeros(len(games), PAIRING)
    pairings["white"], pairings["black"], pairings["result"] = np.array(games, np.int32).reshape(-1, 3).T
    pairings["colours"] = has_colours
    pairings["speed"] = NO_SPEED
    return pairings


def _scores_by_text(texts: Sequence[Sequence[str]], entrants: list[Entrant], context: Context) -> _Scores | None:
    """None while a question is open."""
    scores = {text: scores_in(text) for text in set[str]().union(*texts)}
    if _gives_three_for_win(texts):
        context.assume("three-points", Phrase("3 points for a win, and 1 for a draw"))
        scores |= {text: [_THREE_FOR_WIN[plain(text)]] for text in scores if plain(text) in _THREE_FOR_WIN}
    words = []
    for row, player in enumerate(entrants):
        others = [text for other, text in enumerate(texts[row][: len(entrants)]) if other != row]
        words += [(player.line, text) for text in others if scores[text] is None and not re.search("[2-9]", text)]
    taught = taught_scores(words, context, has_opponents=False)
    return None if taught is None else scores | {text: [score] for text, score in taught.items()}


def _gives_three_for_win(texts: Sequence[Sequence[str]]) -> bool:
    """It is sure where every 3 faces a 0 and every 1 faces a 1, and there are both. Wins alone may be matches."""
    pairs = set()
    for row, other in combinations(range(min(len(texts), len(texts[0]))), 2):
        pairs.add(frozenset((plain(texts[row][other]), plain(texts[other][row]))))
    return {pair for pair in pairs if any(map(has_points, pair)) or "3" in pair} == {frozenset("30"), frozenset("1")}


def _ask_if_halves_differ(
    entrants: list[Entrant], disagreements: list[tuple[Problem, int, int]], context: Context
) -> None:
    """A slip spoils a pair or two. In a double round robin, each half of the grid may hold one of the rounds."""
    phrase = Phrase("the two halves of the grid disagree. Is each cell a game of its own?")
    shown = [problem.phrase for problem, _, _ in disagreements]
    _, line, _ = disagreements[0]
    names = sorted(plain(player.name) for player in entrants)
    context.ask("halves-disagree", names, phrase, [_EACH_CELL], line, shown)


def _game_for_each_cell(pairs: list[tuple[int, int]], texts: Sequence[Sequence[str]]) -> list[tuple[int, int, Result]]:
    games = []
    for row, other in [*pairs, *[(other, row) for row, other in pairs]]:
        results = _results(scores_in(texts[row][other]) or [], [], is_one_half=True) or []
        games += [(row, other, result) for result in results]
    return games


def _check_cells(
    texts: Sequence[Sequence[str]], scores: _Scores, columns: Sequence[int], entrants: list[Entrant], context: Context
) -> None:
    for row, player in enumerate(entrants):
        for other, text in enumerate(texts[row]):
            if other == row or other >= len(entrants):
                _check_empty(text, player, other == row, columns[other], context)
            elif scores[text] is None:
                phrase = Phrase("{text} is not a score: write 1, ½ or 0, or + or - for a forfeit", text=quoted(text))
                context.refuse(Problem("not-a-score", phrase), player.line, columns[other])


def _check_empty(text: str, player: Entrant, is_diagonal: bool, column: int, context: Context) -> None:
    """For a cell that stands for no game. Some fill the diagonal with zeros."""
    if not has_points(text) and (is_diagonal or squeezed(text) != "0"):
        return
    name = quoted(player.name)
    if is_diagonal:
        phrase = Phrase("{name} has {text} against themselves: line the grid up", name=name, text=quoted(text))
    else:
        phrase = Phrase(
            "{name} has {text} against a player who has no row: line the grid up", name=name, text=quoted(text)
        )
    context.refuse(Problem("grid-out-of-line", phrase), player.line, column)


def _results(ours: list[Score], theirs: list[Score], is_one_half: bool) -> list[Result] | None:
    """The games of one pair, or None if their two cells disagree. Some fill in only one half of a grid."""
    if is_one_half:
        ours = ours or [_OPPOSITE[score] for score in theirs]
        theirs = theirs or [_OPPOSITE[score] for score in ours]
    games = list(zip(ours, theirs, strict=False))
    unanswered = ours[len(games) :] + theirs[len(games) :]
    if not set(games) <= RESULTS.keys() or not set(unanswered) <= {Score.NONE, Score.FORFEIT_LOST}:
        return None
    return [RESULTS[game] for game in games]


def _cells_disagree(player: Entrant, text: str, other: Entrant, other_text: str) -> Problem:
    phrase = Phrase(
        "{name} has {text} against {other}, who has {other_text} (line {line}): make the two cells agree",
        name=quoted(player.name),
        text=quoted(text),
        other=quoted(other.name),
        other_text=quoted(other_text),
        line=other.line,
    )
    return Problem("results-disagree", phrase)
