"""Receipts, for the terminal."""

from collections.abc import Iterator, Sequence

from ledger.views.figures import plural, score_text, short_change
from ledger.views.receipts import FileRead, MemberReceipt, Receipt
from ledger.views.records import Named
from ledger.writers.text_table import table
from ledger_cli.output.changes import after_lines
from ledger_cli.output.terminal import indented

_MOST = 200  # Files or events; --json has them all.


def _more(count: int, shown: Sequence[object]) -> Iterator[str]:
    if count > len(shown):
        yield f"  and {count - len(shown):,} more"


def _file_lines(file: FileRead) -> Iterator[str]:
    yield f"Read {file.file}: {', '.join(filter(None, (str(file.format), file.encoding)))}"
    yield from map(indented, file.assumptions)


def _new_players(count: int, players: list[Named]) -> Iterator[str]:
    if count:
        yield f"\n{plural(count, 'new player')}"
        yield table(["Id", "Name"], [player[:2] for player in players], "  ")
        yield from _more(count, players)


def _warnings(warnings: list[str]) -> Iterator[str]:
    if warnings:
        yield "\nPlease note"
        yield from map(indented, warnings)


def receipt_lines(receipt: Receipt) -> Iterator[str]:
    for file in receipt.files[:_MOST]:
        yield from _file_lines(file)
    yield from _more(len(receipt.files), receipt.files[:_MOST])
    yield ""
    for event in receipt.events[:_MOST]:
        dates = event.start if event.start == event.end else f"{event.start} to {event.end}"
        yield f"{event.name} ({'new ' * event.is_new}event {event.id}), {event.speed}, {dates}"
        lists = (
            f"lists {event.lists[0]} to {event.lists[-1]}" if len(event.lists) > 1 else f"list {''.join(event.lists)}"
        )
        stored = f"; {event.already_stored:,} already stored" * bool(event.already_stored)
        yield f"  {plural(event.games, 'game')} added{f', for {lists}' * bool(event.lists)}{stored}"
        yield from (f"  changed: {text}" for text in event.changed)
        yield from (f"  removed: {text}" for text in event.removed)
    yield from _more(len(receipt.events), receipt.events[:_MOST])
    yield from _new_players(receipt.players_added, receipt.new_players)
    if receipt.not_rated:
        yield "\nNot rated"
    for each in receipt.not_rated:
        yield f"  {plural(each.games, 'game')}: {each.reason}"
        yield from (f"    {example}" for example in [*each.examples, *["..."] * (each.games > len(each.examples))])
    if receipt.expected:
        yield "\nExpected changes from these games, before a list rounds them"
        rows = [
            (each.id, each.name, each.speed, each.rating, each.games, score_text(each.score),
             short_change(each.change),
             "towards a first rating" if each.change is None else None)
            for each in receipt.expected
        ]  # fmt: skip
        yield table(["Id", "Name", "Speed", ">Rating", ">Games", ">Score", ">Change", ""], rows, "  ")
        yield from _more(receipt.expected_count, receipt.expected)
    yield from _warnings(receipt.warnings)
    yield f"\n{receipt.outcome.summary}"
    yield from after_lines(receipt.outcome)


def member_lines(receipt: MemberReceipt) -> Iterator[str]:
    yield from _file_lines(receipt.file)
    yield from _new_players(receipt.players_added, receipt.new_players)
    if receipt.updates:
        yield "\nUpdated"
        yield from (f"  {update}" for update in receipt.updates)
        yield from _more(receipt.players_updated, receipt.updates)
    yield from _warnings(receipt.warnings)
    yield f"\n{receipt.outcome.summary}"
    yield from after_lines(receipt.outcome)
