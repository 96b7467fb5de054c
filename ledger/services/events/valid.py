"""What a valid game is. Every game passes this one check on its way into the ledger."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from ledger import clock
from ledger.array_types import Games, Mask, Months, Records
from ledger.dates import OWN_LIST, Day, Month, day_name, month_name, months_of
from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem
from ledger.results import Result
from ledger.rules.games import Mark, has, is_played, set_mark
from ledger.rules.schedule import game_dates, schedule
from ledger.services.lists.publish import require_near
from ledger.services.state import LedgerState

Fault = tuple[int, Problem]  # A game's position, and what is wrong with it.


def invalid_games(state: LedgerState, games: Games, spans: Records) -> list[Fault]:
    """In the games' order. The games need no event or number yet, and their players need not be stored."""
    faults = [
        *_same_player(state, games),
        *_wrong_opponent(games),
        *_played_in_the_future(games, spans),
        *_wrong_list(state, games, spans),
    ]
    return sorted(faults, key=lambda fault: fault[0])


def is_unscheduled(state: LedgerState, games: Games) -> Mask:
    """The games whose list is worked out when they are saved. The others stay on their published list."""
    unscheduled: Mask = (games["start"] == 0) | (games["list"] > state.last)
    return unscheduled


def resolved_lists(state: LedgerState, games: Games, spans: Records) -> Months:
    """Each game's list, with OWN_LIST replaced by the month that it stands for."""
    months: Months = games["list"].copy()
    own = np.flatnonzero(months == OWN_LIST)
    in_time = games[own]
    set_mark(in_time, Mark.LIST_NAMED, False)
    schedule(in_time, spans[own], state.rulebook, state.opening, last_published=0)
    months[own] = in_time["list"]
    return months


def _positions(mask: Mask) -> list[int]:
    positions: list[int] = np.flatnonzero(mask).tolist()
    return positions


def _same_player(state: LedgerState, games: Games) -> Iterator[Fault]:
    white = state.kept(games["white"])
    positions = _positions((white == state.kept(games["black"])) & (white > 0))
    if not positions:
        return
    names = state.named(white[positions])
    for position in positions:
        phrase = Phrase("A game needs two different players, and this one has the same player on both sides")
        if player := names.get(int(white[position])):
            phrase = Phrase("{problem}: {player}", problem=phrase, player=player.label)
        yield position, Problem("same-player", phrase)


def _wrong_opponent(games: Games) -> Iterator[Fault]:
    has_opponent = games["black"] > 0
    is_bye = games["result"] >= int(Result.FULL_BYE)
    has_result = games["result"] != int(Result.NOT_YET)

    phrase = Phrase("A bye has no opponent. If one of the two did not come, the result is +/- or -/+")
    for position in _positions(is_bye & has_opponent):
        yield position, Problem("bye-with-opponent", phrase)

    phrase = Phrase("A game needs two different players: name both White and Black")
    lacks_a_player = (games["white"] == 0) | (has_result & ~is_bye & ~has_opponent)
    for position in _positions(lacks_a_player):
        yield position, Problem("missing-player", phrase)


def _played_in_the_future(games: Games, spans: Records) -> Iterator[Fault]:
    days = np.where(games["day"] > 0, games["day"], spans["start"])
    for position in _positions(is_played(games) & (days > clock.today().toordinal())):
        day = day_name(int(days[position]))
        phrase = Phrase("A played game cannot be dated {day}, after today. Correct the date", day=day)
        yield position, Problem("played-in-future", phrase)


def _wrong_list(state: LedgerState, games: Games, spans: Records) -> Iterator[Fault]:
    positions = np.flatnonzero(has(games, Mark.LIST_NAMED) & is_unscheduled(state, games))
    if not len(positions):
        return
    named = games[positions]
    months = resolved_lists(state, named, spans[positions])
    _, ends = game_dates(named, spans[positions], state.rulebook)

    for month in np.unique(months).tolist():
        try:
            require_near(month)
        except LedgerError as error:
            for position in positions[months == month].tolist():
                yield position, error.problems[0]

    # A pairing with no result is moved to a later list instead.
    is_early = is_played(named) & ((months <= months_of(ends)) | (months <= state.opening))
    too_early = cache(_too_early)  # A whole file can have the same fault.
    for index in _positions(is_early):
        yield int(positions[index]), too_early(int(months[index]), state.opening, int(ends[index]))


def _too_early(month: Month, opening: Month, end: Day) -> Problem:
    if month <= opening:
        phrase = Phrase(
            "List {month} cannot rate this game: it must come after the opening list, {opening}. Name a later one",
            month=month_name(month),
            opening=month_name(opening),
        )
        return Problem("list-not-after-opening", phrase)
    phrase = Phrase(
        "List {month} cannot rate this game: it must be dated after the game's end, {end}. Name a later one",
        month=month_name(month),
        end=day_name(end),
    )
    return Problem("list-not-after-game", phrase)
