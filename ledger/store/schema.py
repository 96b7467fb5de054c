"""The tables. Alembic creates them; a test holds the two to the same shape.

Months are year * 12 + month - 1 and days are `date.toordinal()`. The large tables are keyed by list first, so that a
month's rows are written together. They have no foreign keys, which would triple an import: `verify` checks instead.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    text,
)

VERSION = "0003"

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def _columns(kind: Any, names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names.split()]


def _key(kind: Any, name: str, refers_to: str = "") -> Column[Any]:
    references = [ForeignKey(refers_to, ondelete="RESTRICT")] if refers_to else []
    return Column(name, kind, *references, primary_key=True, autoincrement=False)


def _partial(column: str, condition: str) -> Index:
    """PostgreSQL has the same condition, but naming it here would load its dialect for every command."""
    return Index(None, column, sqlite_where=text(condition))


def _entry() -> list[Column[Any]]:
    return [
        *_columns(Integer, "games career"),
        *_columns(SmallInteger, "rating k peak reached last_counted last_rated debut"),
    ]


def _given() -> list[Column[Any]]:
    return [*_columns(Integer, "career last_played"), *_columns(SmallInteger, "rating k peak")]


settings = Table("settings", metadata, _key(Text, "name"), *_columns(Text, "value"))

rules = Table("rules", metadata, _key(SmallInteger, "since"), *_columns(Text, "settings"))

players = Table(
    "players",
    metadata,
    _key(Integer, "number"),
    *_columns(Text, "id name native_name"),
    *_columns(BigInteger, "fide_id"),  # 0 if none, as for every number that may be unknown.
    *_columns(SmallInteger, "birth_year"),
    *_columns(Text, "sex federation club title"),
    *_columns(Boolean, "unlisted"),
    *_columns(SmallInteger, "erased_from"),  # The first list that leaves an erased player out.
    *_columns(Integer, "merged_into"),
    *_columns(Text, "lent"),  # The details that a merge copied to the kept player.
    *_columns(Text, "member_until"),  # YYYY-MM-DD; empty if the membership has no end.
    Index(None, "id", unique=True),
    Index(None, "birth_year"),
    Index(None, "fide_id"),
    _partial("merged_into", "merged_into > 0"),
    _partial("erased_from", "erased_from > 0"),
    _partial("unlisted", "unlisted"),
)

# The club, federation, title or membership that a player had up to and including a list.
former_details = Table(
    "former_details",
    metadata,
    _key(Integer, "player", "players.number"),
    _key(Text, "detail"),  # A column of `players`.
    _key(SmallInteger, "last_list"),
    *_columns(Text, "value"),
    sqlite_with_rowid=False,
)

# Each folded name and alias, once with each of its words in front, so that any word can be searched by prefix.
name_keys = Table(
    "name_keys",
    metadata,
    _key(Text().with_variant(Text(collation="C"), "postgresql"), "key"),
    _key(Integer, "player"),
    sqlite_with_rowid=False,
)

# Salted hashes of answered questions and of erased identities.
recognitions = Table(
    "recognitions",
    metadata,
    _key(Text, "hash"),
    _key(Integer, "player", "players.number"),
    sqlite_with_rowid=False,
)

openings = Table(
    "openings",
    metadata,
    _key(Integer, "player"),
    _key(SmallInteger, "speed"),
    *_given(),
    *_columns(SmallInteger, "inactive games age_unknown"),
    sqlite_with_rowid=False,
)

# The lists before the opening one, at each speed that they have.
past_lists = Table(
    "past_lists",
    metadata,
    _key(SmallInteger, "month"),
    _key(SmallInteger, "speed"),
    *_columns(BigInteger, "seal"),  # A checksum of its ratings.
)

# They have all that an opening rating has, as an undo can make a past list the opening one again.
past_ratings = Table(
    "past_ratings",
    metadata,
    _key(SmallInteger, "since"),  # The list.
    _key(Integer, "player"),
    _key(SmallInteger, "speed"),
    *_given(),
    *_columns(SmallInteger, "inactive games age_unknown"),
    sqlite_with_rowid=False,
)

# The players whose name and details come from a past list, so that a later past list may replace them.
past_players = Table("past_players", metadata, _key(Integer, "player"), *_columns(SmallInteger, "list"))

starts = Table(
    "starts",
    metadata,
    _key(Integer, "player"),
    _key(SmallInteger, "speed"),
    _key(SmallInteger, "since"),
    *_given(),
    *_columns(SmallInteger, "guest age_unknown"),
    sqlite_with_rowid=False,
)

# A rating that the officer set on one list.
adjustments = Table(
    "adjustments",
    metadata,
    _key(SmallInteger, "list"),
    _key(Integer, "player", "players.number"),
    _key(SmallInteger, "speed"),
    *_columns(SmallInteger, "rating"),
    *_columns(Integer, "line"),  # Of the log, which holds the reason.
)

events = Table(
    "events",
    metadata,
    _key(Integer, "number"),
    *_columns(Text, "name"),  # Empty for a sheet of casual games.
    *_columns(BigInteger, "name_hash"),
    *_columns(Integer, "first_day last_day"),
    *_columns(SmallInteger, "speed"),  # Of most of its games.
    *_columns(Text, "time_control place"),
    *_columns(Boolean, "season waive_time"),
    *_columns(SmallInteger, "match_games"),
    *_columns(Boolean, "waive_match"),
    *_columns(Boolean, "withdrawn"),
    *_columns(Boolean, "in_parts"),  # Under format 0001, its games came in several files.
    *_columns(Integer, "games"),  # Played.
    *_columns(BigInteger, "seal"),  # A checksum of its games.
    *_columns(Integer, "last_number"),  # Of its games, removed ones included: no number is given twice.
    *_columns(Boolean, "removed"),  # It has no games left, and is shown nowhere.
    *_columns(Text, "section"),  # As its report or the officer names it.
    *_columns(Text, "file_section"),  # As its file's name suggests. It is shown only to tell namesakes apart.
    Index(None, "name_hash"),
    Index(None, "last_day"),
)

# A guest's rating for an event's games from one on. The columns are explained in rules.given.
guest_ratings = Table(
    "guest_ratings",
    metadata,
    _key(Integer, "event", "events.number"),
    _key(Integer, "player", "players.number"),
    _key(Integer, "first_game"),
    *_columns(SmallInteger, "rating reported"),
    Index(None, "player"),
    sqlite_with_rowid=False,
)

# What a renamed event was called, as files may go on calling it.
former_names = Table(
    "former_names",
    metadata,
    _key(BigInteger, "name_hash"),
    _key(Integer, "event", "events.number"),
    sqlite_with_rowid=False,
)

# Events that were joined to another one.
merged_events = Table(
    "merged_events",
    metadata,
    _key(Integer, "event", "events.number"),
    Column("kept", Integer, ForeignKey("events.number", ondelete="RESTRICT"), nullable=False),
    *_columns(Integer, "line"),  # Of the log.
)

# Games of format 0001 that look like another one stored twice, until the officer decides.
doubles = Table(
    "doubles",
    metadata,
    _key(Integer, "event", "events.number"),
    _key(Integer, "game"),
    *_columns(Integer, "first_event first_game"),
)

# A sheet, a report or a typed batch: the fingerprints of its rows as last read, and the game that each became.
sources = Table(
    "sources",
    metadata,
    _key(Integer, "number"),
    *_columns(Text, "kind"),
    *_columns(Integer, "first_day last_day"),
    *_columns(LargeBinary, "data"),
    Index(None, "last_day"),
)

games = Table(
    "games",
    metadata,
    _key(SmallInteger, "list"),
    _key(Integer, "event"),
    _key(Integer, "number"),
    *_columns(Integer, "white black day start seconds"),
    *_columns(SmallInteger, "round first_moves marks result speed"),
    sqlite_with_rowid=False,
)

# The way from a player to their games.
appearances = Table(
    "appearances",
    metadata,
    _key(SmallInteger, "list"),
    _key(Integer, "player"),
    _key(Integer, "event"),
    sqlite_with_rowid=False,
)

# Why the officer excluded a game or, with game 0, withdrew an event.
exclusions = Table(
    "exclusions",
    metadata,
    _key(Integer, "event", "events.number"),
    _key(Integer, "game"),
    *_columns(Text, "reason"),
)

log = Table(
    "log",
    metadata,
    _key(Integer, "number"),
    *_columns(Text, "at who action detail reason"),
    *_columns(Integer, "player"),  # Whose personal data the detail holds.
    *_columns(Text, "code"),
)

# What it takes to undo each import that still stands. An import is numbered by its line in the log.
imports = Table("imports", metadata, _key(Integer, "number", "log.number"), *_columns(LargeBinary, "data"))

# What an import changed about a player. They are rows of their own so that an erasure can delete them.
traces = Table(
    "traces",
    metadata,
    _key(Integer, "import_number", "log.number"),
    _key(Integer, "position"),
    *_columns(Integer, "player"),
    *_columns(Text, "kind value"),
)

# Answers that hold whenever their question comes again.
answers = Table(
    "answers",
    metadata,
    _key(Text, "question"),
    *_columns(Text, "choice"),
    *_columns(Integer, "import_number"),
)

lists = Table(
    "lists",
    metadata,
    _key(SmallInteger, "month"),
    *_columns(Integer, "published"),  # Its line in the log.
    *_columns(Text, "digest original_digest"),
    *_columns(SmallInteger, "original_inactive_lists original_provisional_games"),
)

entries = Table(
    "entries",
    metadata,
    _key(SmallInteger, "list"),
    _key(Integer, "player"),
    _key(SmallInteger, "speed"),
    *_entry(),
    sqlite_with_rowid=False,
)

# The lists that each correction altered. A revision is numbered by its line in the log.
revisions = Table(
    "revisions",
    metadata,
    _key(Integer, "revision", "log.number"),
    _key(SmallInteger, "list", "lists.month"),
    *_columns(BigInteger, "seal"),  # A checksum of what it superseded.
    *_columns(Boolean, "unseen"),  # It altered nothing that the list shows.
)

# Entries as they stood before a revision; with games -1, there was none.
superseded = Table(
    "superseded",
    metadata,
    _key(SmallInteger, "list"),
    _key(Integer, "player"),
    _key(SmallInteger, "speed"),
    _key(Integer, "revision"),
    *_entry(),
    sqlite_with_rowid=False,
)

# `token` stands for the user in their cookies, so a new one ends their logins.
users = Table("users", metadata, _key(Text, "name"), *_columns(Text, "role password_hash token"))

# Reports that arbiters send through the web. Their files are kept only until the officer decides.
submissions = Table(
    "submissions",
    metadata,
    _key(Integer, "number"),
    *_columns(Text, "sender sent state title note options response"),
    *_columns(Integer, "corrects"),
    *_columns(Text, "kind"),  # "files", "pasted" or "night".
    *_columns(Text, "token"),  # Of the form that a night is typed in, so that sending it twice makes one.
)

uploads = Table(
    "uploads",
    metadata,
    _key(Integer, "submission", "submissions.number"),
    _key(Integer, "position"),
    *_columns(Text, "name"),
    *_columns(LargeBinary, "data"),
)

# Arrays that follow from the tables above and load a hundred times faster.
packs = Table(
    "packs",
    metadata,
    _key(Text, "kind"),
    _key(SmallInteger, "list", "lists.month"),
    *_columns(BigInteger, "checksum"),
    *_columns(LargeBinary, "data"),
)
