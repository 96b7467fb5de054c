"""A player's games, each with its working, for the terminal."""

from collections.abc import Iterator, Sequence

from ledger.messages import Phrase
from ledger.views.figures import decimal, score_text
from ledger.views.players import HeadToHead
from ledger.views.records import GameLine
from ledger_cli.output.tables import Headings, right, speed_name, table

_EVENT_WIDTH = 28
_COLOURS = {"white": Phrase("W"), "black": Phrase("B")}


def games_lines(games: list[GameLine]) -> Iterator[object]:
    yield games_table(games, with_lists=True) or Phrase("No games.")


def versus_lines(meeting: HeadToHead) -> Iterator[object]:
    yield Phrase(
        "{player} against {opponent}: won {wins}, drew {draws}, lost {losses}",
        player=meeting.player.label,
        opponent=meeting.opponent.label,
        wins=meeting.wins,
        draws=meeting.draws,
        losses=meeting.losses,
    )
    yield games_table(meeting.games, with_lists=True) or Phrase("They have not met.")


def games_table(games: list[GameLine], with_lists: bool = False) -> str:
    headings: Headings = [
        Phrase("Game"),
        Phrase("List"),
        Phrase("Speed"),
        Phrase("Date"),
        Phrase("Event"),
        right(Phrase("Rd")),
        "",
        Phrase("Opponent"),
        right(Phrase("Own")),
        right(Phrase("Opp")),
        right(Phrase("Diff")),
        right(Phrase("Score")),
        right(Phrase("Expected")),
        right("K"),
        right(Phrase("Change")),
        Phrase("Note"),
    ]
    return table(headings, [_game_row(game, with_lists) for game in games], "  ")


def _game_row(game: GameLine, with_lists: bool) -> Sequence[object]:
    return (
        game.game,
        game.list if with_lists else None,
        speed_name(game.speed) if with_lists else None,
        game.date if game.has_own_date else Phrase("from {date}", date=game.date),
        str(game.event)[:_EVENT_WIDTH],
        game.round,
        _COLOURS.get(game.colour),
        (game.opponent.name or game.opponent.id) if game.opponent else Phrase("(bye)"),
        game.own_rating,
        game.opponent_rating,
        _difference(game),
        None if game.result == "*" else score_text(game.score),
        None if game.expected is None else decimal(game.expected),
        game.k,
        None if game.change is None else decimal(game.change, signed=True),
        _note(game),
    )


def _difference(game: GameLine) -> Phrase | str | None:
    if game.difference is None:
        return None
    if game.capped == game.difference:
        return f"{game.difference:+}"
    return Phrase("{difference:+} as {capped:+}", difference=game.difference, capped=game.capped)


def _note(game: GameLine) -> Phrase | None:
    if game.reason is None or game.verdict == "pooled":
        return game.reason
    return Phrase("not counted: {reason}", reason=game.reason)
