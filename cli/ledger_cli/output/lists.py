"""The ledger's status, and a trial of other rules, for the terminal."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ledger.messages import SEMICOLON, Note, Phrase, Plural, Series, TakeAction
from ledger.views.records import Moves
from ledger_cli.output.changes import MOST_MOVES, differs_for, moves_table
from ledger_cli.output.tables import right, speed_name, table
from ledger_cli.output.terminal import indented

if TYPE_CHECKING:
    from ledger.services.admin.rules import Trial
    from ledger.services.admin.status import LedgerStatus


def count_of_players(count: int) -> Phrase:
    return Plural("{count:,} player", "{count:,} players", count=count)


def status_lines(status: "LedgerStatus") -> Iterator[object]:
    yield f"{status.name or Phrase('Ledger')}: {count_of_players(status.players)}"
    if past := status.past_lists:
        yield Plural(
            "Past list: {first}",
            "Past lists: {count:,}, from {first} to {last}",
            count=len(past),
            first=past[0],
            last=past[-1],
        )
    yield _last_list_line(status)
    if status.next_list:
        yield Phrase(
            "Next list: {list}, for games up to {closes}, due on {due}",
            list=status.next_list,
            closes=status.closes,
            due=status.due,
        )
        rows = [(waiting.list, f"{waiting.games:,}", f"{waiting.events:,}") for waiting in status.waiting]
        waiting_table = table([Phrase("Waiting for"), right(Phrase("Games")), right(Phrase("Events"))], rows)
        if waiting_table or not status.waiting_reports:
            yield indented(waiting_table or Phrase("No games are waiting."))
    if status.attention:
        yield ""
        yield Phrase("Needs attention")
        yield from map(indented, status.attention)


def _last_list_line(status: "LedgerStatus") -> Phrase:
    if not status.last_list:
        return Phrase("No list is published.")
    counts = [
        Phrase("{count:,} {speed}", count=count, speed=speed_name(speed))
        for speed, count in status.rated.items()
        if count
    ]
    return Phrase(
        "Last list: {list}, digest {digest}; ratings: {counts}",
        list=status.last_list,
        digest=status.digest,
        counts=Series(counts) if counts else Phrase("none"),
    )


def trial_lines(trial: "Trial", rules_file: str) -> Iterator[object]:
    differences = Series(trial.differences, SEMICOLON) if trial.differences else Phrase("none")
    yield Phrase("Settings that differ: {settings}", settings=differences)
    heading = Phrase(
        "List {list} if the rules are set from the coming list: {differs}",
        list=trial.list,
        differs=differs_for(trial.at_once.count),
    )
    yield from _trial_case(heading, trial.at_once)
    if trial.in_full != trial.at_once:
        heading = Phrase(
            "List {list} if they had already governed the waiting games, "
            "as they will for games begun from then on: {differs}",
            list=trial.list,
            differs=differs_for(trial.in_full.count),
        )
        yield from _trial_case(heading, trial.in_full)
    yield ""
    set_rules = TakeAction(Phrase("Make the change"), "rules set", rules_file)
    yield Note("only-a-trial", Phrase("Nothing was stored."), remedies=[set_rules])


def _trial_case(heading: Phrase, moves: Moves) -> Iterator[object]:
    yield ""
    yield heading
    yield from moves_table(moves.players[:MOST_MOVES], moves.count, with_games=True)
