"""The notes on a receipt: what an import did that the user may not expect."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ledger.array_types import Games
from ledger.dates import month_name
from ledger.messages import SEMICOLON, Blank, Message, Note, Phrase, Plural, Series, TakeAction
from ledger.rules.arrays import distinct
from ledger.rules.games import Mark, has, is_played
from ledger.services.event_titles import Title
from ledger.services.imports.loading.side_by_side import NOWHERE, SideBySide
from ledger.services.imports.matching.sources import Version
from ledger.services.imports.storing.apply import Applied
from ledger.store.results.games import Event, game_ids

_NAMED = 5


def some_names(names: Iterable[object]) -> Series:
    return Series(names, SEMICOLON, _NAMED)


def consequences(
    both: SideBySide, saved: Games, added: Games, events: dict[int, Event], titles: dict[int, Title]
) -> Iterator[Message]:
    """What follows from the rules, but may not be expected."""
    late = added[has(added, Mark.LATE)]
    for number in distinct(late["event"]).tolist():
        phrase: Phrase = Plural(
            "{event}: {count:,} game was reported too late to be rated (rule 9.1), and is kept on record",
            "{event}: {count:,} games were reported too late to be rated (rule 9.1), and are kept on record",
            count=int((late["event"] == number).sum()),
            event=titles[number],
        )
        remedy = TakeAction(Phrase("Rate one on the list that it missed"), "game correct", Blank("GAME"), list="own")
        yield Note("late", phrase, remedies=[remedy])
    if history := int((added["list"] <= both.state.opening).sum()):
        phrase = Plural(
            "{count:,} game is stored as history and not rated, as the opening list, {month}, already holds it",
            "{count:,} games are stored as history and not rated, as the opening list, {month}, already holds them",
            count=history,
            month=month_name(both.state.opening),
        )
        yield Note("before-opening-list", phrase)
    for event in events.values():
        if event.withdrawn and not event.removed:
            phrase = Phrase(
                "{event} (event {number}) is withdrawn, and stays so", event=titles[event.number], number=event.number
            )
            remedy = TakeAction(Phrase("Let it count again"), "event withdraw", event.number, undo=True)
            yield Note("stays-withdrawn", phrase, remedies=[remedy])
    yield from _carried_to_a_later_list(both.stored, saved, titles)


def _carried_to_a_later_list(stored: Games, saved: Games, titles: dict[int, Title]) -> Iterator[Note]:
    """A short event is rated when it ends (7.1.3), so one that has grown takes its earlier games along."""
    _, ours, theirs = np.intersect1d(game_ids(stored), game_ids(saved), assume_unique=True, return_indices=True)
    before = stored[ours]
    after = saved[theirs]
    is_carried = is_played(before) & (after["list"] > before["list"]) & (after["day"] == before["day"])
    carried = after[is_carried & ~has(after, Mark.LIST_NAMED)]
    for number in distinct(carried["event"]).tolist():
        of_event = carried[carried["event"] == number]
        phrase = Plural(
            '"{event}" now ends later, so {count:,} stored game will be rated on list {month}',
            '"{event}" now ends later, so {count:,} stored games will be rated on list {month}',
            count=len(of_event),
            event=titles[number],
            month=month_name(int(of_event["list"].max())),
        )
        remedy = TakeAction(Phrase("Rate its games month by month"), "event correct", number, season=True)
        yield Note("carried-to-later-list", phrase, remedies=[remedy])


def kept_without_rows(applied: Applied, versions: Sequence[Version]) -> Iterator[Note]:
    """For each file that has lost rows since it was last read, and whose games stay."""
    for version in versions:
        if not len(version.absent):
            continue
        positions = applied.both.find(version.absent[~version.absent["has_left"]])
        positions = np.setdiff1d(positions[positions != NOWHERE], applied.game_of_row)
        if count := int((is_played(applied.games[positions]) & applied.is_kept[positions]).sum()):
            phrase = Plural(
                "{count:,} game is no longer in {file}, and is kept in the ledger",
                "{count:,} games are no longer in {file}, and are kept in the ledger",
                count=count,
                file=version.file,
            )
            yield Note("kept-without-rows", phrase)
