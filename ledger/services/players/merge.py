"""Making two records of one person one, and undoing that."""

from ledger.array_types import Games
from ledger.errors import LedgerError
from ledger.messages import Blank, Note, Phrase, Problem, Series, TakeAction
from ledger.rules.games import Mark, has, is_played
from ledger.services.changes import Change, Consent, record
from ledger.services.events.describe import describe, references
from ledger.services.identity.details import DETAILS
from ledger.services.identity.find import find_player
from ledger.services.lists.revise import first_list_of
from ledger.services.players.editing.checks import require_not_erased
from ledger.services.players.merged_details import give_back_details, paid_up_longer, take_over_details
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.log_text import LogText, Mention
from ledger.store.people import players
from ledger.store.people.players import Player
from ledger.views.records import Outcome

_BLANK = Player(number=0, id="", name="")


def merge_players(database: Database, keep: str, drop: str, consent: Consent) -> Outcome:
    with database.writing(consent.dry_run) as connection:
        state = LedgerState(connection)
        kept = find_player(state, keep, exactly=True)
        dropped = find_player(state, drop, exactly=True)
        if kept.number == dropped.number:
            phrase = Phrase(
                '"{keep}" and "{drop}" are one player already: {player}', keep=keep, drop=drop, player=kept.label
            )
            raise LedgerError(Problem("one-player-already", phrase))
        if kept.erased_from or dropped.erased_from:
            phrase = Phrase("An erased player cannot be merged. Erase the other record too")
            raise LedgerError(Problem("player-erased", phrase))
        dropped_games = state.games_of([dropped.number])
        _require_not_met(state, kept, dropped, dropped_games)

        guests = state.guests([kept.number, dropped.number])
        kept, dropped = _lend(kept, dropped._replace(merged_into=kept.number))
        first = first_list_of(state, _affected(state, kept, dropped))
        membership_notes = paid_up_longer(state, kept, dropped)
        take_over_details(state, kept, dropped)
        players.update_players(connection, [kept, dropped])
        detail = LogText("player-merged", dropped=Mention(dropped.number), kept=Mention(kept.number))
        outcome = record(database, connection, Change("player merge", detail, first), consent)
        outcome.notes += _stored_twice(LedgerState(connection), kept, dropped_games)
        outcome.notes += _no_longer_unlisted(kept, dropped) + membership_notes
        outcome.notes += _now_a_guest(kept, dropped, guests)
        outcome.id = kept.id
        return outcome


def _require_not_met(state: LedgerState, kept: Player, dropped: Player, dropped_games: Games) -> None:
    met = dropped_games[(dropped_games["white"] == kept.number) | (dropped_games["black"] == kept.number)]
    if not len(met):
        return
    phrase = Phrase(
        "{kept} and {dropped} have met, so they are two people: {game}, game {reference}",
        kept=kept.label,
        dropped=dropped.label,
        game=describe(state, met[:1])[0],
        reference=references(met)[0],
    )
    raise LedgerError(Problem("players-have-met", phrase))


def _affected(state: LedgerState, kept: Player, dropped: Player) -> list[int]:
    """Whose lists can change. A birth year, a start or a past peak reaches back to the kept player's first game."""
    if "birth_year" in dropped.lent or len(state.starts([dropped.number])) or len(state.past_peaks([dropped.number])):
        return [dropped.number, kept.number]
    return [dropped.number]


def _stored_twice(state: LedgerState, kept: Player, dropped_games: Games) -> list[Note]:
    """One report under each spelling puts a game in twice, and only the merge shows it."""
    games = state.games_of([kept.number])
    games = games[is_played(games) & ~has(games, Mark.EXCLUDED | Mark.WITHDRAWN)]
    sittings = games[["white", "black", "start", "day", "round", "speed"]].tolist()
    from_dropped = set(references(dropped_games))
    own = {}
    taken_over = []
    for sitting, reference in zip(sittings, references(games), strict=True):
        if reference in from_dropped:
            taken_over.append((sitting, reference))
        else:
            own[sitting] = reference

    notes = []
    for sitting, reference in taken_over:
        if sitting in own:
            phrase = Phrase(
                "Games {one} and {other} look like one game stored twice.", one=own[sitting], other=reference
            )
            remedy = TakeAction(Phrase("Exclude the copy"), "game exclude", reference, reason=Blank('"why"'))
            notes.append(Note("game-stored-twice", phrase, remedies=[remedy]))
    return notes


def _no_longer_unlisted(kept: Player, dropped: Player) -> list[Note]:
    if kept.unlisted or not dropped.unlisted:
        return []
    phrase = Phrase("{dropped} was unlisted and {kept} is not.", dropped=dropped.id, kept=kept.id)
    remedy = TakeAction(Phrase("Take them off the lists"), "player edit", kept.id, unlisted=True)
    return [Note("no-longer-unlisted", phrase, remedies=[remedy])]


def _now_a_guest(kept: Player, dropped: Player, guests: set[int]) -> list[Note]:
    if guests != {kept.number}:
        return []
    phrase = Phrase(
        "{dropped} was a member, but {kept} is a guest, and so is not rated or listed.",
        dropped=dropped.id,
        kept=kept.id,
    )
    remedy = TakeAction(Phrase("Separate them, then merge the other way round"), "player unmerge", dropped.id)
    return [Note("now-a-guest", phrase, remedies=[remedy])]


def _lend(kept: Player, dropped: Player) -> tuple[Player, Player]:
    """The kept record takes the details that it lacks, and the dropped one notes which."""
    lent = {name: getattr(dropped, name) for name in DETAILS if getattr(dropped, name) and not getattr(kept, name)}
    all_lent = sorted({*dropped.lent.split(), *lent})
    return kept._replace(**lent), dropped._replace(lent=" ".join(all_lent))


def unmerge_player(database: Database, who: str, consent: Consent) -> Outcome:
    """`who` is the dropped record, or a kept one that holds only one other."""
    with database.writing(consent.dry_run) as connection:
        state = LedgerState(connection)
        named = find_player(state, who, follow_merge=False)
        holder = state.holder(named.number)
        records = players.players_by(connection, "number", state.with_dropped([holder]))
        dropped = named if named.merged_into else _only_dropped_record(named, records)
        require_not_erased(dropped)

        first = first_list_of(state, [holder])
        _split_off(records, dropped.number)
        returned = players.update_players(connection, list(records.values()))
        give_back_details(state, dropped, returned)
        detail = LogText("player-unmerged", dropped=Mention(dropped.number), kept=Mention(holder))
        outcome = record(database, connection, Change("player unmerge", detail, first), consent)
        outcome.id = dropped.id
        return outcome


def _only_dropped_record(kept: Player, records: dict[int, Player]) -> Player:
    dropped = [player for player in records.values() if player.merged_into]
    if len(dropped) == 1:
        return dropped[0]
    if dropped:
        phrase = Phrase(
            "{player} was not merged into anyone. Give the id of the record to split off: {ids}",
            player=kept.label,
            ids=Series(player.id for player in dropped),
        )
    else:
        phrase = Phrase("{player} was not merged into anyone. Nor was anyone merged into them", player=kept.label)
    raise LedgerError(Problem("not-merged", phrase))


def _split_off(records: dict[int, Player], number: int) -> None:
    """Frees a record, takes back the details that it lent, and lets the other records lend theirs instead."""
    for borrower in _take_back_details(records, number):
        lenders = sorted(player.number for player in records.values() if player.merged_into == borrower)
        for lender in lenders:
            records[borrower], records[lender] = _lend(records[borrower], records[lender])


def _take_back_details(records: dict[int, Player], number: int) -> list[int]:
    """From each record that they were passed on to, down a chain of merges. Returns those records."""
    lender = records[number]
    lent = set(lender.lent.split())
    records[number] = lender._replace(merged_into=0, lent="")
    borrowers = []
    while lender.merged_into:
        borrower = records[lender.merged_into]
        # What the officer has changed since is the borrower's own.
        returned = {name for name in lent if getattr(borrower, name) == getattr(lender, name)}
        still_lent = [name for name in borrower.lent.split() if name not in returned]
        blanks = {name: getattr(_BLANK, name) for name in returned}
        records[borrower.number] = borrower._replace(lent=" ".join(still_lent), **blanks)
        borrowers.append(borrower.number)
        lender = borrower
        lent = returned & set(borrower.lent.split())
    return borrowers
