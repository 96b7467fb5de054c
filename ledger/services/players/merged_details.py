"""What a merge, and undoing one, does to the club, federation, title and membership on published lists."""

from ledger.dates import Month, month_name
from ledger.messages import Note, Phrase, TakeAction
from ledger.services.lists.revise import first_list_of
from ledger.services.state import LedgerState
from ledger.store.people.former_details import DATED_DETAILS, first_open_list, read_timelines, write_timelines
from ledger.store.people.players import FirstLists, Player
from ledger.store.people.timeline import Span


def take_over_details(state: LedgerState, kept: Player, dropped: Player) -> None:
    """The lists that showed the dropped record keep its details, unless they showed the kept one with its own."""
    open_list = first_open_list(state.connection)
    dropped_first = first_list_of(state, [dropped.number]) or open_list
    kept_first = first_list_of(state, [kept.number]) or open_list
    past_lists = _past_lists_of(state, dropped) - _past_lists_of(state, kept)
    for detail in DATED_DETAILS:
        timelines = read_timelines(state.connection, detail, [kept.number, dropped.number])
        lender = timelines.pop(dropped.number)
        timeline = timelines[kept.number]
        for own in timeline.within(dropped_first, open_list - 1):
            last = min(own.last, kept_first - 1) if own.value else own.last
            for span in lender.within(own.first, last):
                timeline.put(span)
        for month in past_lists:
            timeline.put(Span(month, month, lender.on(month).value))
        write_timelines(state.connection, detail, timelines)


def _past_lists_of(state: LedgerState, player: Player) -> set[Month]:
    return set(state.past_ratings(state.past_lists, [player.number])["since"].tolist())


def give_back_details(state: LedgerState, dropped: Player, returned: FirstLists) -> None:
    """What a record borrowed, and has `returned` from some list on, goes from the lists before that one too."""
    for (number, detail), first in returned.items():
        timelines = read_timelines(state.connection, detail, [number, dropped.number])
        lent = {span.value for span in timelines[dropped.number].spans if span.value}
        timeline = timelines[number]
        for span in reversed(timeline.within(0, first - 1)):
            if span.value not in lent:
                break
            timeline.put(span._replace(value=timeline.today))
        write_timelines(state.connection, detail, timelines)


def paid_up_longer(state: LedgerState, kept: Player, dropped: Player) -> list[Note]:
    """For a member who renewed under a second record."""
    if not kept.member_until or dropped.member_until <= kept.member_until:
        return []
    phrase = Phrase(
        "{dropped} was a member until {later}, but {kept} is one only until {earlier}.",
        dropped=dropped.id,
        later=dropped.member_until,
        kept=kept.id,
        earlier=kept.member_until,
    )
    options = {"member_until": dropped.member_until}
    if 0 < (first := first_list_of(state, [dropped.number])) <= state.last:
        options["since"] = month_name(first)
    remedy = TakeAction(Phrase("Take the later date"), "player edit", kept.id, **options)
    return [Note("paid-up-longer", phrase, remedies=[remedy])]
