"""Log lines about corrections to games and events."""

from ledger.messages import Phrase
from ledger.records import CASUAL_GAMES, Speed

WORDING: dict[str, Phrase] = {
    # A game.
    "game": Phrase("{white} - {black} {result}"),
    "game-alone": Phrase("{player} {result}"),
    "game-in-round": Phrase("{game}, round {round}"),
    "game-on-day": Phrase("{game}, {day}"),
    "result-unplayed": Phrase("{score} unplayed"),
    "result-bye": Phrase("bye"),
    "result-half-bye": Phrase("half bye"),
    # A change to a game.
    "game-changed": Phrase("game {event}.{game}: {change}"),
    "game-becomes": Phrase("{before} becomes {after}"),
    "game-on-list": Phrase("{game}, on {list}"),
    "game-excluded": Phrase("{game} is excluded"),
    "game-counts-again": Phrase("{game} counts again"),
    "game-kept": Phrase("{game} is a game of its own"),
    # A change to an event.
    "event-changed": Phrase("{name} (event {event}): {change}"),
    "event-withdrawn": Phrase("withdrawn"),
    "event-counts-again": Phrase("counts again"),
    "event-name": Phrase("name: {name}"),
    "event-section": Phrase("section: {section}"),
    "event-place": Phrase("place: {place}"),
    "event-time-control": Phrase("time control: {time_control}"),
    "event-start": Phrase("start: {day}"),
    "event-end": Phrase("end: {day}"),
    "event-speed": Phrase("speed: {speed}"),
    "event-list": Phrase("list: {list}"),
    "event-season": Phrase("season: {answer}"),
    "event-waive-time": Phrase("waive time: {answer}"),
    "event-match-games": Phrase("match games: {games}"),
    "event-waive-match": Phrase("waive match: {answer}"),
    "events-merged": Phrase("{dropped} joins {kept}, where its games are numbered from {first}"),
    # Their values.
    "event-in-section": Phrase("{event}, {section}"),
    "casual-games": CASUAL_GAMES,
    "own-list": Phrase("its own list"),
    "named-list": Phrase("list {month}"),
    "speed-standard": Speed.STANDARD.phrase,
    "speed-rapid": Speed.RAPID.phrase,
    "speed-blitz": Speed.BLITZ.phrase,
    "yes": Phrase("yes"),
    "no": Phrase("no"),
}
