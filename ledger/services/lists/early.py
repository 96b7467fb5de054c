"""Lists that are published before their time: what that costs, and which can still be taken back."""

from ledger import clock
from ledger.dates import Month, first_day, month_name, month_of
from ledger.messages import Note, Phrase, Plural, TakeAction
from ledger.rules.schedule import closing_date
from ledger.services.state import LedgerState
from ledger.store.results import games


def is_open(state: LedgerState, month: Month) -> bool:
    """Whether games that are still to be played could be on that list."""
    return clock.today() < closing_date(month, state.rulebook)


def early_lists(state: LedgerState) -> range:
    """The published lists whose date has not come."""
    first = max(month_of(clock.today()), state.opening) + 1
    return range(max(first, state.published.start), state.published.stop)


def cost_of_publishing_early(state: LedgerState, month: Month) -> Phrase:
    waiting = {on_list: count for on_list, count, _ in games.waiting(state.connection, state.last)}
    return Plural(
        "List {list} takes games until {closes}. Published now, it has {count:,} game, and every game reported "
        "from now on must wait for list {next}, on {next_date}. It can be taken back before {date}.",
        "List {list} takes games until {closes}. Published now, it has {count:,} games, and every game reported "
        "from now on must wait for list {next}, on {next_date}. It can be taken back before {date}.",
        count=waiting.get(month, 0),
        list=month_name(month),
        closes=closing_date(month, state.rulebook),
        next=month_name(month + 1),
        next_date=first_day(month + 1),
        date=first_day(month),
    )


def early_notes(state: LedgerState, month: Month) -> list[Note]:
    """Before that list is published: the cost, if there is one."""
    return [Note("list-still-open", cost_of_publishing_early(state, month))] if is_open(state, month) else []


def published_early(state: LedgerState) -> list[Note]:
    """A note if a list is out while it would still be taking games."""
    months = [month for month in early_lists(state) if is_open(state, month)]
    if not months:
        return []
    phrase = Phrase(
        "List {list} was published early, so new games wait for list {next}. It can be taken back before {date}.",
        list=month_name(months[0]),
        next=month_name(state.coming),
        date=first_day(months[0]),
    )
    remedy = TakeAction(Phrase("Take the list back"), "unpublish", month_name(months[0]))
    return [Note("published-early", phrase, remedies=[remedy])]
