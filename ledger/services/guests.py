"""Who is a guest. A starting rating says so, from its list on; one of 0 says nothing else."""

from collections.abc import Iterable

import numpy as np

from ledger.messages import Blank, Phrase, TakeAction
from ledger.records import GivenRating, Speed
from ledger.rules.given import in_force, look_up
from ledger.services.initial_ratings import Stored, as_given, store_starts
from ledger.services.state import LedgerState

MAKE_MEMBER = TakeAction(Phrase("Make one a member"), "player edit", Blank("WHO"), member=True)
MAKE_GUEST = TakeAction(Phrase("Make one a guest"), "player edit", Blank("WHO"), guest=True)


def correct_for_one_event(who: str) -> TakeAction:
    phrase = Phrase("Correct a guest's rating for one event")
    return TakeAction(phrase, "player edit", who, event=Blank("EVENT"), rating=Blank("N"))


def make_guests(state: LedgerState, numbers: Iterable[int], first_new: int) -> list[Stored]:
    """From the coming list on, or from the start if numbered from `first_new` on. A starting rating becomes fixed."""
    numbers = sorted(numbers)
    if not numbers:
        return []
    given = as_given((number, GivenRating(Speed.STANDARD, 0), True) for number in numbers)
    earlier = look_up(in_force(state.starts(numbers), state.last + 1), given["card"])
    given["rating"] = earlier["rating"]
    is_new = np.array(numbers) >= first_new
    stored = []
    if is_new.any():
        stored.append(store_starts(state, given[is_new], first_new))
    if not is_new.all():
        stored.append(store_starts(state, given[~is_new], first_new, since=state.last + 1))
    return stored


def make_members(state: LedgerState, guests: Iterable[int]) -> Stored:
    """From the coming list on. A fixed rating becomes a starting rating, unless it is below the floor."""
    guests = sorted(guests)
    if not guests:
        return Stored()
    rules = state.rulebook.on(state.last + 1)
    given = in_force(state.starts(guests))
    given["guest"] = False
    given["rating"][given["rating"] < rules.floor] = 0
    if rules.start_rating:
        # Everyone then starts from the rating in the report that first brought them.
        reported = as_given(_first_reported(state, guests, rules.floor))
        reported = reported[~np.isin(reported["card"], given["card"][given["rating"] > 0])]
        given = np.concatenate([given[~np.isin(given["card"], reported["card"])], reported])
    return store_starts(state, given, first_new=guests[-1] + 1)


def _first_reported(state: LedgerState, guests: list[int], floor: int) -> list[tuple[int, GivenRating, bool]]:
    ratings = np.sort(state.event_ratings(guests), order=["event", "first_game"])
    first: dict[int, int] = {}
    for player, rating, reported in ratings[["player", "rating", "reported"]].tolist():
        if reported and rating >= floor:
            first.setdefault(player, rating)
    return [(player, GivenRating(speed, rating), False) for player, rating in first.items() for speed in Speed]
