"""A night whose games are in the ledger: opened in the form, and set against what is then typed."""

from dataclasses import replace
from statistics import mode

import numpy as np

from ledger.dates import day_name
from ledger.errors import Refused
from ledger.messages import Phrase, Problem
from ledger.records import Speed
from ledger.results import Result
from ledger.services.desk.games import ImportedGames
from ledger.services.desk.night.form import Entry, Night, NightGame, Seat, seat_label
from ledger.services.imports.matching.sources import TypedRows
from ledger.services.state import LedgerState
from ledger.store.people.players import players_by
from ledger.store.results.games import events_by

_GONE = Phrase("This game has been removed from the ledger meanwhile. Remove it here too, or type it in anew.")


def entry_of_import(state: LedgerState, import_number: int) -> Entry | None:
    """With the games as they now stand. Each one's key is its row in the import."""
    imported = ImportedGames(state, import_number)
    stored = imported.by_id()
    if not stored:
        return None
    heading = _heading(state, list(stored.values()))
    rows = []
    games = []
    for key, game_id in enumerate(imported.ids.tolist()):
        if game_id in stored:  # Only its first row, if it was typed twice.
            games.append(_as_typed(state, stored.pop(game_id), key, with_merges=True))
            rows.append(games[-1])
        else:
            rows.append(NightGame(key))
    return Entry(replace(heading, games=tuple(games)), import_number, replace(heading, games=tuple(rows)))


def _heading(state: LedgerState, games: list[np.void]) -> Night:
    """That of most of the games, as the officer may have corrected one."""
    events = events_by(state.connection, "number", {int(game["event"]) for game in games})
    headings = []
    for game in games:
        event = events[int(game["event"])]
        date = day_name(int(game["day"]) or event.first_day)
        time_control = event.time_control if game["seconds"] else ""
        headings.append(Night(date, event.name, Speed(int(game["speed"])).text, time_control))
    return mode(headings)


def _as_typed(state: LedgerState, game: np.void, key: int, with_merges: bool = False) -> NightGame:
    numbers = np.array([game["white"], game["black"]])
    if with_merges:
        numbers = state.kept(numbers)
    people = players_by(state.connection, "number", numbers.tolist())
    white, black = (Seat(seat_label(people[number])) for number in numbers.tolist())
    return NightGame(key, white, black, Result(int(game["result"])).text, str(game["round"] or ""))


def against_the_ledger(state: LedgerState, entry: Entry) -> tuple[Night, TypedRows]:
    """The night to import, and which game each row is. What was not edited stays as the ledger has it now."""
    imported = ImportedGames(state, entry.import_number)
    if not entry.import_number or len(imported.ids) != len(entry.opened_as.games):
        return entry.night, TypedRows()  # If its import was undone, any game that is left is asked about.
    stored = imported.by_id()
    opened = {game.key: game for game in entry.opened_as.games}
    id_of_key = dict(zip(opened, imported.ids.tolist(), strict=True))

    games = list(entry.night.games)
    id_of_row = {}
    for row, game in enumerate(games):
        if game.key not in opened:
            continue
        game_id = id_of_key[game.key]
        if game_id not in stored:
            raise Refused([Problem("game-gone", _GONE, line=row + 1)])
        id_of_row[row] = game_id
        games[row] = _with_edits(_as_typed(state, stored[game_id], game.key), opened[game.key], game)
    removed = stored.keys() - id_of_row.values()
    return replace(entry.night, games=tuple(games)), TypedRows(id_of_row, removed, _edited(entry))


def _with_edits(stored: NightGame, opened: NightGame, typed: NightGame) -> NightGame:
    edits = {name: value for name, value in vars(typed).items() if value != getattr(opened, name)}
    if "white" in edits and "black" in edits:
        return typed  # With the colours changed round, a stored result would go to the other player.
    return replace(stored, **edits)


def _edited(entry: Entry) -> set[str]:
    """Of what the games share."""
    typed = entry.night
    opened = entry.opened_as
    differs = {
        "date": typed.date != opened.date,
        "event": typed.event != opened.event,
        "speed": (typed.speed, typed.time_control) != (opened.speed, opened.time_control),
    }
    return {name for name, holds in differs.items() if holds}
