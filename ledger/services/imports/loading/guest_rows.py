"""The guests' games that an import touches, and the ratings that its rows give them."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ledger.array_types import Games, Positions
from ledger.dates import Month
from ledger.records import Entrant, Speed
from ledger.rules.arrays import distinct
from ledger.rules.given import guests_in, in_force
from ledger.rules.history import SPEEDS
from ledger.services.events.save import is_settled
from ledger.services.guest_ratings import Side, sides_of
from ledger.services.identity.lookup import Register, keys_of
from ledger.services.imports.loading.rows import Rows
from ledger.services.state import LedgerState


class GuestGame(NamedTuple):
    """A guest's side of a game."""

    side: Side
    month: Month
    fixed: int  # The guest's own rating for it, or 0.
    is_published: bool


Visit = list[GuestGame]  # A guest's games at one speed in one event, in the order played.


def games_with(state: LedgerState, games: Games, players: set[int]) -> Games:
    merged = state.merged(games)
    holders = [state.holder(player) for player in players]
    return games[np.isin(merged["white"], holders) | np.isin(merged["black"], holders)]


def visits_in(state: LedgerState, games: Games) -> list[Visit]:
    starts = state.starts()
    games = games_with(state, games, set(guests_in(starts).tolist()))
    visits = defaultdict(list)
    for month in distinct(games["list"]).tolist():
        given = in_force(starts, month)
        fixed = dict(given[given["guest"]][["card", "rating"]].tolist())
        guests = {card // SPEEDS for card in fixed}
        standard_stands_in = state.rulebook.on(month).standard_stands_in
        on_list = games[games["list"] == month]
        on_list = on_list[np.lexsort((on_list["number"], on_list["round"], on_list["day"]))]
        speeds = on_list["speed"].repeat(2).tolist()
        are_published = is_settled(state, on_list).repeat(2).tolist()
        for side, speed, is_published in zip(sides_of(on_list), speeds, are_published, strict=True):
            guest = state.holder(side.player)
            if guest in guests:
                rating = fixed.get(guest * SPEEDS + speed, 0)
                if not rating and standard_stands_in:
                    rating = fixed.get(guest * SPEEDS + Speed.STANDARD, 0)
                visits[side.event, guest, speed].append(GuestGame(side, month, rating, is_published))
    return list(visits.values())


def ratings_in_rows(
    rows: Rows, games: Games, game_of_row: Positions, found: Positions, register: Register, guests: set[int]
) -> dict[Side, int]:
    """`found` is [colour, row]: the players that this import has found, and 0 for rows that were read before."""
    merged = register.state.merged(games)
    has_guest = np.isin(merged["white"], list(guests)) | np.isin(merged["black"], list(guests))
    wanted = np.flatnonzero((game_of_row >= 0) & rows.ratings.any(axis=0))
    wanted = wanted[has_guest[game_of_row[wanted]]]

    entrants = {}
    for row in wanted.tolist():
        report = rows.reports[rows.report_of_row[row]]
        for colour, place in enumerate(rows.pairings[["white", "black"]][row].tolist()):
            if place >= 0 and rows.ratings[colour, row]:
                entrants[colour, row] = report.entrants[place]
    fitting = _fitting_players(register, {entrant for side, entrant in entrants.items() if not found[side]})

    ratings: dict[Side, int] = {}
    for (colour, row), entrant in entrants.items():
        numbers = {register.kept(int(found[colour, row]))} if found[colour, row] else fitting[entrant]
        event, game, *players = games[["event", "number", "white", "black"]][game_of_row[row]].tolist()
        # The game may have its players the other way round, or others whom the officer has put in.
        for player in (players[colour], players[1 - colour]):
            if register.kept(player) in numbers:
                ratings.setdefault(Side(event, game, player), int(rows.ratings[colour, row]))
                break
    return ratings


def _fitting_players(register: Register, entrants: set[Entrant]) -> dict[Entrant, set[int]]:
    """Whoever has the name or an id. That is enough to tell a game's two players apart, and asks nothing."""
    fitting: dict[Entrant, set[int]] = defaultdict(set)
    if not entrants:
        return fitting
    register = Register(register.state)
    register.load_ids(list(entrants))
    register.load_names(key for entrant in entrants for key in keys_of(entrant))
    for entrant in entrants:
        by_id = [
            register.with_id(entrant.id),
            register.with_id_in_cell(entrant),
            register.by_fide_id.get(entrant.fide_id),
        ]
        players = [*filter(None, by_id), *register.named(keys_of(entrant))]
        fitting[entrant] = {register.kept(player.number) for player in players}
    return fitting
