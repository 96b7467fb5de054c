"""Where a player stands at each speed: their rating or, if they have none, how far off one is."""

from functools import cached_property

import numpy as np

from ledger import clock
from ledger.array_types import Games, GivenRatings
from ledger.dates import first_day, month_name, month_of
from ledger.messages import Phrase
from ledger.records import Speed
from ledger.rules.arithmetic import is_inactive
from ledger.rules.games import GAME
from ledger.rules.given import in_force, look_up, past_peaks_of
from ledger.rules.history import SPEEDS, History, cards_of
from ledger.rules.seats import Facts, RatingOrigin, take_seats
from ledger.services.explain.first_rating import first_rating, pool_of
from ledger.services.explain.games import GameWorkings, games_by_player
from ledger.services.explain.statement import k_reasons
from ledger.services.state import LedgerState
from ledger.store.people.players import Player
from ledger.store.ratings.lists import read_entries
from ledger.store.results.games import lists_spanned
from ledger.views.players import Standing

_SHOWN = ["list", "rating", "peak", "k", "career", "last_counted"]


class Careers:
    """What the ledger holds of some players."""

    def __init__(self, state: LedgerState, numbers: list[int], workings: GameWorkings | None = None) -> None:
        """`workings` are these players', if they are at hand."""
        self.state = state
        self.numbers = numbers
        self.history = History.of(read_entries(state.connection, state.published, numbers), max(numbers))
        self.starts = in_force(state.starts(numbers))  # The latest starting or guest rating at each speed.
        self.past_peaks = state.past_peaks(numbers)
        earliest = state.coming - state.rulebook.on(state.coming).first_lists
        self._recent_lists = range(earliest, max(lists_spanned(state.connection).stop, state.coming + 1))
        self._all_recent_games = state.games_of(numbers, self._recent_lists)
        self._recent_games = games_by_player(self._all_recent_games)
        self._workings = workings

    def recent_games(self, number: int) -> Games:
        """Those that could still count towards a first rating."""
        return self._recent_games.get(number, self._all_recent_games[:0])

    def starts_of(self, number: int) -> GivenRatings:
        return self.starts.compress(self.starts["card"] // SPEEDS == number)

    def has_starting_rating(self, number: int, speed: Speed) -> bool:
        return bool(look_up(self.starts, cards_of(np.array([number]), int(speed)))["rating"][0])

    @cached_property
    def workings(self) -> GameWorkings:
        return self._workings or GameWorkings(self.state, self.numbers, self._all_recent_games, self._recent_lists)

    @cached_property
    def facts(self) -> Facts:
        return self.state.facts(self.numbers)


def standings(careers: Careers, player: Player) -> list[Standing]:
    """One for each speed that the player has anything to do with."""
    state = careers.state
    rules = state.rulebook.on(state.last)
    cards = cards_of(np.full(SPEEDS, player.number), np.arange(SPEEDS))
    entries = careers.history.on(state.last, cards)
    past_peaks = past_peaks_of(cards, careers.past_peaks).tolist()
    reasons = k_reasons(entries, np.full(SPEEDS, player.birth_year), state.last, rules)
    inactive = is_inactive(entries["last_counted"], state.last, rules.inactive_lists).tolist()
    views = []
    for speed in Speed:
        on_list, rating, peak, k, career_games, last_counted = entries[_SHOWN][speed].tolist()
        is_beginner = speed == Speed.STANDARD and not entries["list"].any()
        if not (on_list or past_peaks[speed] or is_beginner or _has_begun(careers, player.number, speed)):
            continue
        view = Standing(
            speed=speed.text,
            rating=rating or None,
            peak=peak or past_peaks[speed] or None,
            k=k if rating else None,
            k_reason=reasons[speed] if rating else None,
            career_games=career_games,
            last_counted=month_name(last_counted) if last_counted else "",
            inactive=rating > 0 and inactive[speed],
            provisional=rating > 0 and career_games < rules.provisional_games,
            progress=None if rating else _progress(careers, player.number, speed),
        )
        views.append(view)
    return views


def _has_begun(careers: Careers, number: int, speed: Speed) -> bool:
    return careers.has_starting_rating(number, speed) or speed in careers.recent_games(number)["speed"]


def _progress(careers: Careers, number: int, speed: Speed) -> Phrase:
    return _starts_from(careers, number, speed) or _towards_first_rating(careers, number, speed)


def _starts_from(careers: Careers, number: int, speed: Speed) -> Phrase | None:
    """None if the player has no rating to start from, and so has to earn a first one."""
    origin, rating = _next_rating_used(careers, number, speed)
    match origin:
        case RatingOrigin.GUEST if rating:
            return Phrase("a guest, on a fixed rating of {rating}", rating=rating)
        case RatingOrigin.GUEST:
            return Phrase("a guest, with no fixed rating at this speed")
        case RatingOrigin.STANDARD:
            return Phrase("starts from the standard rating, and is listed once a game counts")
        case RatingOrigin.START if careers.has_starting_rating(number, speed):
            return Phrase("starts from {rating}, and is listed once a game counts", rating=rating)
        case RatingOrigin.START:
            return Phrase("listed once a game counts")
    return None


def _next_rating_used(careers: Careers, number: int, speed: Speed) -> tuple[RatingOrigin, int]:
    """Asks the engine which rating the player would play their next game on."""
    coming = careers.state.coming or month_of(clock.today())
    month = int(careers.starts_of(number)["since"].max(initial=coming))  # A starting rating can be for a later list.
    game = np.zeros(1, GAME)
    game["white"] = number
    game["black"] = number  # The opponent makes no difference.
    game["speed"] = speed
    game["start"] = first_day(month - 1).toordinal()
    seats = take_seats(month, game, careers.history, careers.facts)
    return RatingOrigin(int(seats.own_origin[0])), int(seats.seen[0])


def _towards_first_rating(careers: Careers, number: int, speed: Speed) -> Phrase:
    """Games that wait for later lists count too, until they are enough."""
    state = careers.state
    rules = state.rulebook.on(state.coming)
    games = careers.recent_games(number)
    later_lists = games["list"][(games["speed"] == speed) & (games["list"] > state.coming)]
    for month in sorted({state.coming, *later_lists.tolist()}):
        pool = pool_of(careers.workings, number, speed, month)
        rating, steps = first_rating(pool.scores, rules)
        if rating:
            return Phrase("{progress}: on course for {rating}", progress=steps[0], rating=rating)

    if pool.scores.games[0] >= rules.first_games:
        return Phrase("{progress}: not yet enough for {floor}", progress=steps[0], floor=rules.floor)
    if pool.disregarded and not pool.scores.games[0]:
        return Phrase("{progress}: games count from the first event with a score", progress=steps[0])
    return steps[0]
