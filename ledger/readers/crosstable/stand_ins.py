"""Rows of a Swiss crosstable that may be no player, but a way to give byes."""

import numpy as np

from ledger.messages import Phrase
from ledger.questions import Choice
from ledger.readers.context import Context, quoted
from ledger.readers.crosstable.pairing import SCORE_BITS, Cells, Score, without_dummies
from ledger.readers.files.text import plain
from ledger.records import Entrant

BYE = Choice("bye", Phrase("It stands for a bye"))
PLAYER = Choice("player", Phrase("It is a player"))


def without_stand_ins(cells: Cells, entrants: list[Entrant], context: Context) -> Cells:
    """Beyond the dummies that are known by name, asks about those that are known by their results."""
    cells = without_dummies(cells, entrants)
    scores = cells.sides & SCORE_BITS
    has_points = np.isin(scores, (Score.WON, Score.DREW))
    drawn_against = set(cells.opponents[scores == Score.DREW].tolist())
    named = list(entrants)
    for row, player in enumerate(entrants):
        has_lost_a_draw = row in drawn_against and not has_points[:, row].any()
        if has_lost_a_draw and not (player.rating or player.fide_id) and _is_stand_in(player, context):
            named[row] = Entrant("bye")
    return without_dummies(cells, named)


def _is_stand_in(player: Entrant, context: Context) -> bool:
    phrase = Phrase(
        "{name} has no rating and loses every game, even where the opponent has ½. Is it a player?",
        name=quoted(player.name),
    )
    return context.ask("bye-or-player", plain(player.name), phrase, [BYE, PLAYER], player.line) == BYE.id
