"""Identifying people without importing their games."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ledger.options import ImportOptions
from ledger.questions import Questions
from ledger.records import PAIRING, Entrant
from ledger.services.identity.people import Roll
from ledger.services.identity.resolve import Identifier
from ledger.services.identity.traces import take_back
from ledger.services.state import LedgerState
from ledger.store.people import players


def sheet(*games, file="games.csv", is_new=None):
    """Each game is White, Black and perhaps a round. A player is a name or an Entrant."""
    positions = {}
    pairings = np.zeros(len(games), PAIRING)
    for row, (white, black, *number) in zip(pairings, games, strict=True):
        row["white"] = positions.setdefault(white, len(positions))
        row["black"] = positions.setdefault(black, len(positions))
        row["round"] = number[0] if number else 0
    entrants = [Entrant(who, line) if isinstance(who, str) else who for line, who in enumerate(positions, 1)]
    return Roll(file, entrants, False, file, pairings=pairings, is_new=is_new and np.array(is_new))


def paired(names, *number, **more):
    """A sheet in which everybody plays once, perhaps in one round."""
    return sheet(*((*pair, *number) for pair in zip(names[::2], names[1::2], strict=True)), **more)


def crosstable(names, **more):
    return replace(paired(names, 1, **more), are_distinct=True)


class Result(NamedTuple):
    numbers: dict  # By name.
    questions: list
    new: range
    traces: list

    @property
    def asked(self):
        return [str(question.phrase) for question in self.questions]


class People:
    def __init__(self, database):
        self.database = database

    def identify(self, *rolls, prepare=None, **options):
        """Saves, unless something is asked."""
        options = ImportOptions(**options)
        questions = Questions(options.answers)
        with self.database.writing() as connection:
            identifier = Identifier(LedgerState(connection), options, questions)
            numbers = {}
            for roll, of_roll in zip(rolls, identifier.identify(rolls), strict=True):
                numbers |= {person.name: number for person, number in zip(roll.people, of_roll, strict=True)}
            assert identifier.problems == []
            register = identifier.register
            if prepare:
                prepare(register)
            traces = [] if questions.open else identifier.save()
        new = range(register.first_new, register.first_new + len(register.new))
        return Result(numbers, questions.open, new, traces)

    def add(self, *names):
        """Each is a new player. Returns their numbers."""
        entrants = [Entrant(who) if isinstance(who, str) else who for who in names]
        roll = Roll("first.trf", entrants, True, f"first {names}", pairings=np.zeros(0, PAIRING))
        return list(self.identify(roll, all_new=True).new)

    def take_back(self, result):
        with self.database.writing() as connection:
            return take_back(LedgerState(connection), result.traces, result.new)

    def player(self, number):
        with self.database.reading() as connection:
            return players.players_by(connection, "number", [number])[number]
