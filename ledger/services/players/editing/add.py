"""Adding one player by hand. It is stored as a member list of one row."""

from ledger.dates import Month, month_name
from ledger.errors import LedgerError, Refused
from ledger.messages import SEMICOLON, Blank, Note, Phrase, Problem, Remedy, Series, SetOption
from ledger.options import ImportOptions
from ledger.questions import Question, Questions
from ledger.readers.members.batches import Batch
from ledger.records import GivenRating, Member, Reading
from ledger.services.changes import Consent
from ledger.services.imports.member_lists.files import MemberFile
from ledger.services.imports.member_lists.old_lists import opening_with
from ledger.services.imports.members import store_members
from ledger.services.initial_ratings import as_given
from ledger.services.players.editing.checks import Edit, checked, require_free_ids
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.people.players import Player
from ledger.views.records import Named, Outcome


def add_player(database: Database, edit: Edit, opening: Month, namesake: bool, consent: Consent) -> Outcome:
    """With `opening`, the rating is on that opening list. A `namesake` is not any player of like name."""
    member = _as_member(edit)
    given = _given_rating(edit)
    with database.reading() as connection:
        state = LedgerState(connection)
        require_free_ids(state, Player(0, member.id, "", fide_id=member.fide_id))
        if opening and given:
            _require_opening_list(state, opening)

    options = ImportOptions(list=opening, starting=not opening, new=(member.name,) if namesake else ())
    ratings = as_given([(0, given, member.guest)] if given else [])
    file = MemberFile(Reading(""), [Batch([member], ratings)], opening)
    try:
        receipt = store_members(database, [file], options, consent, Questions(), only_new=True)
    except Refused as refusal:
        if not refusal.questions:
            raise
        raise LedgerError(*map(_like_name, refusal.questions)) from None
    if not receipt.new_players:
        phrase = Phrase('"{name}" was erased from this ledger.', name=member.name)
        remedy = SetOption(Phrase("Add them as a new player"), namesake=True)
        raise LedgerError(Problem("player-erased", phrase, remedies=[remedy]))

    added = receipt.new_players[0]
    outcome = receipt.outcome
    outcome.code = "player-added"
    outcome.summary = _summary(added, member, given, opening)
    outcome.id = added.id
    outcome.notes = [Note(warning.code, warning.phrase, remedies=warning.remedies) for warning in receipt.warnings]
    return outcome


def _require_opening_list(state: LedgerState, month: Month) -> None:
    """One player makes no list, so another month must not take the opening list's place."""
    if state.opening in (0, month) and opening_with(state, month) == month:
        return
    remedies: list[Remedy] = []
    phrase = Phrase("List {list} is not this ledger's opening list.", list=month_name(month))
    if state.opening:
        remedies.append(SetOption(Phrase("Add to the opening list"), list=month_name(state.opening)))
    raise LedgerError(Problem("second-opening-list", phrase, remedies=remedies))


def _as_member(edit: Edit) -> Member:
    details = {"name": "", **checked(edit.details)}
    if not details["name"] and not details.get("id"):
        raise LedgerError(Problem("player-needs-name", Phrase("A player needs a name or an id")))
    return Member(**details, guest=bool(edit.guest))


def _given_rating(edit: Edit) -> GivenRating | None:
    values = checked(edit.rating)
    if not values:
        return None
    if not values.get("rating"):
        remedy = SetOption(Phrase("Give the rating"), rating=Blank("N"))
        raise LedgerError(Problem("needs-rating", Phrase("K, peak and career games need a rating"), remedies=[remedy]))
    return GivenRating(edit.speed, values["rating"], values.get("k", 0), values.get("career"), values.get("peak", 0))


def _like_name(question: Question) -> Problem:
    """An import would ask who this is. Here the only answer on offer is a new player."""
    _, *in_the_ledger = question.rows  # The first row is what was typed.
    phrase = Phrase("{doubt}. {players}", doubt=question.phrase, players=Series(in_the_ledger, SEMICOLON))
    return Problem("like-name", phrase, remedies=[SetOption(Phrase("Add them as somebody else"), namesake=True)])


def _summary(added: Named, member: Member, given: GivenRating | None, opening: Month) -> Phrase:
    if not given:
        return Phrase("{player} added", player=added.label)
    values = {"player": added.label, "speed": given.speed.phrase, "rating": given.rating}
    if member.guest:
        return Phrase("{player} added, with the {speed} guest rating {rating}", **values)
    if opening:
        return Phrase("{player} added, with the {speed} opening rating {rating}", **values)
    return Phrase("{player} added, with the {speed} starting rating {rating}", **values)
