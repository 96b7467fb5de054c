"""Log lines about imported results."""

from ledger.messages import Phrase, Plural

WORDING: dict[str, Phrase] = {
    "imported": Phrase("{games}, {players}: {events}"),
    "games-added": Plural("{count:,} game added", "{count:,} games added"),
    "players-new": Plural("{count:,} new player", "{count:,} new players"),
    "event": Phrase("{name} (event {event})"),
    "more-events": Phrase("and {count:,} more"),
    "import-changed": Phrase("{line}. Changed: {games}"),
    "import-removed": Phrase("{line}. Removed: {games}"),
    "game-at-speed": Phrase("{game}, {speed}"),
    "game-moved": Phrase("{game}, as game {event}.{number}"),
    "import-undone": Plural(
        "Import {number} undone: {count:,} game taken out", "Import {number} undone: {count:,} games taken out"
    ),
    "member-import-undone": Phrase("Import {number} undone: it was a list of players"),
    "undo-of-events": Phrase("{line}. It was the import of {events}"),
    "undo-restored": Phrase("{line}. As they were before it: {games}"),
}
