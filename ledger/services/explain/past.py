"""What there is to say of a player's rating on a past list, which has no working."""

from ledger.dates import Month, month_name
from ledger.messages import Note, Phrase
from ledger.records import Speed
from ledger.rules.history import SPEEDS
from ledger.services.lists.rows import list_before
from ledger.services.state import LedgerState
from ledger.store.people.players import Player
from ledger.views.records import Statement, Working


def past_statement(state: LedgerState, player: Player, month: Month, lists_played: list[Month]) -> Statement:
    ratings = state.past_ratings(state.past_lists, [player.number])
    rating_on = {
        (since, card % SPEEDS): rating for since, card, rating in ratings[["since", "card", "rating"]].tolist()
    }
    workings = []
    for speed in Speed:
        if rating := rating_on.get((month, speed)):
            before = rating_on.get((list_before(state, month, speed), speed))
            steps = [Phrase("The rating is kept as it was published, and counts towards the peak.")]
            workings.append(Working(speed.text, before, rating, games=[], pool=[], total=None, steps=steps))

    notes: list[Phrase | Note] = [
        Phrase("List {list} is a past list, from before this ledger began.", list=month_name(month))
    ]
    if not workings:
        notes.append(Phrase("No rating and no games on this list."))
    return Statement(
        id=player.id,
        name=player.name,
        official=True,
        workings=workings,
        revisions=[],
        notes=notes,
        other_lists=[month_name(other) for other in lists_played],
        list=month_name(month),
    )
