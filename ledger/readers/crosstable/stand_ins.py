"""Rows of a crosstable that may be no player, but a way to give byes."""

from collections.abc import Collection

import numpy as np

from ledger.messages import Phrase
from ledger.questions import Choice
from ledger.readers.context import Context, quoted
from ledger.readers.crosstable.pairing import SCORE_BITS, Cells, Score, without_dummies
from ledger.readers.fields.odd_names import unlike_players
from ledger.readers.fields.people import is_dummy
from ledger.readers.files.text import plain
from ledger.records import Entrant

BYE = Choice("bye", Phrase("It stands for a bye"))
PLAYER = Choice("player", Phrase("It is a player"))


def without_stand_ins(cells: Cells, entrants: list[Entrant], context: Context) -> Cells:
    """Beyond the dummies that are known by name, asks about those that are known by their results."""
    has_won = (cells.sides & SCORE_BITS == Score.WON).any(axis=0)
    entrants = without_false_dummies(entrants, np.flatnonzero(has_won).tolist(), context)
    cells = without_dummies(cells, entrants)
    scores = cells.sides & SCORE_BITS
    has_points = np.isin(scores, (Score.WON, Score.DREW))
    drawn_against = set(cells.opponents[scores == Score.DREW].tolist())
    scorers = [player.name for row, player in enumerate(entrants) if has_points[:, row].any()]
    odd_names = unlike_players([player.name for player in entrants], scorers)
    odd_names = context.questions.strangers(odd_names)
    named = list(entrants)
    for row, player in enumerate(entrants):
        if has_points[:, row].any() or player.rating or player.fide_id or is_dummy(player.name):
            continue
        has_lost_a_draw = row in drawn_against
        if (has_lost_a_draw or player.name in odd_names) and _is_stand_in(player, has_lost_a_draw, context):
            named[row] = Entrant("bye")
    return without_dummies(cells, named)


def without_false_dummies(entrants: list[Entrant], winners: Collection[int], context: Context) -> list[Entrant]:
    """Bye is also a surname. Where such a row is a player's, it gets a name that no dummy has, for pairing only."""
    named = list(entrants)
    for row in winners:
        player = entrants[row]
        if is_dummy(player.name) and not player.fide_id:
            phrase = Phrase("{name} is a word for a bye, but wins a game. Is it a player?", name=quoted(player.name))
            if context.ask("bye-or-player", plain(player.name), phrase, [BYE, PLAYER], player.line) == PLAYER.id:
                named[row] = player._replace(name="player")
    return named


def _is_stand_in(player: Entrant, has_lost_a_draw: bool, context: Context) -> bool:
    name = quoted(player.name)
    if has_lost_a_draw:
        phrase = Phrase(
            "{name} has no rating and loses every game, even where the opponent has ½. Is it a player?", name=name
        )
    else:
        phrase = Phrase("{name} stands in an opponent's place, but may be no name. What is it?", name=name)
    return context.ask("bye-or-player", plain(player.name), phrase, [BYE, PLAYER], player.line) == BYE.id
