"""The working of one list for one player, for the terminal."""

from collections.abc import Iterator

from ledger.messages import Phrase, Series
from ledger.records import Speed
from ledger.views.reasons import usual_origins
from ledger.views.records import Alteration, GameLine, Statement, Working
from ledger_cli.output.changes import shift, when
from ledger_cli.output.games import games_table
from ledger_cli.output.tables import speed_name
from ledger_cli.output.terminal import indented

_MOST_OTHER_LISTS = 12


def statement_lines(statement: Statement) -> Iterator[object]:
    yield Phrase("{name} ({id}), list {list}", name=statement.name, id=statement.id, list=statement.list)
    for working in sorted(statement.workings, key=lambda working: not working.games):
        yield ""
        yield from _working_lines(working)
    if statement.revisions or statement.notes:
        yield ""
    yield from map(_alteration_line, statement.revisions)
    yield from statement.notes
    if statement.other_lists:
        months = statement.other_lists[-_MOST_OTHER_LISTS:]
        if len(months) < len(statement.other_lists):
            months.insert(0, "...")
        yield ""
        yield Phrase("Other lists with games: {lists}", lists=Series(months))


def _working_lines(working: Working) -> Iterator[object]:
    yield f"{Speed.named(working.speed).title}: {shift(working.before, working.after)}"
    if working.pool:
        yield indented(Phrase("From earlier lists:"))
        yield games_table(working.pool, with_lists=True)
        yield indented(Phrase("On this list:"))
    if working.games:
        yield games_table(working.games)
    used = [game for game in working.pool + working.games if game.is_rated]
    yield from map(indented, _basis_lines(used))
    yield from map(indented, _exception_lines(used))
    if working.total is not None:
        yield indented(Phrase("Each game's change is K × (score - expected)."))
    yield from map(indented, working.steps)


def _basis_lines(games: list[GameLine]) -> Iterator[Phrase]:
    """A line for each list that ratings were taken from."""
    games_by_basis: dict[str, list[GameLine]] = {}
    for game in games:
        games_by_basis.setdefault(game.basis, []).append(game)
    for basis, its_games in games_by_basis.items():
        from_the_list = Phrase("list {list}", list=basis)
        if not any(from_the_list in (game.own_source, game.opponent_source) for game in its_games):
            continue
        values = {"list": basis, "events": Series(dict.fromkeys(game.event for game in its_games))}
        if any(game.k for game in its_games):
            yield Phrase("Ratings and K from list {list}, in force when the games began: {events}.", **values)
        else:
            yield Phrase("Ratings from list {list}, in force when the games began: {events}.", **values)


def _exception_lines(games: list[GameLine]) -> list[Phrase]:
    """A line for each rating that came from anywhere else; the player's own first."""
    own = []
    opponents = []
    for game in games:
        needs_no_line = usual_origins(game.basis)
        if game.own_source not in needs_no_line:
            own.append(Phrase("Own rating {rating}: {origin}.", rating=game.own_rating, origin=game.own_source))
        if game.opponent and game.opponent_source not in needs_no_line:
            values = {"name": game.opponent.name, "rating": game.opponent_rating, "origin": game.opponent_source}
            opponents.append(Phrase("{name} {rating}: {origin}.", **values))
    return list(dict.fromkeys(own + opponents))


def _alteration_line(alteration: Alteration) -> Phrase:
    move = alteration.move
    changes: list[object] = [Phrase("rating {shift}", shift=shift(move.before, move.after))]
    if move.k_before != move.k_after:
        changes.append(f"K {shift(move.k_before, move.k_after, '-')}")
    if move.games_before != move.games_after:
        changes.append(Phrase("games {shift}", shift=shift(move.games_before, move.games_after, "0")))
    if move.peak_after:
        changes.append(Phrase("peak {rating}", rating=shift(move.peak_before, move.peak_after)))
    return Phrase(
        "Revision {number}, {when}: {speed} {changes}. Reason: {reason}",
        number=alteration.revision,
        when=when(alteration.at),
        speed=speed_name(move.speed),
        changes=Series(changes),
        reason=alteration.reason,
    )
