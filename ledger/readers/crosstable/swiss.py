"""Swiss crosstables: a column for each round, whose cells name the opponent by number."""

import numpy as np

from ledger.array_types import Numbers, Pairings, Positions
from ledger.messages import Phrase, Problem
from ledger.names import words
from ledger.readers.context import Context, quoted
from ledger.readers.crosstable.entrants import name_in
from ledger.readers.crosstable.headers import HIGHEST_NUMBER, Header, numberings
from ledger.readers.crosstable.pairing import MISSING, Cells, pair_up
from ledger.readers.crosstable.stand_ins import without_stand_ins
from ledger.readers.crosstable.swiss_cells import Cell, names_opponent, read_cells
from ledger.readers.crosstable.taught_cells import split_cells, taught_scores
from ledger.readers.crosstable.wall_charts import Chart, read_wall_chart
from ledger.readers.files.sheets import Row, cell_at
from ledger.records import NOBODY, PAIRING, Entrant


def usual_chart(texts: list[list[str]]) -> Chart:
    """The cells in a pairing program's notation."""
    known = read_cells(set[str]().union(*texts))
    return [list(map(known.get, row)) for row in texts]


def is_whole(chart: Chart) -> bool:
    return not any(None in row for row in chart)


def wall_chart(players: list[Row], header: Header) -> Chart | None:
    texts = [header.results_in(cells) for _, cells in players]
    names = [name_in(cells, header).partition("\n")[0] for _, cells in players]
    return read_wall_chart(texts, names, numberings(players, header))


def read_swiss(players: list[Row], header: Header, entrants: list[Entrant], context: Context) -> Pairings:
    texts = [header.results_in(cells) for _, cells in players]
    columns = header.result_columns
    chart = usual_chart(texts)
    if not is_whole(chart):
        chart = wall_chart(players, header) or chart
    if not is_whole(chart):
        taught = _with_cells_taught(chart, texts, entrants, context)
        if taught is None:
            return np.zeros(0, PAIRING)
        chart = taught
    if not is_whole(chart):
        for player, row, its_cells in zip(entrants, texts, chart, strict=True):
            _refuse_unreadable(row, its_cells, columns, player.line, context)
        return np.zeros(0, PAIRING)
    numbers, sides = np.array(chart).T
    rows = _rows_by_number(numbers, players, header)
    _refuse_unread_rounds(players, header, rows, context)
    cells = Cells(rows[numbers], sides, lambda in_round, row: (texts[row][in_round], columns[in_round]))
    pairings = pair_up(without_stand_ins(cells, entrants, context), entrants, context)
    pairings["round"] = np.take(header.numbers, pairings["round"] - 1)
    return pairings


def _with_cells_taught(chart: Chart, texts: list[list[str]], entrants: list[Entrant], context: Context) -> Chart | None:
    """None while a question is open. A cell with a player's name is a game, and no word to be taught."""
    names = {word for player in entrants for word in words(player.name) if len(word) > 1}
    places = []
    for player, row, cells in zip(entrants, texts, chart, strict=True):
        unread = [text for text, cell in zip(row, cells, strict=True) if cell is None]
        places += [(player.line, text) for text in unread if names.isdisjoint(words(text))]
    scores = taught_scores(places, context)
    if scores is None:
        return None
    unknown = split_cells([text for _, text in places])
    taught = {text: Cell(unknown[text].opponent, score) for text, score in scores.items()}
    return [
        [cell or taught.get(text) for text, cell in zip(row, cells, strict=True)]
        for row, cells in zip(texts, chart, strict=True)
    ]


def count_paired(players: list[Row], header: Header) -> int:
    """How many cells have the number of a player who names them back, whatever else they hold."""
    texts = [header.results_in(cells) for _, cells in players]
    unknown = split_cells([text for row in texts for text in row])
    if len({cell.kind for cell in unknown.values()} - {"", "#"}) < 2:
        return 0
    numbers = np.array([[unknown[text].opponent for text in row] for row in texts]).T
    return _count_mutual(_rows_by_number(numbers, players, header)[numbers])


def _refuse_unreadable(
    texts: list[str], cells: list[Cell | None], columns: list[int], line: int, context: Context
) -> None:
    for text, cell, column in zip(texts, cells, columns, strict=True):
        if cell is None:
            phrase = Phrase(
                "{text} is not a round's result: write the opponent's number, the colour and the score, like 12w1",
                text=quoted(text),
            )
            context.refuse(Problem("not-a-round-result", phrase), line, column)


def _count_mutual(opponents: Positions) -> int:
    """How many cells name an opponent who names them back."""
    named_back = np.take_along_axis(opponents, np.maximum(opponents, 0), axis=1)
    rows = np.arange(opponents.shape[1])
    return int(np.count_nonzero((opponents >= 0) & (named_back == rows) & (opponents != rows)))


def _rows_by_number(numbers: Numbers, players: list[Row], header: Header) -> Positions:
    """The row that each number in a cell stands for, in the numbering that pairs the players up."""
    choices: list[Positions] = []
    for numbering in numberings(players, header):
        rows = np.full(max(len(players), HIGHEST_NUMBER) + 1, MISSING)
        rows[numbering] = np.arange(len(players))
        rows[0] = NOBODY
        choices.append(rows)
    return max(choices, key=lambda rows: _count_mutual(rows[numbers]))


def _refuse_unread_rounds(players: list[Row], header: Header, rows: Positions, context: Context) -> None:
    """A round headed "Final", or with the number of another, would be lost without a word."""
    read = set(header.columns.values()).union(*header.results)
    width = max(len(cells) for _, cells in players)
    for column in sorted(set(range(width)) - read):
        texts = [cell_at(cells, column) for _, cells in players]
        known = read_cells(set(filter(names_opponent, set(texts))))
        numbers = np.array([[cell.opponent if cell else 0 for cell in map(known.get, texts)]])
        if 2 * _count_mutual(rows[numbers]) > np.count_nonzero(numbers) > 0:
            example = int(numbers.argmax())
            line, _ = players[example]
            phrase = Phrase(
                '{text} is in a column of results with no round number of its own: head it like "{round}.Rd"',
                text=quoted(texts[example]),
                round=header.numbers[-1] + 1,
            )
            context.refuse(Problem("round-without-number", phrase), line, column)
