"""A game or an event in a line of text."""

import numpy as np

from ledger.array_types import Games
from ledger.dates import Day, day_name
from ledger.messages import Phrase, Series
from ledger.names import both_names
from ledger.records import Speed
from ledger.results import Result
from ledger.services.log.wording import WORDING
from ledger.services.state import LedgerState
from ledger.store.log_text import LogText, Mention
from ledger.store.results.games import Event

# The other results are figures, which read the same in every language.
_RESULTS_IN_WORDS = {
    Result.WHITE_WITHOUT_MOVE: LogText("result-unplayed", score=Result.WHITE_WON.text),
    Result.DRAW_WITHOUT_MOVE: LogText("result-unplayed", score=Result.DRAW.text),
    Result.BLACK_WITHOUT_MOVE: LogText("result-unplayed", score=Result.BLACK_WON.text),
    Result.FULL_BYE: LogText("result-bye"),
    Result.HALF_BYE: LogText("result-half-bye"),
}


def describe(state: LedgerState, games: Games) -> list[Phrase]:
    """With today's names."""
    games = state.merged(games)
    players = state.named([*games["white"].tolist(), *games["black"].tolist()])
    names = {number: both_names(player.name, player.native_name) or player.id for number, player in players.items()}
    phrases = []
    for white, black, result, round_, day in games[["white", "black", "result", "round", "day"]].tolist():
        phrases.append(game_phrase(names[white], names.get(black, ""), result, round_, day))
    return phrases


def references(games: Games) -> list[str]:
    """EVENT.NUMBER, by which a correction names a game."""
    return [f"{event}.{number}" for event, number in games[["event", "number"]].tolist()]


def game_phrase(white: str, black: str, result: int, round: int, day: Day) -> Phrase:
    """`black` is empty for a bye. A round or day of 0 is unknown."""
    outcome = _result_phrase(Result(result))
    if black:
        game = WORDING["game"].filled(white=white, black=black, result=outcome)
    else:
        game = WORDING["game-alone"].filled(player=white, result=outcome)

    when: list[Phrase | str] = []
    if round:
        when.append(Phrase("round {number}", number=round))
    if day:
        when.append(day_name(day))
    if not when:
        return game
    return Phrase("{game} ({when})", game=game, when=Series(when))


def _result_phrase(result: Result) -> Phrase | str:
    if text := _RESULTS_IN_WORDS.get(result):
        return WORDING[text.code].filled(**text.values)
    return result.text


def game_text(game: np.void) -> LogText:
    """One game for a log line, which holds its players by number."""
    result = Result(int(game["result"]))
    outcome = _RESULTS_IN_WORDS.get(result, result.text)
    white = Mention(int(game["white"]))
    if game["black"]:
        text = LogText("game", white=white, black=Mention(int(game["black"])), result=outcome)
    else:
        text = LogText("game-alone", player=white, result=outcome)
    if game["round"]:
        text = LogText("game-in-round", game=text, round=int(game["round"]))
    if game["day"]:
        text = LogText("game-on-day", game=text, day=day_name(int(game["day"])))
    return text


def event_text(event: Event) -> LogText:
    """For a log line."""
    return LogText("event", name=title_text(event), event=event.number)


def title_text(event: Event) -> LogText | str:
    """For a log line."""
    name = event.name or LogText("casual-games")
    return LogText("event-in-section", event=name, section=event.section) if event.section else name


def speed_text(speed: Speed) -> LogText:
    """For a log line."""
    return LogText(f"speed-{speed.text}")


def with_commas(changes: list[LogText]) -> LogText | str:
    """Several changes as one value of a log line. A plain list would be worded with semicolons."""
    if not changes:
        return ""
    text = changes[0]
    for change in changes[1:]:
        text = LogText("changed-also", first=text, second=change)
    return text
