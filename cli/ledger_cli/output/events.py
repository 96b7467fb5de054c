"""Events and their rating reports, for the terminal."""

from collections.abc import Iterator, Sequence

from ledger.messages import Phrase, Series
from ledger.views.crosstable import Pairing, pairings, round_cells
from ledger.views.figures import score_text, short_change
from ledger.views.records import EventLine, EventResults
from ledger_cli.output.tables import Headings, right, speed_name, table


def event_list_lines(events: list[EventLine]) -> Iterator[object]:
    headings: Headings = [
        right(Phrase("Id")),
        Phrase("Event"),
        Phrase("Speed"),
        Phrase("Start"),
        Phrase("End"),
        right(Phrase("Games")),
        "",
    ]
    yield table(headings, map(_event_row, events)) or Phrase("No events.")


def _event_row(event: EventLine) -> Sequence[object]:
    state = Phrase("withdrawn") if event.withdrawn else None
    return event.id, event.name, speed_name(event.speed), event.start, event.end, event.games, state


def report_lines(event: EventResults) -> Iterator[object]:
    if event.withdrawn:
        yield Phrase("{name} (event {number}), withdrawn", name=event.name, number=event.id)
    else:
        yield Phrase("{name} (event {number})", name=event.name, number=event.id)
    yield _particulars(event)
    yield ""
    yield _crosstable(event)
    yield ""
    yield _pairings_table(event)


def _particulars(event: EventResults) -> Phrase:
    if event.official:
        lists = Phrase("list {list}", list=Series(event.lists))
    else:
        lists = Phrase("list {list} (not all published: unofficial)", list=Series(event.lists))
    dates = Phrase("{start} to {end}", start=event.start, end=event.end)
    return Series(filter(None, [event.place, dates, speed_name(event.speed), event.time_control, lists]))


def _crosstable(event: EventResults) -> str:
    rounds, cells = round_cells(event)
    headings: Headings = [right("#"), Phrase("Id"), Phrase("Name"), right(Phrase("Rating"))]
    headings += map(right, rounds)
    headings += [right(Phrase("Points")), right(Phrase("Perf")), right(Phrase("Change"))]
    rows = []
    for row, results in zip(event.players, cells, strict=True):
        totals = [score_text(row.points), row.performance, short_change(row.change)]
        rows.append([row.rank, row.player.id, row.player.name, row.rating, *results, *totals])
    return table(headings, rows)


def _pairings_table(event: EventResults) -> str:
    headings: Headings = [
        Phrase("Game"),
        right(Phrase("Rd")),
        Phrase("Date"),
        Phrase("White"),
        Phrase("Black"),
        Phrase("Result"),
        Phrase("Not rated"),
    ]
    return table(headings, map(_pairing_row, pairings(event)))


def _pairing_row(pairing: Pairing) -> Sequence[object]:
    game = pairing.line
    date = game.date if game.has_own_date else None
    white = pairing.first.name or pairing.first.id
    black = (game.opponent.name or game.opponent.id) if game.opponent else None
    return game.game, game.round, date, white, black, game.result, pairing.not_rated
