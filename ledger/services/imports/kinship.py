"""How a report stands to a stored event of its name."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum
from typing import Any

import numpy as np

from ledger.dates import Day
from ledger.records import Array, Report
from ledger.services.events.save import EventEdit
from ledger.services.imports.pairing_up import Meeting
from ledger.store.games import Event

SAME_EVENT_DAYS = 180  # After a longer gap, the same name is next year's event.
_SLIP_DAYS = 5  # A date can be this far out by a slip. A week away is the club's next night.
_BREAK_DAYS = 60  # After a longer gap, a round 1 is a new season's and not a postponed game.
_SMALL_EVENT = 1000  # Games. Larger events are not compared with reports of other dates.
_ENOUGH_TO_RECOGNISE = 4


@dataclass
class Incoming:
    report: Report
    games: Array  # GAME, with no event or number yet.
    lines: Array
    has_speed: bool  # False if standard is only assumed.


class Kin(Enum):
    """Closest first."""

    REPEATS = 0
    REDATES = 1
    CONTINUES = 2


def gap(event: Event, first: Day, last: Day) -> int:
    return max(event.first_day - last, first - event.last_day, 0)


def overlaps(event: Event, report: Report) -> bool:
    return not gap(event, report.start, report.end)


def is_worth_comparing(event: Event, report: Report) -> bool:
    days, is_small = (
        gap(event, report.start, report.end),
        2 <= event.games <= min(_SMALL_EVENT, 2 * len(report.pairings)),
    )
    if event.name_hash:
        return days <= SAME_EVENT_DAYS or (is_small and 360 <= abs(event.first_day - report.start) <= 370)
    return not days or (is_small and days <= SAME_EVENT_DAYS)


def _played(games: list[Meeting]) -> list[tuple[tuple[int, int], int, int, int]]:
    """Without their dates."""
    return [game[:4] for game in games if game.is_played]


def is_redated(report: Report, old: list[Meeting], new: list[Meeting], days: int) -> bool:
    """Whether these are the stored games again under other dates, beyond what chance would give."""
    ours, theirs = _played(old), _played(new)
    shared = Counter(ours) & Counter(theirs)
    pairs, has_rounds = len({game[0] for game in shared}), all(game[3] for game in shared)
    is_whole = 0 < shared.total() == len(ours) and (
        has_rounds or ours == theirs[: len(ours)] or len(ours) == len(theirs)
    )
    if is_whole and not report.has_own_dates and len(theirs) > len(ours) and (has_rounds or pairs >= 2):
        return True  # A growing sheet, given each week's date with --date.
    if is_whole and has_rounds and pairs >= 2 and max(game[3] for game in theirs) > max(game[3] for game in ours):
        return True  # A growing report, dated by its latest round.
    if is_whole and len(ours) >= _ENOUGH_TO_RECOGNISE and (bool(report.name) or pairs >= 3):
        return True
    size = (min if has_rounds else max)(len(ours), len(theirs))
    return days <= _SLIP_DAYS and pairs >= (2 if has_rounds else 3) and 4 * shared.total() >= 3 * size


def resemblance(report: Report, old: list[Meeting], new: list[Meeting], days: int) -> str:
    """What makes another event look like a copy, or "". It may be none, so it is only pointed out."""
    ours, theirs = _played(old), _played(new)
    size, shared = max(len(ours), len(theirs)), Counter(ours) & Counter(theirs)
    if size >= _ENOUGH_TO_RECOGNISE and len({game[0] for game in shared}) >= 3 and 4 * shared.total() >= 3 * size:
        return f"the same players and results in {shared.total()} games" if days else ""
    tables = [[(game.round, game.result == 1) for game in side] for side in (old, new)]  # Draws show in any order.
    has_same_table = size >= 8 and tables[0] == tables[1] and len({draw for _, draw in tables[0]}) == 2
    return "the same dates and table, with other names" if has_same_table and report.is_crosstable and not days else ""


def _seats(games: list[Meeting]) -> set[tuple[int, int]]:
    return {(player, game.round) for game in games if game.round and not game.is_placeholder for player in game.pair}


def _share_half(ours: Counter[Any], theirs: Counter[Any]) -> bool:
    return 2 * (ours & theirs).total() >= max(min(ours.total(), theirs.total()), 1)


def kinship(
    incoming: Incoming, new: list[Meeting], edit: EventEdit, old: list[Meeting], not_duplicate: bool
) -> Kin | None:
    """None if it is another event."""
    report = incoming.report
    days = gap(edit.event, report.start, report.end)
    is_other_speed = incoming.has_speed and not np.isin(incoming.games["speed"], edit.games["speed"]).any()
    if not days:
        use_rounds = all(any(game.round for game in side) for side in (old, new))
        if _share_half(*(Counter((g.pair, use_rounds and g.round) for g in side if g.pair[0]) for side in (old, new))):
            return None if is_other_speed and not_duplicate else Kin.REPEATS
    elif not not_duplicate and not is_other_speed and is_redated(report, old, new, days):
        return Kin.REDATES
    if edit.event.withdrawn or is_other_speed:
        return None
    if days:
        restarts = any(game.round == 1 for game in old) and any(game.round == 1 for game in new)
        is_whole = report.is_crosstable and min(game.round for game in new) <= 1
        return None if is_whole or (restarts and (days > _BREAK_DAYS or _seats(old) & _seats(new))) else Kin.CONTINUES
    if report.is_crosstable:  # Two sections of one event often share its name.
        fields = (Counter({player for game in side for player in game.pair} - {0}) for side in (old, new))
        if not _share_half(*fields) or (not_duplicate and _seats(old) & _seats(new)):
            return None
    return Kin.CONTINUES
