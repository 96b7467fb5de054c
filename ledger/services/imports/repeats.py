"""The same games under another event name or in another format, told by their players, dates and results."""

from collections import Counter, defaultdict

import numpy as np

from ledger.errors import Problem
from ledger.records import Array
from ledger.rules.arrays import joined
from ledger.rules.games import GAME, Mark, has, is_played
from ledger.services.events.describe import describe
from ledger.services.events.save import EventEdit, load_events, spans_of
from ledger.services.imports.pairing_up import conflict, in_number_order, meetings
from ledger.services.state import LedgerState
from ledger.store import games as stored_games
from ledger.views.figures import plural

_SHORT_EVENT_DAYS = 30
_SCAN = 100


def find_repeats(
    state: LedgerState, edits: list[EventEdit], is_added: Array, sizes: dict[int, int], accept: bool
) -> tuple[list[Problem], list[Problem]]:
    """Problems and warnings. `is_added` is by game of the edits; `sizes` is each event's played games in its file."""
    if not is_added.any():
        return [], []
    spans = spans_of(edits)
    days = joined([edit.games for edit in edits], GAME)["day"]
    first, last = (np.where(days > 0, days, spans[end])[is_added] for end in ("start", "end"))
    nearby = stored_games.events_between(state.connection, int(first.min()), int(last.max()))
    for edit in edits:
        nearby.pop(edit.event.number, None)
    everything = [*edits, *load_events(state, nearby).values()]
    games = state.merged(joined([edit.games for edit in everything], GAME))
    is_added = np.append(is_added, np.zeros(len(games) - len(is_added), bool))
    by_number = {edit.event.number: edit for edit in everything}

    repeats: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
    for new, old in _twins(games, spans_of(everything), is_added, by_number):
        repeats[int(games["event"][new])].append((new, int(games["event"][old]), old))
    problems: list[Problem] = []
    warnings: list[Problem] = []
    for number, found in repeats.items():
        edit, others = by_number[number], Counter(other for _, other, _ in found)
        where = ", ".join(
            f'"{by_number[each].event.title}" ({by_number[each].file or f"event {each}"})' for each in others
        )
        example, twin = describe(state, games[[found[0][0]]])[0], f"{found[0][1]}.{games['number'][found[0][2]]}"
        text = (
            f'"{edit.event.title}" repeats {len(found)} of its {plural(sizes[number], "game")}: the same players, '
            f"date and result as games of {where}, such as {example}, which is game {twin}"
        )
        is_coincidence = len(found) == 1 and by_number[found[0][1]].file == edit.file
        if 2 * len(found) >= sizes[number] and not accept and not is_coincidence:
            advice = "If it is that event renamed, `elobook event correct EVENT --name NAME` comes first"
            problems.append(Problem(f"{text}. {advice}. If they are other games, add --not-duplicate", edit.file))
        else:
            warnings.append(Problem(f"{text}. Both are kept: `elobook game exclude` takes one out", edit.file))
    return problems, warnings


def _twins(games: Array, spans: Array, is_added: Array, edits: dict[int, EventEdit]) -> list[tuple[int, int]]:
    """Positions of an added game and of an earlier one, in another event, that it may repeat."""
    low, high, result = in_number_order(games)
    keys = low.astype(np.int64) << 34 | high.astype(np.int64) << 4 | result
    live = is_played(games) & ~has(games, Mark.WITHDRAWN)
    ordered = np.sort(keys[live])
    repeated = ordered[1:][ordered[1:] == ordered[:-1]]
    if not len(repeated):
        return []
    at = np.flatnonzero(live & (repeated.take(np.searchsorted(repeated, keys), mode="clip") == keys))
    day, spans = games["day"][at], spans[at]
    # A short event's game is sought anywhere within the event, as the other file may give no more than a date in it.
    by_day = (day > 0) & (spans["casual"] | (spans["end"] - spans["start"] >= _SHORT_EVENT_DAYS))
    first, last = np.where(by_day, day, spans["start"]), np.where(by_day, day, spans["end"])
    order = np.lexsort((first, keys[at]))
    at, first, last = at[order], first[order], last[order]
    offset = np.cumsum(np.diff(keys[at], prepend=0) != 0) << 21
    starts = np.flatnonzero(np.append(True, (offset + first)[1:] > np.maximum.accumulate(offset + last)[:-1]))
    events = games["event"][at]
    is_mixed = np.minimum.reduceat(events, starts) != np.maximum.reduceat(events, starts)

    twins = []
    for start, end in zip(starts[is_mixed].tolist(), np.append(starts[1:], len(at))[is_mixed].tolist(), strict=True):
        group, added = meetings(games[at[start:end]]), is_added[at[start:end]].tolist()
        free = sorted(range(len(group)), key=lambda each: (added[each], group[each].event))
        for new in [each for each in free if added[each]]:
            for old in free[: min(free.index(new), _SCAN)] if new in free else ():
                ours, theirs = edits[group[new].event], edits[group[old].event]
                overlap = first[start + old] <= last[start + new] and first[start + new] <= last[start + old]
                other_day = conflict(group[new].day, group[old].day)
                other_speed = (
                    ours.file == theirs.file and games["speed"][at[start + new]] != games["speed"][at[start + old]]
                )
                if ours is not theirs and overlap and not other_day and not other_speed:
                    twins.append((int(at[start + new]), int(at[start + old])))
                    free = [each for each in free if each not in (new, old)]
                    break
    return twins
