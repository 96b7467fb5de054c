"""Results given as a tick, or as yes or no, under headings such as "White won" and "Draw"."""

from ledger.messages import Phrase, Plural, Remedy
from ledger.questions import Choice
from ledger.readers.fields.people import yes_or_no
from ledger.readers.fields.scores import parse_result
from ledger.readers.files.text import plain
from ledger.readers.game_list.cells import GameCells
from ledger.results import Result

WHITE_WON = Choice("white-won", Phrase("White, or the first player, won"))
DRAWN = Choice("draw", Phrase("They were drawn"))
BLACK_WON = Choice("black-won", Phrase("Black, or the second player, won"))
NOT_PLAYED = Choice("not-played", Phrase("They are not played yet"))
_OUTCOMES = {"white_won": Result.WHITE_WON, "draw": Result.DRAW, "black_won": Result.BLACK_WON}
_CHOICES = {Result.WHITE_WON: WHITE_WON, Result.DRAW: DRAWN, Result.BLACK_WON: BLACK_WON}
_SAID_NO = ("no", "n", "nein", "non", "いいえ")  # Unlike FALSE and 0, no sheet has these in a row by itself.
_IF_MIXED = Remedy(Phrase("If they did not all end alike, add a Result column with 1-0, 0-1 or 1/2-1/2"), {})


def ticked_results(games: GameCells) -> list[str]:
    """A game with no tick may have had an outcome that has no column."""
    fields = [field for field in _OUTCOMES if field in games.cells]
    results = [_ticked(games, row, fields) for row in range(len(games.lines))]
    others = [result for field, result in _OUTCOMES.items() if field not in fields and result.text not in results]
    doubtful = []
    for row, result in enumerate(results):
        if result or not others or not games.has_two_players(row):
            continue
        if len(others) == 1 and all(plain(games.cell(row, field)) in _SAID_NO for field in fields):
            results[row] = others[0].text
        else:
            doubtful.append(row)
    if doubtful:
        outcome = _ask_how_they_ended(games, doubtful, others)
        for row in doubtful:
            results[row] = outcome.text
    return results


def _ticked(games: GameCells, row: int, fields: list[str]) -> str:
    """Two ticks make no result, and nor does a word that is not known, so their meaning is asked."""
    said = []
    for field in fields:
        mark = games.cell(row, field)
        if yes_or_no(mark):
            said.append(_OUTCOMES[field].text)
        elif parse_result(mark) == Result.DRAW:
            said.append(Result.DRAW.text)
        elif yes_or_no(mark) is None:
            said.append(f"{field.replace('_', ' ')}: {mark.strip()}")
    return " / ".join(dict.fromkeys(said))


def _ask_how_they_ended(games: GameCells, rows: list[int], outcomes: list[Result]) -> Result:
    phrase = Plural(
        "{count:,} game has nobody marked as its winner. How did it end?",
        "{count:,} games have nobody marked as their winner. How did they end?",
        count=len(rows),
    )
    choices = [_CHOICES[outcome] for outcome in outcomes]
    remedies = [_IF_MIXED] if len(rows) > 1 else []
    answer = games.ask("no-winner", games.identify(rows), phrase, [*choices, NOT_PLAYED], rows, remedies)
    return next((outcome for outcome in outcomes if _CHOICES[outcome].id == answer), Result.NOT_YET)
