"""Editing a guest: making one, making a member of one, and correcting their rating for one event."""

from ledger.dates import Month
from ledger.errors import LedgerError
from ledger.messages import Blank, Note, Phrase, Problem, SetOption, TakeAction
from ledger.rules.given import in_force
from ledger.services.events.show import find_event
from ledger.services.guest_ratings import (
    NO_RATING,
    EventRating,
    first_published_list,
    rating_change_text,
    read_ratings,
    sides_of,
    write_ratings,
)
from ledger.services.guests import correct_for_one_event, make_guests, make_members
from ledger.services.initial_ratings import Stored
from ledger.services.players.editing.checks import Edit, checked
from ledger.services.state import LedgerState
from ledger.store.log_text import LogText
from ledger.store.people.players import Player
from ledger.store.results.games import games_of_events


def set_guest(state: LedgerState, player: Player, is_guest: bool) -> list[LogText]:
    """From the coming list on, so no published list changes."""
    if is_guest == bool(state.guests([player.number])):
        return []
    if not is_guest:
        make_members(state, [player.number])
        return [LogText("rating-as-member")]
    (stored,) = make_guests(state, [player.number], first_new=player.number + 1)
    require_not_rated(player, stored)
    return [LogText("made-guest")]


def require_not_rated(player: Player, stored: Stored) -> None:
    if stored.already_rated:
        phrase = Phrase("{player} has been rated here, so cannot be a guest.", player=player.label)
        remedy = TakeAction(Phrase("Take them off the lists"), "player edit", player.id, unlisted=True)
        raise LedgerError(Problem("cannot-be-guest", phrase, remedies=[remedy]))


def edit_event_rating(state: LedgerState, player: Player, edit: Edit) -> tuple[list[LogText], Month]:
    """Returns what changed, and the earliest list that can differ. With 0, the games use the guest's fixed rating."""
    if edit.rating.keys() != {"rating"} or edit.on_opening_list or edit.guest is not None:
        remedy = SetOption(Phrase("Give the rating"), rating=Blank("N"))
        phrase = Phrase("For one event, a guest has a rating and nothing else.")
        raise LedgerError(Problem("needs-rating", phrase, remedies=[remedy]))
    rating = checked(edit.rating)["rating"]
    event = find_event(state, edit.event)
    games = games_of_events(state.connection, [event.number])
    ratings = read_ratings(state, games)

    as_guest = {month for month in set(games["list"].tolist()) if state.guests([player.number], month)}
    sides = []
    for side, month in zip(sides_of(games), games["list"].repeat(2).tolist(), strict=True):
        if state.holder(side.player) == player.number and (month in as_guest or side in ratings):
            sides.append(side)
    if not sides:
        phrase = Phrase('{player} did not play in "{event}" as a guest.', player=player.label, event=event.title)
        see_games = TakeAction(Phrase("See their games"), "player games", player.id)
        raise LedgerError(Problem("not-a-guest-there", phrase, remedies=[see_games]))

    old = {side: ratings.get(side, NO_RATING) for side in sides}
    changed = [side for side in sides if old[side].rating != rating]
    for side in changed:
        ratings[side] = EventRating(rating, old[side].reported or rating)
    write_ratings(state, [event.number], ratings)
    old_ratings = dict.fromkeys(old[side].rating for side in changed)
    changes = [rating_change_text(event.number, before, rating) for before in old_ratings]
    return changes, first_published_list(state, changed)


def note_event_ratings(state: LedgerState, player: Player, edit: Edit) -> list[Note]:
    """An officer who gives a guest a fixed rating may mean to correct a report's."""
    if (
        edit.event
        or not edit.rating
        or not state.guests([player.number])
        or not len(state.event_ratings([player.number]))
    ):
        return []
    phrase = Phrase("Where a report gave this guest a rating, that event's games keep it.")
    return [Note("event-ratings-stay", phrase, remedies=[correct_for_one_event(player.id)])]


def note_joining_unrated(state: LedgerState, player: Player, edit: Edit) -> list[Note]:
    """An officer may expect a guest who joins to go on from the rating in their reports."""
    if edit.guest is not False or state.rulebook.on(state.last + 1).start_rating:
        return []
    has_start = in_force(state.starts([player.number]))["rating"].any()
    if has_start or len(state.openings([player.number])) or not len(state.event_ratings([player.number])):
        return []
    phrase = Phrase("A report's rating holds only for its event, so {player} joins unrated.", player=player.label)
    remedy = TakeAction(Phrase("Give a starting rating instead"), "player edit", player.id, rating=Blank("N"))
    return [Note("joins-unrated", phrase, remedies=[remedy])]
