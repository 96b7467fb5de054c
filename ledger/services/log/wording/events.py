"""Log lines about corrections to games and events."""

from ledger.messages import Phrase

WORDING: dict[str, Phrase] = {
    # A game.
    "game": Phrase("{white} - {black} {result}"),
    "game-alone": Phrase("{player} {result}"),
    "game-in-round": Phrase("{game}, round {round}"),
    "game-on-day": Phrase("{game}, {day}"),
    "result-unplayed": Phrase("{score} unplayed"),
    "result-bye": Phrase("bye"),
    "result-half-bye": Phrase("half bye"),
}
