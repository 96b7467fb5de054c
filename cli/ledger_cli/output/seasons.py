"""A player's season, for the terminal."""

from collections.abc import Iterator

from ledger.messages import Phrase
from ledger.records import Speed
from ledger.views.figures import score_text
from ledger.views.records import Named
from ledger.views.report import Season, SpeedSeason
from ledger.writers.text_table import signed
from ledger_cli.output.changes import UNRATED
from ledger_cli.output.tables import right, table
from ledger_cli.output.terminal import indented

_COLOURS = {"white": Phrase("White"), "black": Phrase("Black")}


def season_lines(season: Season) -> Iterator[object]:
    player = Named(season.id, season.name).label
    title = Phrase("{player}: lists {first} to {last}", player=player, first=season.first, last=season.last)
    yield title if season.official else Phrase("{title} (unofficial)", title=title)
    if not season.speeds:
        yield Phrase("No rated games on these lists.")
    for speed in season.speeds:
        yield ""
        yield _rating_line(speed)
        yield indented(
            Phrase(
                "Score {points} out of {games}, performance {performance}",
                points=score_text(speed.points),
                games=speed.games,
                performance=speed.performance,
            )
        )
        yield from _tables(speed)


def _rating_line(season: SpeedSeason) -> object:
    line = f"{Speed.named(season.speed).title}: {season.before or UNRATED} → {season.after or UNRATED}"
    if season.adjusted:
        change = signed(season.change or 0)
        return Phrase(
            "{line} ({change} by play, {adjusted} adjusted)", line=line, change=change, adjusted=signed(season.adjusted)
        )
    return line if season.change is None else f"{line} ({signed(season.change)})"


def _tables(season: SpeedSeason) -> Iterator[object]:
    results: list[tuple[object, ...]] = [(Phrase("All"), season.wins, season.draws, season.losses)]
    for side in season.colours:
        results.append((_COLOURS[side.colour], side.wins, side.draws, side.losses))
    yield table(["", *map(right, (Phrase("Won"), Phrase("Drawn"), Phrase("Lost")))], results, "  ")
    wins = [
        (game.opponent and game.opponent.label, game.opponent_rating, game.date, game.event)
        for game in season.best_wins
    ]
    if wins:
        yield table([Phrase("Best wins"), right(Phrase("Rating")), Phrase("Date"), Phrase("Event")], wins, "  ")
