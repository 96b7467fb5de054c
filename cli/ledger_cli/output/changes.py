"""Publications, corrections and revisions, for the terminal."""

from collections.abc import Iterator
from itertools import groupby

from ledger.views.figures import plural
from ledger.views.records import ListSummary, Move, Moves, Outcome, Publication, RevisedList, Revision, Status
from ledger.writers.text_table import signed, table

DRY_RUN = "This was a dry run: nothing was stored."
_ROWS = 60


def shift(before: int | None, after: int | None, missing: str = "unrated") -> str:
    return f"{before or missing} -> {after or missing}" if before != after else str(after or missing)


def moves_table(moves: list[Move], count: int, with_games: bool = False) -> Iterator[str]:
    rows = [
        (
            move.id,
            move.name,
            move.speed,
            shift(move.before, move.after),
            signed(move.after - move.before) if move.before and move.after and move.before != move.after else None,
            shift(move.k_before, move.k_after, "-") if move.k_before != move.k_after and move.after else None,
            shift(move.games_before, move.games_after, "0")
            if with_games and move.games_before != move.games_after
            else None,
        )
        for move in moves
    ]
    if rows:
        yield table(["Id", "Name", "Speed", "Rating", ">Change", "K", "Games"], rows, "    ")
    if count > len(rows):
        yield f"    and {count - len(rows):,} more"


def summary_lines(summary: ListSummary) -> Iterator[str]:
    groups: dict[str, Moves] = {
        "New ratings": summary.new_ratings,
        "Dropped below the floor": summary.drop_outs,
        "K changes": summary.k_changes,
        "Newly inactive": summary.newly_inactive,
        "Biggest movers": Moves(min(summary.movers.count, 5), summary.movers.players[:5]),
    }
    for title, moves in groups.items():
        if moves.count:
            yield f"  {title}"
            yield from moves_table(moves.players, moves.count)


def publication_lines(publication: Publication) -> Iterator[str]:
    for each in publication.lists:
        verb = "Published" if publication.stored else "Would publish"
        counts = f"{plural(each.games, 'game')}, {plural(each.rated, 'rating')}"
        yield f"{verb} list {each.list}: {counts}, digest {each.digest}"
        yield from summary_lines(each)
    yield from publication.notes
    if not publication.stored:
        yield DRY_RUN


def _difference(moves: Moves, in_full: bool) -> tuple[str, list[str]]:
    shown = moves.players if in_full else [move for move in moves.players if not move.is_carried]
    carried = len(moves.players) - len(shown)
    words = f"differs for {plural(moves.count, 'rating')}" if moves.count else "no rating or K differs"
    if carried:
        words += ", as on the list before" if carried == moves.count else f", {carried:,} of them as on the list before"
    return words, list(moves_table(shown if in_full else shown[:_ROWS], moves.count - carried, with_games=True))


def revised_lines(revised: list[RevisedList], in_full: bool = False) -> Iterator[str]:
    """Lists that only carry a difference forward share a line."""
    for (words, rows), run in groupby(revised, lambda each: _difference(each.moves, in_full)):
        first, *rest = (each.list for each in run)
        yield f"Each list from {first} to {rest[-1]}: {words}" if rest else f"List {first}: {words}"
        yield from rows


def outcome_lines(outcome: Outcome) -> Iterator[str]:
    yield outcome.summary
    yield from after_lines(outcome)


def after_lines(outcome: Outcome) -> Iterator[str]:
    yield from revised_lines(outcome.revised)
    if outcome.revised and outcome.stored:
        original = f"`elobook list {outcome.revised[0].list} --original` shows a list as first published"
        yield f"Revised {plural(len(outcome.revised), 'list')}. {original}."
    yield from outcome.notes
    if outcome.status is Status.DRY_RUN:
        yield DRY_RUN + " To make the change you will need --reason." * outcome.needs_reason


def revision_lines(revisions: list[Revision], in_full: bool) -> Iterator[str]:
    for revision in revisions:
        yield f"Revision {revision.number}, {when(revision.at)}, by {revision.who}: {revision.action}"
        yield revision.detail
        yield f"Reason: {revision.reason}"
        yield from revised_lines(revision.lists, in_full)
        yield ""
    if not revisions:
        yield "No revisions: this stands as first published."


def when(at: str) -> str:
    return f"{at[:10]} {at[11:16]} UTC"
