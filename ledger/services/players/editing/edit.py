"""Editing one player by hand."""

from ledger.errors import LedgerError
from ledger.messages import Note, Phrase, Problem
from ledger.names import name_keys
from ledger.services.changes import Change, Consent, record
from ledger.services.events.describe import with_commas
from ledger.services.identity.details import differences
from ledger.services.identity.find import find_player
from ledger.services.identity.lookup import keys_of, remember_spelling
from ledger.services.lists.revise import first_list_of
from ledger.services.players.editing.checks import Edit, checked, require_free_ids, require_not_erased
from ledger.services.players.editing.edit_guest import note_event_ratings, note_joining_unrated
from ledger.services.players.editing.edit_rating import adjusting_instead, edit_rating
from ledger.services.players.editing.on_lists import notes_on_lists, set_on_lists
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.log_text import LogText, Mention
from ledger.store.people import players
from ledger.store.people.former_details import DATED_DETAILS
from ledger.store.people.players import FirstLists, Player
from ledger.store.ratings.past_lists import forget_past_player
from ledger.views.records import Outcome, Status


def edit_player(database: Database, who: str, edit: Edit, consent: Consent) -> Outcome:
    with database.writing(consent.dry_run) as connection:
        return apply_edit(database, LedgerState(connection), who, edit, consent)


def apply_edit(database: Database, state: LedgerState, who: str, edit: Edit, consent: Consent) -> Outcome:
    """In the caller's transaction."""
    details = checked(edit.details)
    checked({"alias": edit.add_alias})
    old = find_player(state, who)
    require_not_erased(old)
    new = old._replace(**details)

    changes, notes = _edit_details(state, old, new, edit)
    changes += _add_alias(state, new, edit.add_alias)
    changes += _drop_alias(state, new, edit)
    first_lists = []
    if old.birth_year != new.birth_year:
        first_lists.append(first_list_of(state, [new.number]))
    rating_changes, first = edit_rating(state, new, edit)
    changes += rating_changes
    first_lists.append(first)
    notes += note_event_ratings(state, new, edit)
    notes += note_joining_unrated(state, new, edit)

    if not changes:
        phrase = Phrase("Nothing to change for {player}.", player=new.label)
        return Outcome("nothing-to-change", phrase, Status.UNCHANGED, id=new.id)
    detail = LogText("player-edited", player=Mention(new.number), changes=with_commas(changes))
    first = min((month for month in first_lists if month), default=0)
    change = Change("player edit", detail, first, player=new.number, if_revising=adjusting_instead(new, edit))
    outcome = record(database, state.connection, change, consent)
    outcome.id = new.id
    outcome.notes += notes
    return outcome


def _edit_details(state: LedgerState, old: Player, new: Player, edit: Edit) -> tuple[list[LogText], list[Note]]:
    if not edit.since and not edit.to:
        changes, first_lists = _update(state, old, new)
        return changes, notes_on_lists(state, old, new, first_lists)
    dated = [detail for detail in DATED_DETAILS if detail in edit.details]
    changes, _ = _update(state, old, new._replace(**{detail: getattr(old, detail) for detail in dated}))
    changes_on_lists, notes = set_on_lists(state, new, dated, edit)
    return changes + changes_on_lists, notes


def _update(state: LedgerState, old: Player, new: Player) -> tuple[list[LogText], FirstLists]:
    if not new.id:
        raise LedgerError(Problem("player-needs-id", Phrase("A player needs an id")))
    require_free_ids(state, new)
    first_lists = players.update_players(state.connection, [new])
    # The old name still finds the player, as it stands in the season's files.
    players.add_names(state.connection, [(key, new.number) for key in keys_of(new)], are_new=False)
    if old.name and old.name != new.name:
        remember_spelling(state, new.number, old.name)

    changes = []
    if differing := differences(old, new):
        forget_past_player(state.connection, new.number)
        changes.append(differing)
    if old.unlisted != new.unlisted:
        changes.append(LogText("player-unlisted") if new.unlisted else LogText("player-listed-again"))
    return changes, first_lists


def _add_alias(state: LedgerState, player: Player, alias: str) -> list[LogText]:
    if alias:
        remember_spelling(state, player.number, alias)
    wanted = {(key, player.number) for key in name_keys(alias)}
    if wanted <= set(players.named(state.connection, name_keys(alias))):
        return []
    players.add_names(state.connection, wanted, are_new=False)
    return [LogText("alias-added", alias=alias)]


def _drop_alias(state: LedgerState, player: Player, edit: Edit) -> list[LogText]:
    """The player's own names stay, and so does an alias that this edit adds."""
    if not edit.drop_alias:
        return []
    keys = set(name_keys(edit.drop_alias)) - {*keys_of(player), *name_keys(edit.add_alias)}
    if not players.drop_names(state.connection, player.number, keys):
        phrase = Phrase('"{alias}" is not an alias of {player}', alias=edit.drop_alias, player=player.label)
        raise LedgerError(Problem("not-an-alias", phrase))
    players.forget_answers(state.connection, player.number)
    return [LogText("alias-dropped", alias=edit.drop_alias)]
