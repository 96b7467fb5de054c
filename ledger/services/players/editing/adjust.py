"""Setting one player's rating on the coming list. Earlier lists stay as they are."""

import numpy as np

from ledger.dates import Month, first_day, month_name
from ledger.errors import LedgerError
from ledger.messages import Blank, Note, Phrase, Plural, Problem, SetOption, TakeAction
from ledger.records import MAX_RATING, Speed
from ledger.rules.games import is_played
from ledger.services.changes import GIVE_REASON, Change, Consent, record
from ledger.services.events.describe import speed_text
from ledger.services.explain.adjustments import Adjustment, adjustment_of
from ledger.services.identity.find import find_player
from ledger.services.players.editing.checks import require_not_erased
from ledger.services.state import LedgerState
from ledger.store import log
from ledger.store.database import Database
from ledger.store.log_text import LogText, Mention
from ledger.store.people.players import Player
from ledger.store.ratings.adjustments import add_adjustment, drop_adjustments
from ledger.views.reasons import at_the_floor
from ledger.views.records import Outcome, Status


def adjust_rating(
    database: Database, who: str, rating: int, speed: Speed, consent: Consent, month: Month | None = None
) -> Outcome:
    """On the coming list or, as a correction, on a published one. It replaces any earlier adjustment there."""
    if not 1 <= rating <= MAX_RATING:
        phrase = Phrase("{rating} is not a rating: use 1 to {highest}", rating=rating, highest=MAX_RATING)
        raise LedgerError(Problem("not-a-rating", phrase))
    if not consent.reason.strip() and not consent.dry_run:
        phrase = Phrase("An adjustment needs a reason, which the player's working will show.")
        raise LedgerError(Problem("needs-reason", phrase, remedies=[GIVE_REASON]))

    with database.writing(consent.dry_run) as connection:
        state = LedgerState(connection)
        player = find_player(state, who, exactly=True)
        month = _list_to_adjust(state, month)
        _require_adjustable(state, player, speed, month)
        wanted = Adjustment(month, player.number, speed, rating, consent.reason.strip())
        if adjustment_of(state, player.number, speed, month) == wanted:
            phrase = Phrase("Nothing to change for {player}.", player=player.label)
            return Outcome("nothing-to-change", phrase, Status.UNCHANGED, id=player.id)

        drop_adjustments(connection, month, state.with_dropped([player.number]), speed)
        add_adjustment(connection, month, player.number, speed, rating, log.next_line(connection))
        detail = LogText(
            "rating-adjusted",
            player=Mention(player.number),
            speed=speed_text(speed),
            rating=rating,
            list=month_name(month),
        )
        outcome = record(database, connection, _change(state, player, detail, month), consent)
        outcome.notes += _consequences(state, player, speed, rating, month)
        outcome.id = player.id
        return outcome


def remove_adjustment(
    database: Database, who: str, speed: Speed, consent: Consent, month: Month | None = None
) -> Outcome:
    """From the coming list or, as a correction, from a published one."""
    with database.writing(consent.dry_run) as connection:
        state = LedgerState(connection)
        player = find_player(state, who, exactly=True)
        month = _list_to_adjust(state, month)
        stored = adjustment_of(state, player.number, speed, month)
        if stored is None:
            phrase = Phrase(
                "The {speed} rating of {player} is not adjusted on list {list}.",
                speed=speed.phrase,
                player=player.label,
                list=month_name(month),
            )
            remedy = SetOption(Phrase("Name the list"), list=Blank("YYYY-MM"))
            raise LedgerError(Problem("no-adjustment", phrase, remedies=[remedy]))

        drop_adjustments(connection, month, state.with_dropped([player.number]), speed)
        detail = LogText(
            "adjustment-removed",
            player=Mention(player.number),
            speed=speed_text(speed),
            rating=stored.rating,
            list=month_name(month),
        )
        outcome = record(database, connection, _change(state, player, detail, month), consent)
        outcome.id = player.id
        return outcome


def _change(state: LedgerState, player: Player, detail: LogText, month: Month) -> Change:
    return Change("player adjust", detail, first=month if month <= state.last else 0, player=player.number)


def _list_to_adjust(state: LedgerState, month: Month | None) -> Month:
    if not state.coming:
        remedy = TakeAction(Phrase("Give a starting rating instead"), "player edit", Blank("WHO"), rating=Blank("N"))
        raise LedgerError(Problem("no-coming-list", Phrase("There are no games and no lists yet"), remedies=[remedy]))
    first = max(state.published.start, state.opening + 1) if state.published else state.coming
    if month is not None and not first <= month <= state.coming:
        phrase = Phrase(
            "A rating can be adjusted on the lists from {first} to {last}, which is the coming one",
            first=month_name(first),
            last=month_name(state.coming),
        )
        raise LedgerError(Problem("list-not-adjustable", phrase))
    return month or state.coming


def _require_adjustable(state: LedgerState, player: Player, speed: Speed, month: Month) -> None:
    require_not_erased(player)
    if speed.text not in state.rulebook.on(month).speeds:
        phrase = Phrase("This ledger keeps no {speed} ratings", speed=speed.phrase)
        raise LedgerError(Problem("speed-not-rated", phrase))
    if player.number in state.guests([player.number], month):
        phrase = Phrase("{player} is a guest, and so is on no list.", player=player.label)
        remedy = TakeAction(Phrase("Change the rating that they play on"), "player edit", player.id, rating=Blank("N"))
        raise LedgerError(Problem("guest-not-adjustable", phrase, remedies=[remedy]))


def _consequences(state: LedgerState, player: Player, speed: Speed, rating: int, month: Month) -> list[Note]:
    """What an officer may not expect."""
    notes = []
    games = state.games_of([player.number], [month])
    played = int(np.count_nonzero(is_played(games) & (games["speed"] == speed)))
    if played:
        phrase: Phrase = Plural(
            "It comes after the player's {count:,} game on that list, which will not move it.",
            "It comes after the player's {count:,} games on that list, which will not move it.",
            count=played,
        )
        notes.append(Note("adjusted-after-games", phrase))
    phrase = Phrase("Games begun before {date} are still played on the old rating.", date=first_day(month))
    notes.append(Note("earlier-games-keep-rating", phrase))
    rules = state.rulebook.on(month)
    if rating < rules.floor:
        notes.append(Note("adjusted-below-floor", at_the_floor(rules)))
    return notes
