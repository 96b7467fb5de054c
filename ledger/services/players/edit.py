"""Adding or editing one player by hand."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ledger import clock
from ledger.dates import FIRST_YEAR, Month
from ledger.errors import LedgerError, Problem, Refused
from ledger.messages import Verbatim
from ledger.names import name_keys
from ledger.options import ImportOptions
from ledger.questions import Questions
from ledger.records import MAX_RATING, GivenRating, Member, Reading, Speed
from ledger.rules.given import UNKNOWN, in_force, look_up
from ledger.rules.history import SPEEDS, cards_of
from ledger.services.changes import Change, Consent, record
from ledger.services.identity.details import differences
from ledger.services.identity.find import find_player
from ledger.services.identity.lookup import keys_of
from ledger.services.imports.members import store_members
from ledger.services.initial_ratings import Stored, store_openings, store_starts
from ledger.services.lists.revise import first_list_of
from ledger.services.log.read import mention
from ledger.services.state import LedgerState
from ledger.store import players
from ledger.store.database import Database
from ledger.store.given import OPENINGS, STARTS, drop_given, read_given
from ledger.store.players import Player
from ledger.views.records import Outcome, Status

_LONGEST = 200
_RANGES = {"fide_id": 10**12, "rating": MAX_RATING, "peak": MAX_RATING, "k": 200, "career": 10**6}


@dataclass(frozen=True)
class Edit:
    details: Mapping[str, Any] = field(default_factory=dict)  # Player's fields; "" or 0 clears one.
    speed: Speed = Speed.STANDARD
    rating: Mapping[str, int] = field(default_factory=dict)  # rating, k, career and peak.
    on_opening_list: bool = False  # Even if the player is not on it yet.
    guest: bool | None = None
    add_alias: str = ""
    drop_alias: str = ""


def _checked(values: Mapping[str, Any]) -> dict[str, Any]:
    values = {key: value.strip() if isinstance(value, str) else value for key, value in values.items()}
    values |= {key: values[key].upper() for key in ("sex", "federation", "title") if key in values}
    faults = []
    for key, value in values.items():
        label = f'{key.replace("_", " ")} "{str(value)[:40]}"'
        if key in _RANGES and not 0 <= value <= _RANGES[key]:
            faults.append(f"{label} must be from 0 to {_RANGES[key]:,}")
        elif key == "birth_year" and value and not FIRST_YEAR <= value <= clock.today().year:
            faults.append(f"{label} must be a year from {FIRST_YEAR} to this one, or 0 if unknown")
        elif key == "sex" and value not in ("", "M", "F"):
            faults.append(f"{label} must be M or F")
        elif isinstance(value, str) and (len(value) > _LONGEST or "\0" in value):
            faults.append(f"{label} must be plain text of at most {_LONGEST} characters")
    if faults:
        raise Refused(map(Problem, faults))
    return values


def add_player(database: Database, edit: Edit, opening: Month, namesake: bool, consent: Consent) -> Outcome:
    details, rating = _checked(edit.details), _checked(edit.rating)
    if not details.get("name") and not details.get("id"):
        raise LedgerError("A player needs a name or an id")
    if rating and not rating.get("rating"):
        raise LedgerError("K, peak and career games need a rating: add --rating")
    given = GivenRating(
        edit.speed, rating.get("rating", 0), rating.get("k", 0), rating.get("career"), rating.get("peak", 0)
    )
    member = Member(**{"name": "", **details}, guest=bool(edit.guest), ratings=(given,) * bool(rating))
    with database.reading() as connection:
        _require_free(LedgerState(connection), Player(0, member.id, "", fide_id=member.fide_id))
    options = ImportOptions(list=opening, starting=not opening, new=(member.name,) * namesake)
    try:
        receipt = store_members(database, Reading(""), [[member]], options, consent, Questions(), only_new=True)
    except Refused as refusal:
        if not refusal.questions:
            raise
        (question,) = refusal.questions
        others = "; ".join(str(each.phrase) for each in question.choices[:-1])
        raise LedgerError(f"{question.phrase}: {others}. If this is somebody else, add --namesake") from None
    if not receipt.new_players:
        raise LedgerError(f'"{member.name}" was erased from this ledger. To add them as a new player, add --namesake')
    outcome, added = receipt.outcome, receipt.new_players[0]
    kind = "guest" if edit.guest else "opening" if opening else "starting"
    outcome.summary = f"{added.name} ({added.id}) added".strip()
    outcome.summary += f", with the {edit.speed.text} {kind} rating {given.rating}" * bool(rating)
    outcome.id, outcome.notes = added.id, receipt.warnings
    return outcome


def _require_free(state: LedgerState, player: Player) -> None:
    for key, label in (("id", "The id"), ("fide_id", "The FIDE id")):
        value = getattr(player, key)
        holder = players.players_by(state.connection, key, [value]).get(value) if value else None
        if holder and player.number not in (
            holder.number,
            state.merges.get(holder.number) if key == "fide_id" else None,
        ):
            raise LedgerError(f"{label} {value} belongs to {holder.label}. If they are one person, merge them")


def edit_player(database: Database, who: str, edit: Edit, consent: Consent) -> Outcome:
    details = _checked(edit.details)
    _checked({"alias": edit.add_alias})
    with database.writing(consent.dry_run) as connection:
        state = LedgerState(connection)
        old = find_player(state, who)
        if old.erased_from:
            raise LedgerError(f"{old.id} was erased, and stays as it is")
        new = old._replace(**details)
        if not new.id:
            raise LedgerError("A player needs an id")
        _require_free(state, new)
        players.update_players(connection, [new])
        # The old name still finds the player, as it stands in the season's files.
        keys = [*keys_of(new), *name_keys(edit.add_alias)]
        filed = {key for key, number in players.named(connection, keys) if number == new.number}
        is_new_alias = not filed.issuperset(name_keys(edit.add_alias))
        players.add_names(connection, [(key, new.number) for key in keys], are_new=False)
        changes = [differences(old, new._replace(unlisted=old.unlisted))]
        if old.unlisted != new.unlisted:
            changes.append("unlisted" if new.unlisted else "listed again")
        if is_new_alias:
            changes.append(f'alias "{edit.add_alias}" added')
        if edit.drop_alias:
            dropped = set(name_keys(edit.drop_alias)) - set(keys)
            if not players.drop_names(connection, new.number, dropped):
                raise LedgerError(f'"{edit.drop_alias}" is not an alias of {new.label}')
            players.forget_answers(connection, new.number)
            changes.append(f'alias "{edit.drop_alias}" dropped')
        first = first_list_of(state, [new.number]) if old.birth_year != new.birth_year else 0
        if edit.rating or edit.guest is not None:
            stored, text = _edit_rating(state, new, edit)
            first = min(filter(None, (first, stored.first)), default=0)
            changes.append(text * bool(stored.count))
        if not any(changes):
            return Outcome("unworded", Verbatim(f"Nothing to change for {new.label}."), Status.UNCHANGED, id=new.id)
        detail = f"{mention(new.number)}: {', '.join(filter(None, changes))}"
        outcome = record(database, connection, Change("player edit", detail, first, player=new.number), consent)
        outcome.id = new.id
        return outcome


def _edit_rating(state: LedgerState, player: Player, edit: Edit) -> tuple[Stored, str]:
    """The opening rating if the player has one, otherwise the starting rating."""
    values, card = _checked(edit.rating), cards_of(np.array([player.number]), int(edit.speed))
    opening = look_up(state.openings([player.number]), card)
    is_opening = bool(opening["rating"][0]) or edit.on_opening_list
    given = opening if is_opening else look_up(in_force(state.starts([player.number])), card)
    if not given["rating"][0]:
        given["card"], given["career"] = card, UNKNOWN
    was = int(given["rating"][0])
    for key, value in values.items():
        given[key] = value
    rating, floor = int(given["rating"][0]), state.rulebook.on(state.coming).floor
    if edit.guest is not None:
        given["guest"] = edit.guest
    kind = "guest" if given["guest"][0] else "opening" if is_opening else "starting"
    text = f"{edit.speed.text} {kind} rating " + f"{was or 'none'} to " * (was != rating) + str(rating)
    text += "".join(f", {key} {value}" for key, value in values.items() if key != "rating")
    text += ", as a member" * (edit.guest is False)
    if was and not rating:
        return _take_back(state, player, edit.speed, is_opening), f"{edit.speed.text} {kind} rating {was} removed"
    if not rating:
        raise LedgerError(f"{player.label} has no opening or starting rating in {edit.speed.text}: add --rating")
    if kind == "opening":
        if not state.opening:
            raise LedgerError("This ledger has no opening list. Leave out --opening to give a starting rating")
        return store_openings(state, given, state.opening), text
    if kind == "starting" and rating < floor:
        raise LedgerError(f"The starting rating {rating} is below the floor of {floor}")
    stored = store_starts(state, given, first_new=player.number + 1, may_correct=True)
    if stored.already_rated and kind == "starting":
        raise LedgerError(
            f"{player.label} earned a {edit.speed.text} rating here, and so has no starting rating to change"
        )
    if stored.already_rated:
        raise LedgerError(
            f"{player.label} has been rated here, so cannot be a guest. --unlisted takes them off the lists"
        )
    return stored, text


def _take_back(state: LedgerState, player: Player, speed: Speed, is_opening: bool) -> Stored:
    """Removes a rating that the player should never have had, from each record that could supply it."""
    table = OPENINGS if is_opening else STARTS
    given = read_given(state.connection, table, state.with_dropped([player.number]))
    drop_given(state.connection, table, given[given["card"] % SPEEDS == speed])
    return Stored(1, first=first_list_of(state, [player.number]))


def details_of(database: Database, who: str) -> Player:
    """For the officer's form, so with the birth year."""
    with database.reading() as connection:
        player = find_player(LedgerState(connection), who)
    if player.erased_from:
        raise LedgerError(f"{player.id} was erased, and stays as it is")
    return player
