"""Publications, corrections and revisions, for the terminal."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ledger.messages import Blank, Note, Phrase, Plural, SetOption, TakeAction
from ledger.views.publication import ListSummary, Publication
from ledger.views.records import Move, Moves, Outcome, RevisedList, Revision, Status
from ledger.writers.text_table import signed
from ledger_cli.output.actions import action_name
from ledger_cli.output.tables import Headings, more_lines, right, speed_name, table
from ledger_cli.output.terminal import indented

DRY_RUN = Phrase("This was a dry run: nothing was stored.")
UNRATED = Phrase("unrated")
MOST_MOVES = 60
_MOST_MOVERS = 5


def shift(before: int | None, after: int | None, missing: Phrase | str = UNRATED) -> str:
    """Such as "1800 -> 1812", or one figure if it stayed the same."""
    if before == after:
        return str(after or missing)
    return f"{before or missing} -> {after or missing}"


def when(at: str) -> str:
    return f"{at[:10]} {at[11:16]} UTC"


def count_of_games(count: int) -> Phrase:
    return Plural("{count:,} game", "{count:,} games", count=count)


def _move_row(move: Move, with_games: bool) -> Sequence[object]:
    change = None
    if move.before and move.after and move.before != move.after:
        change = signed(move.after - move.before)
    k = None
    if move.after and move.k_before != move.k_after:
        k = shift(move.k_before, move.k_after, "-")
    games = None
    if with_games and move.games_before != move.games_after:
        games = shift(move.games_before, move.games_after, "0")
    peak = shift(move.peak_before, move.peak_after) if move.peak_after else None
    return move.id, move.name, speed_name(move.speed), shift(move.before, move.after), change, k, games, peak


def moves_table(moves: list[Move], count: int, with_games: bool = False) -> Iterator[str]:
    """`count` includes the moves that are not shown."""
    if moves:
        headings: Headings = [
            Phrase("Id"),
            Phrase("Name"),
            Phrase("Speed"),
            Phrase("Rating"),
            right(Phrase("Change")),
            "K",
            Phrase("Games"),
            Phrase("Peak"),
        ]
        yield table(headings, [_move_row(move, with_games) for move in moves], "    ")
    yield from more_lines(count, len(moves), "    ")


def summary_lines(summary: ListSummary) -> Iterator[str]:
    movers = Moves(min(summary.movers.count, _MOST_MOVERS), summary.movers.players[:_MOST_MOVERS])
    groups = [
        (Phrase("New ratings"), summary.new_ratings),
        (Phrase("Dropped below the floor"), summary.drop_outs),
        (Phrase("K changes"), summary.k_changes),
        (Phrase("Newly inactive"), summary.newly_inactive),
        (Phrase("Biggest movers"), movers),
    ]
    for title, moves in groups:
        if moves.count:
            yield indented(title)
            yield from moves_table(moves.players, moves.count)


def publication_lines(publication: Publication) -> Iterator[object]:
    for summary in publication.lists:
        yield _publication_heading(summary, publication.stored)
        yield from summary_lines(summary)
    yield from publication.notes
    if not publication.stored:
        yield DRY_RUN


def _publication_heading(summary: ListSummary, is_stored: bool) -> Phrase:
    values = {
        "list": summary.list,
        "games": count_of_games(summary.games),
        "ratings": Plural("{count:,} rating", "{count:,} ratings", count=summary.rated),
        "digest": summary.digest,
    }
    if is_stored:
        return Phrase("Published list {list}: {games}, {ratings}, digest {digest}", **values)
    return Phrase("Would publish list {list}: {games}, {ratings}, digest {digest}", **values)


def differs_for(count: int) -> Phrase:
    return Plural("differs for {count:,} rating", "differs for {count:,} ratings", count=count)


def _difference(count: int, carried: int) -> Phrase:
    if not count:
        return Phrase("no rating or K differs")
    if not carried:
        return differs_for(count)
    if carried == count:
        return Phrase("{differs}, as on the list before", differs=differs_for(count))
    return Phrase("{differs}, {carried:,} of them as on the list before", differs=differs_for(count), carried=carried)


def _difference_and_table(moves: Moves, in_full: bool) -> tuple[Phrase, list[str]]:
    shown = moves.players
    carried = 0
    if not in_full:
        fresh = [move for move in moves.players if not move.is_carried]
        carried = len(moves.players) - len(fresh)
        shown = fresh[:MOST_MOVES]
    rows = moves_table(shown, moves.count - carried, with_games=True)
    return _difference(moves.count, carried), list(rows)


def revised_lines(revised: list[RevisedList], in_full: bool = False) -> Iterator[object]:
    """Lists that only carry a difference forward share a line."""
    runs = groupby(revised, lambda revised_list: _difference_and_table(revised_list.moves, in_full))
    for (difference, rows), run in runs:
        months = [revised_list.list for revised_list in run]
        if len(months) == 1:
            yield Phrase("List {list}: {difference}", list=months[0], difference=difference)
        else:
            yield Phrase(
                "Each list from {first} to {last}: {difference}",
                first=months[0],
                last=months[-1],
                difference=difference,
            )
        yield from rows


def outcome_lines(outcome: Outcome) -> Iterator[object]:
    yield outcome.summary
    yield from after_lines(outcome)


def after_lines(outcome: Outcome) -> Iterator[object]:
    """What follows an outcome's summary: the lists that it revised, its notes, and whether it was a dry run."""
    yield from revised_lines(outcome.revised)
    if outcome.revised and outcome.stored:
        revised = Plural("Revised {count:,} list.", "Revised {count:,} lists.", count=len(outcome.revised))
        original = TakeAction(Phrase("See it as first published"), "list", outcome.revised[0].list, original=True)
        yield Note("lists-revised", revised, remedies=[original])
    yield from outcome.notes
    if outcome.status is Status.DRY_RUN and outcome.needs_reason:
        give_reason = SetOption(Phrase("To make the change, give a reason"), reason=Blank('"why"'))
        yield Note("dry-run", DRY_RUN, remedies=[give_reason])
    elif outcome.status is Status.DRY_RUN:
        yield DRY_RUN


def revision_lines(revisions: list[Revision], in_full: bool) -> Iterator[object]:
    for revision in revisions:
        yield Phrase(
            "Revision {number}, {when}, by {who}: {action}",
            number=revision.number,
            when=when(revision.at),
            who=revision.who,
            action=action_name(revision.action),
        )
        yield revision.detail
        yield Phrase("Reason: {reason}", reason=revision.reason)
        yield from revised_lines(revision.lists, in_full)
        yield ""
    if not revisions:
        yield Phrase("No revisions: this stands as first published.")
