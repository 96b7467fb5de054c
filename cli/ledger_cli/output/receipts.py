"""Receipts, for the terminal."""

from collections.abc import Iterator, Sequence

from ledger.messages import Message, Phrase, Plural, Series, TakeAction
from ledger.views.figures import score_text, short_change
from ledger.views.receipts import FileRead, ImportedEvent, MemberReceipt, Receipt
from ledger.views.records import Named, Outcome
from ledger_cli.output.changes import after_lines
from ledger_cli.output.remedies import as_flags
from ledger_cli.output.tables import more_lines, right, speed_name, table
from ledger_cli.output.terminal import indented

MOST_SHOWN = 200  # Files, events or players; the JSON has them all.
_MOST_LISTS = 24


def receipt_lines(receipt: Receipt) -> Iterator[object]:
    for file in receipt.files[:MOST_SHOWN]:
        yield from _file_lines(file)
    yield from more_lines(len(receipt.files), MOST_SHOWN)
    yield Phrase("Rows: {counts}", counts=receipt.rows.phrase)
    yield ""
    for event in receipt.events[:MOST_SHOWN]:
        yield from _event_lines(event)
    yield from more_lines(len(receipt.events), MOST_SHOWN)
    yield from _section(Phrase("Games added"), [f"{added.game}  {added.text}" for added in receipt.added])
    yield from _new_players(receipt.players_added, receipt.new_players)
    yield from _not_rated(receipt)
    yield from _expected(receipt)
    yield from _section(Phrase("Please note"), receipt.warnings)
    yield from _outcome_lines(receipt.outcome)


def member_lines(receipt: MemberReceipt) -> Iterator[object]:
    for file in receipt.files[:_MOST_LISTS]:
        yield from _file_lines(file)
    yield from more_lines(len(receipt.files), _MOST_LISTS)
    yield from _new_players(receipt.players_added, receipt.new_players)
    yield from _section(Phrase("Updated"), receipt.updates)
    yield from more_lines(receipt.players_updated, len(receipt.updates))
    yield from _section(Phrase("Please note"), receipt.warnings)
    yield from _outcome_lines(receipt.outcome)


def _section(title: Phrase, lines: Sequence[Phrase | Message | str]) -> Iterator[str]:
    if lines:
        yield f"\n{title}"
        yield from map(indented, lines)


def _file_lines(file: FileRead) -> Iterator[object]:
    yield Phrase("Read {file}: {format}", file=file.file, format=Series(filter(None, (file.format, file.encoding))))
    yield from map(indented, file.assumptions)


def _event_lines(event: ImportedEvent) -> Iterator[object]:
    title = Phrase("{name} (event {event})", name=event.name, event=event.id)
    if event.is_new:
        title = Phrase("{name} (new event {event})", name=event.name, event=event.id)
    dates: Phrase | str = event.start
    if event.start != event.end:
        dates = Phrase("{start} to {end}", start=event.start, end=event.end)
    yield Series([title, speed_name(event.speed), dates])

    added: Phrase = Plural("{count:,} game added", "{count:,} games added", count=event.games)
    if len(event.lists) == 1:
        added = Phrase("{added}, for list {month}", added=added, month=event.lists[0])
    elif event.lists:
        added = Phrase("{added}, for lists {first} to {last}", added=added, first=event.lists[0], last=event.lists[-1])
    if event.already_stored:
        added = Phrase("{added}; {count:,} already stored", added=added, count=event.already_stored)
    yield indented(added)
    yield from (indented(Phrase("changed: {game}", game=game)) for game in event.changed)
    yield from (indented(Phrase("removed: {game}", game=game)) for game in event.removed)


def _new_players(count: int, players: list[Named]) -> Iterator[str]:
    if count:
        yield "\n" + str(Plural("{count:,} new player", "{count:,} new players", count=count))
        yield table([Phrase("Id"), Phrase("Name")], [(player.id, player.name) for player in players], "  ")
        yield from more_lines(count, len(players))


def _not_rated(receipt: Receipt) -> Iterator[str]:
    if receipt.not_rated:
        yield f"\n{Phrase('Not rated')}"
    for group in receipt.not_rated:
        yield indented(Plural("{count:,} game: {why}", "{count:,} games: {why}", count=group.games, why=group.reason))
        yield from (indented(example, "    ") for example in group.examples)
        if group.games > len(group.examples):
            yield "    ..."


def _expected(receipt: Receipt) -> Iterator[str]:
    if not receipt.expected:
        return
    yield "\n" + str(
        Phrase("Expected on list {month}, with all the games that wait for it", month=receipt.expected_list)
    )
    rows = []
    for player in receipt.expected:
        note = Phrase("towards a first rating") if player.change is None and not player.after else None
        figures = player.rating, player.games, score_text(player.score), short_change(player.change), player.after
        rows.append((player.id, player.name, speed_name(player.speed), *figures, note))
    left = [Phrase("Id"), Phrase("Name"), Phrase("Speed")]
    figures_shown = [Phrase("Before"), Phrase("Games"), Phrase("Score"), Phrase("These games"), Phrase("After")]
    yield table([*left, *map(right, figures_shown), ""], rows, "  ")
    yield from more_lines(receipt.expected_count, len(receipt.expected))


def _outcome_lines(outcome: Outcome) -> Iterator[object]:
    yield f"\n{outcome.summary}"
    yield from after_lines(outcome)
    if outcome.stored and outcome.id:
        remedy = TakeAction(Phrase("To take this import back"), "undo", outcome.id)
        yield remedy.worded(as_flags)
