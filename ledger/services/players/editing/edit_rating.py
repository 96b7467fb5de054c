"""Editing the rating that a player began with: the opening rating if there is one, otherwise the starting rating."""

import numpy as np

from ledger.array_types import GivenRatings
from ledger.dates import Month
from ledger.errors import LedgerError
from ledger.messages import Blank, Note, Phrase, Problem, SetOption, TakeAction
from ledger.records import Speed
from ledger.rules.given import UNKNOWN, in_force, look_up
from ledger.rules.history import SPEEDS, cards_of
from ledger.services.events.describe import speed_text
from ledger.services.guest_ratings import rating_text
from ledger.services.initial_ratings import Stored, store_openings, store_starts
from ledger.services.lists.revise import first_list_of
from ledger.services.players.editing.checks import Edit, checked
from ledger.services.players.editing.edit_guest import edit_event_rating, require_not_rated, set_guest
from ledger.services.state import LedgerState
from ledger.store.log_text import LogText
from ledger.store.people.players import Player
from ledger.store.ratings.given import OPENINGS, STARTS, drop_given, read_given, write_given


def edit_rating(state: LedgerState, player: Player, edit: Edit) -> tuple[list[LogText], Month]:
    """Returns what changed, and the earliest list that can differ."""
    if edit.event:
        return edit_event_rating(state, player, edit)
    changes = []
    if edit.guest is not None and not (edit.guest and edit.rating):
        changes = set_guest(state, player, edit.guest)
    elif edit.guest is None and edit.details.get("member_until"):
        changes = set_guest(state, player, False)
    if not edit.rating:
        return changes, 0
    rating_changes, first = _edit_figures(state, player, edit)
    return changes + rating_changes, first


def _edit_figures(state: LedgerState, player: Player, edit: Edit) -> tuple[list[LogText], Month]:
    given, is_opening = stored_rating(state, player, edit)
    before = int(given["rating"][0])
    for name, value in checked(edit.rating).items():
        given[name] = value
    if "k" in edit.rating:
        given["age_unknown"] = given["k"] > 0 and not player.birth_year
    after = int(given["rating"][0])
    is_guest = bool(edit.guest or (not is_opening and state.guests([player.number])))
    given["guest"] = is_guest
    kind = _kind(edit.speed, is_guest, is_opening)

    if before and not after:
        removed = [rating_text(kind, before, after)]
        if is_guest:  # They stay a guest, and published lists keep the rating.
            _store_guest(state, player, given)
            return removed, 0
        _take_back(state, player, edit.speed, is_opening)
        return removed, first_list_of(state, [player.number])
    if not after:
        phrase = Phrase(
            "{player} has no opening or starting rating in {speed}", player=player.label, speed=edit.speed.phrase
        )
        remedy = SetOption(Phrase("Give the rating"), rating=Blank("N"))
        raise LedgerError(Problem("needs-rating", phrase, remedies=[remedy]))

    if is_guest:
        stored = _store_guest(state, player, given)
    elif is_opening:
        stored = _store_opening(state, player, edit.speed, given)
    else:
        stored = _store_start(state, player, edit.speed, given)
    if not stored.count:
        return [], stored.first
    return [rating_text(kind, before, after), *_other_figures(edit)], stored.first


def adjusting_instead(player: Player, edit: Edit) -> tuple[Note, ...]:
    """An officer who gives a rating to someone with a history may mean their rating from now on."""
    if not edit.rating.get("rating") or edit.guest or edit.event:
        return ()
    phrase = Phrase("This corrects the rating that the player began with, and so every list since.")
    return (Note("corrects-first-rating", phrase, remedies=[_adjust(player, edit.speed, edit.rating["rating"])]),)


def _adjust(player: Player, speed: Speed, rating: int) -> TakeAction:
    phrase = Phrase("Change only what is to come")
    return TakeAction(phrase, "player adjust", player.id, rating=rating, speed=speed.text, reason=Blank('"why"'))


def stored_rating(state: LedgerState, player: Player, edit: Edit) -> tuple[GivenRatings, bool]:
    """One row, which is blank if there is no such rating yet, and whether it is an opening rating."""
    card = cards_of(np.array([player.number]), int(edit.speed))
    given = look_up(state.openings([player.number]), card)
    is_opening = bool(given["rating"][0]) or edit.on_opening_list
    if not is_opening:
        given = look_up(in_force(state.starts([player.number])), card)
    if not given["rating"][0]:
        given["card"] = card
        given["career"] = UNKNOWN
    return given, is_opening


def _store_opening(state: LedgerState, player: Player, speed: Speed, given: GivenRatings) -> Stored:
    if not state.opening:
        remedy = TakeAction(
            Phrase("Give a starting rating instead"),
            "player edit",
            player.id,
            rating=int(given["rating"][0]),
            speed=speed.text,
        )
        raise LedgerError(Problem("no-opening-list", Phrase("This ledger has no opening list."), remedies=[remedy]))
    return store_openings(state, given, state.opening)


def _store_start(state: LedgerState, player: Player, speed: Speed, given: GivenRatings) -> Stored:
    rating = int(given["rating"][0])
    floor = state.rulebook.on(state.coming).floor
    if rating < floor:
        phrase = Phrase("The starting rating {rating} is below the floor of {floor}", rating=rating, floor=floor)
        raise LedgerError(Problem("below-the-floor", phrase))
    stored = store_starts(state, given, first_new=player.number + 1, may_correct=True)
    if stored.already_rated:
        phrase = Phrase(
            "{player} earned a {speed} rating here, and so has no starting rating to change",
            player=player.label,
            speed=speed.phrase,
        )
        raise LedgerError(Problem("no-starting-rating", phrase, remedies=[_adjust(player, speed, rating)]))
    return stored


def _store_guest(state: LedgerState, player: Player, given: GivenRatings) -> Stored:
    stored = store_starts(state, given, first_new=player.number + 1, may_correct=True)
    require_not_rated(player, stored)
    return stored


def _take_back(state: LedgerState, player: Player, speed: Speed, is_opening: bool) -> None:
    """Removes a rating that the player should never have had, from each record that could supply it."""
    table = OPENINGS if is_opening else STARTS
    given = read_given(state.connection, table, state.with_dropped([player.number]))
    at_speed = given[given["card"] % SPEEDS == speed]
    drop_given(state.connection, table, at_speed)
    if given["guest"].any():  # These rows also say when the player was a guest.
        at_speed["rating"][~at_speed["guest"]] = 0
        write_given(state.connection, table, at_speed)


def _kind(speed: Speed, is_guest: bool, is_opening: bool) -> LogText:
    if is_guest:
        return LogText("guest-rating", speed=speed_text(speed))
    if is_opening:
        return LogText("opening-rating", speed=speed_text(speed))
    return LogText("starting-rating", speed=speed_text(speed))


def _other_figures(edit: Edit) -> list[LogText]:
    changes = []
    if "k" in edit.rating:
        changes.append(LogText("rating-k", k=edit.rating["k"]))
    if "career" in edit.rating:
        changes.append(LogText("rating-career", games=edit.rating["career"]))
    if "peak" in edit.rating:
        changes.append(LogText("rating-peak", peak=edit.rating["peak"]))
    return changes
