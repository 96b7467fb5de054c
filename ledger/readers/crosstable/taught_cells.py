"""Cells in a notation that is not known. The user says what each kind means, and the ledger remembers."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ledger.messages import Phrase
from ledger.questions import Choice
from ledger.readers.context import Context, quoted
from ledger.readers.crosstable.pairing import Score
from ledger.readers.files.text import plain

_NUMBER = re.compile(r"(?<![0-9])(?<![0-9][.,/])[1-9][0-9]{0,3}(?![0-9]|[.,]5|/2)")
_MOST_KINDS = 12  # With more, the cells are no notation, and each is a problem.
_MEANINGS = {
    Choice("won", Phrase("A win, or a bye for a point")): Score.WON,
    Choice("drew", Phrase("A draw, or a bye for half a point")): Score.DREW,
    Choice("lost", Phrase("A loss, or a bye for no points")): Score.LOST,
    Choice("won-by-forfeit", Phrase("A win by forfeit")): Score.FORFEIT_WON,
    Choice("lost-by-forfeit", Phrase("A loss by forfeit")): Score.FORFEIT_LOST,
    Choice("no-game", Phrase("No game, or none yet")): Score.NONE,
}
_SCORES = {choice.id: score for choice, score in _MEANINGS.items()}


class UnknownCell(NamedTuple):
    """Such as "G12", whose opponent is 12 and whose kind is "g#"."""

    opponent: int
    kind: str


def split_cells(texts: Sequence[str]) -> dict[str, UnknownCell]:
    """The opponent's number is the first in each cell or the last, whichever leaves fewer kinds."""
    ways = [{text: _split(text, which) for text in texts} for which in (0, -1)]
    return min(ways, key=lambda cells: len({cell.kind for cell in cells.values()}))


def _split(text: str, which: int) -> UnknownCell:
    text = plain(text[:40])
    numbers = list(_NUMBER.finditer(text))
    if not numbers:
        return UnknownCell(0, text)
    number = numbers[which]
    return UnknownCell(int(number[0]), f"{text[: number.start()]}#{text[number.end() :]}".replace(" ", ""))


def taught_scores(
    places: list[tuple[int, str]], context: Context, has_opponents: bool = True
) -> dict[str, Score] | None:
    """By text, for cells given with their lines. None while a question is open."""
    texts = [text for _, text in places]
    cells = split_cells(texts) if has_opponents else {text: UnknownCell(0, plain(text[:40])) for text in texts}
    by_kind = defaultdict(list)
    for line, text in places:
        by_kind[cells[text].kind].append((line, text))
    if len(by_kind) > _MOST_KINDS:
        return {}
    answers = {}
    for kind, its_places in by_kind.items():
        line, example = its_places[0]
        is_slip = len(its_places) == 1 and len(by_kind) < 3 and any(map(str.isdigit, example))
        is_slip &= has_opponents or example.strip().isdigit()
        if is_slip or not kind.strip("#"):
            continue  # It is refused, with its place.
        phrase = Phrase("what does a cell like {text} mean for the player of its row?", text=quoted(example))
        answers[kind] = context.ask("unknown-cell", kind, phrase, _MEANINGS, line)
    if "" in answers.values():
        return None
    return {text: _SCORES[answers[cell.kind]] for text, cell in cells.items() if cell.kind in answers}
