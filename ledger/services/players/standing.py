"""Where a player stands at one speed: their rating or, if they have none, how far off one is."""

from dataclasses import dataclass

import numpy as np

from ledger import clock
from ledger.array_types import Cards, Games, GivenRatings, Peaks
from ledger.dates import first_day, month_name, month_of
from ledger.messages import Phrase
from ledger.records import Speed
from ledger.rules.arithmetic import is_inactive
from ledger.rules.games import GAME
from ledger.rules.given import look_up, past_peaks_of
from ledger.rules.history import History, cards_of
from ledger.rules.seats import RatingOrigin, take_seats
from ledger.services.explain.first_rating import first_rating, pool_of
from ledger.services.explain.statement import k_reason
from ledger.services.state import LedgerState
from ledger.store.players import Player
from ledger.views.records import Standing


@dataclass(frozen=True)
class Career:
    """What the ledger holds of one player."""

    player: Player
    history: History
    recent_games: Games  # Those that could still count towards a first rating.
    starts: GivenRatings  # The latest starting or guest rating at each speed.
    past_peaks: Peaks

    def card(self, speed: Speed) -> Cards:
        return cards_of(np.array([self.player.number]), int(speed))

    def past_peak(self, speed: Speed) -> int:
        return int(past_peaks_of(self.card(speed), self.past_peaks)[0])

    def has_starting_rating(self, speed: Speed) -> bool:
        return bool(look_up(self.starts, self.card(speed))["rating"][0])


def standing(state: LedgerState, career: Career, speed: Speed) -> Standing | None:
    """None at a speed that the player has nothing to do with."""
    entries = career.history.on(state.last, career.card(speed))
    entry = entries[0]
    if not (entry["list"] or career.past_peak(speed) or _has_begun(career, speed)):
        return None

    last_counted = int(entry["last_counted"])
    view = Standing(
        speed=speed.text,
        rating=int(entry["rating"]) or None,
        peak=int(entry["peak"]) or career.past_peak(speed) or None,
        k=None,
        k_reason=None,
        career_games=int(entry["career"]),
        last_counted=month_name(last_counted) if last_counted else "",
        inactive=False,
        provisional=False,
        progress=None,
    )
    if not view.rating:
        view.progress = _starts_from(state, career, speed) or _towards_first_rating(state, career, speed)
        return view
    rules = state.rulebook.on(state.last)
    view.k = int(entry["k"])
    view.k_reason = k_reason(entries, career.player, state.last, rules)
    view.inactive = bool(is_inactive(entries["last_counted"], state.last, rules.inactive_lists)[0])
    view.provisional = view.career_games < rules.provisional_games
    return view


def _has_begun(career: Career, speed: Speed) -> bool:
    """A player who is on no list at all is shown as a beginner in standard."""
    if career.has_starting_rating(speed) or speed in career.recent_games["speed"]:
        return True
    return speed == Speed.STANDARD and not len(career.history.entries)


def _starts_from(state: LedgerState, career: Career, speed: Speed) -> Phrase | None:
    """None if the player has no rating to start from, and so has to earn a first one."""
    origin, rating = _next_rating_used(state, career, speed)
    match origin:
        case RatingOrigin.GUEST if rating:
            return Phrase("a guest, on a fixed rating of {rating}", rating=rating)
        case RatingOrigin.GUEST:
            return Phrase("a guest, with no fixed rating at this speed")
        case RatingOrigin.STANDARD:
            return Phrase("starts from the standard rating, and is listed once a game counts")
        case RatingOrigin.START if career.has_starting_rating(speed):
            return Phrase("starts from {rating}, and is listed once a game counts", rating=rating)
        case RatingOrigin.START:
            return Phrase("listed once a game counts")
    return None


def _next_rating_used(state: LedgerState, career: Career, speed: Speed) -> tuple[RatingOrigin, int]:
    """Asks the engine which rating the player would play their next game on."""
    coming = state.coming or month_of(clock.today())
    month = int(career.starts["since"].max(initial=coming))  # A starting rating can be for a later list.
    number = career.player.number
    game = np.zeros(1, GAME)
    game["white"] = number
    game["black"] = number  # The opponent makes no difference.
    game["speed"] = speed
    game["start"] = first_day(month - 1).toordinal()
    seats = take_seats(month, game, career.history, state.facts([number]))
    return RatingOrigin(int(seats.own_origin[0])), int(seats.seen[0])


def _towards_first_rating(state: LedgerState, career: Career, speed: Speed) -> Phrase:
    """Games that wait for later lists count too, until they are enough."""
    rules = state.rulebook.on(state.coming)
    games = career.recent_games
    later_lists = games["list"][(games["speed"] == speed) & (games["list"] > state.coming)]
    for month in sorted({state.coming, *later_lists.tolist()}):
        pool = pool_of(state, career.player.number, speed, month, games)
        rating, steps = first_rating(pool.games, pool.half_points, pool.opposition, rules)
        if rating:
            return Phrase("{progress}: on course for {rating}", progress=steps[0], rating=rating)

    if pool.games >= rules.first_games:
        return Phrase("{progress}: not yet enough for {floor}", progress=steps[0], floor=rules.floor)
    if pool.disregarded and not pool.games:
        return Phrase("{progress}: games count from the first event with a score", progress=steps[0])
    return steps[0]
