"""Results such as "Win" beside White and Black, which may be those of whoever keeps the sheet or sent the row."""

from ledger.messages import Phrase
from ledger.questions import Choice
from ledger.readers.context import quoted
from ledger.readers.fields.scores import parse_result
from ledger.readers.files.text import folded, plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.layout.header import GameTable
from ledger.results import SWAPPED, Result

SENDER_FIELD = "sender"
_WORDS = frozenset(("w", "l", "win", "won", "loss", "lost", "勝", "勝ち", "負", "負け", "○", "〇", "◯", "●", "×"))
_WHITES = Choice("white", Phrase("It is always White's"))
_SENDERS = Choice("sender", Phrase("It is that of the player whom the row names once more"))


def names_a_player(cells: list[str], games: GameCells) -> bool:
    """Whether the column repeats one of the players in most of its rows, as a form's "Your name" does."""
    rows = [row for row, text in enumerate(cells[:200]) if text.strip()]
    return 2 * sum(plain(cells[row]) in _players(games, row) for row in rows) > len(rows)


def has_own_words(results: list[str]) -> bool:
    """Beside B, W is a colour."""
    texts = set(map(plain, set(results)))
    return "b" not in texts and not _WORDS.isdisjoint(texts)


def settle_own_results(table: GameTable, games: GameCells) -> None:
    """Makes each of them White's result."""
    results = games.cells["result"]
    written = _as_written(table, games)
    if not table.has_colours or not has_own_words(written):
        return
    decided = [row for row, text in enumerate(written) if plain(text) in _WORDS]
    as_black = {choice: rows for choice, rows in _rows_as_black(games, decided).items() if rows}
    if not as_black:
        return
    doubtful = sorted(set[int]().union(*as_black.values()))
    phrase = Phrase("whose result is {text}?", text=quoted(written[doubtful[0]]))
    about = (list(map(folded, table.headings)), [choice.id for choice in as_black], _keepers(games))
    answer = games.ask("whose-result", about, phrase, [_WHITES, *as_black], doubtful)
    for row in next((rows for choice, rows in as_black.items() if choice.id == answer), []):
        if (result := parse_result(results[row])) is not None:
            results[row] = Result(SWAPPED[result]).text


def _as_written(table: GameTable, games: GameCells) -> list[str]:
    """A tick stands for its heading."""
    if "result" in table.columns:
        return games.cells["result"]
    ticks = {Result.WHITE_WON.text: "white_won", Result.BLACK_WON.text: "black_won"}
    headings = {text: table.headings[table.columns[field]] for text, field in ticks.items() if field in table.columns}
    return [headings.get(text, "") for text in games.cells["result"]] if headings else []


def _rows_as_black(games: GameCells, rows: list[int]) -> dict[Choice, list[int]]:
    """For each person whose results they may be, the rows in which that person had Black."""
    blacks = {row: plain(games.player(row, "black")) for row in rows}
    as_black = {_SENDERS: [row for row in rows if blacks[row] == plain(games.cell(row, SENDER_FIELD)) != ""]}
    for number, keeper in enumerate(_keepers(games), 1):
        own_rows = [row for row in rows if blacks[row] == keeper]
        if own_rows:
            name = quoted(games.player(own_rows[0], "black"))
            as_black[Choice(f"player-{number}", Phrase("It is always that of {name}", name=name))] = own_rows
    return as_black


def _keepers(games: GameCells) -> list[str]:
    """Who plays in every game, and with both colours."""
    pairs = [_players(games, row) for row in range(len(games.lines)) if games.has_two_players(row)]
    with_both = {white for white, _ in pairs} & {black for _, black in pairs}
    return sorted(with_both.intersection(*pairs))


def _players(games: GameCells, row: int) -> tuple[str, str]:
    return plain(games.player(row, "white")), plain(games.player(row, "black"))
