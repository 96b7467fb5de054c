"""The ledger: players, events, games, rules, lists and their revisions, the log, and the desk."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

TYPES: dict[str, Any] = {
    "small": sa.SmallInteger,
    "int": sa.Integer,
    "big": sa.BigInteger,
    "bool": sa.Boolean,
    "text": sa.Text,
    "bytewise": sa.Text().with_variant(sa.Text(collation="C"), "postgresql"),
    "blob": sa.LargeBinary,
}
ENTRY = "int games career, small rating k peak reached last_counted last_rated debut"
GIVEN = "int career last_played, small rating k peak"


def create(name: str, key: str, rest: str = "", rowid: bool = True, **references: str) -> None:
    """Columns are given as groups of "type name name ...", with commas between the groups."""

    def columns(groups: str) -> list[sa.Column[Any]]:
        split = [group.split() for group in groups.split(",") if group]
        return [
            sa.Column(each, TYPES[kind], nullable=False, autoincrement=False)
            for kind, *names in split
            for each in names
        ]

    op.create_table(
        name,
        *columns(key),
        *columns(rest),
        sa.PrimaryKeyConstraint(*(column.name for column in columns(key)), name=f"pk_{name}"),
        *(
            sa.ForeignKeyConstraint([column], [target], name=f"fk_{name}_{column}", ondelete="RESTRICT")
            for column, target in references.items()
        ),
        sqlite_with_rowid=rowid,
    )


def index(table: str, column: str, where: str = "", unique: bool = False) -> None:
    condition = sa.text(where) if where else None
    op.create_index(
        f"ix_{table}_{column}", table, [column], unique=unique, sqlite_where=condition, postgresql_where=condition
    )


def upgrade() -> None:
    create("settings", "text name", "text value")
    create("rules", "small since", "text settings")
    create(
        "players",
        "int number",
        "text id name native_name, big fide_id, small birth_year, text sex federation club title, bool unlisted,"
        "small erased_from, int merged_into, text lent",
    )
    index("players", "id", unique=True)
    index("players", "birth_year")
    index("players", "fide_id")
    index("players", "merged_into", "merged_into > 0")
    index("players", "erased_from", "erased_from > 0")
    index("players", "unlisted", "unlisted")
    create("name_keys", "bytewise key, int player", rowid=False)
    create("recognitions", "text hash, int player", rowid=False, player="players.number")
    create("openings", "int player, small speed", f"{GIVEN} inactive", rowid=False)
    create("starts", "int player, small speed since", f"{GIVEN} guest", rowid=False)
    create(
        "events",
        "int number",
        "text name, big name_hash, int first_day last_day, small speed, text time_control place,"
        "bool season waive_time, small match_games, bool waive_match withdrawn in_parts, int games, big seal",
    )
    index("events", "name_hash")
    index("events", "last_day")
    create(
        "games",
        "small list, int event number",
        "int white black day start seconds, small round first_moves marks result speed",
        rowid=False,
    )
    create("appearances", "small list, int player event", rowid=False)
    create("exclusions", "int event game", "text reason", event="events.number")
    create("log", "int number", "text at who action detail reason, int player")
    create(
        "lists",
        "small month",
        "int published, text digest original_digest, small original_inactive_lists original_provisional_games",
    )
    create("entries", "small list, int player, small speed", ENTRY, rowid=False)
    create("revisions", "int revision, small list", "big seal", revision="log.number", list="lists.month")
    create("superseded", "small list, int player, small speed, int revision", ENTRY, rowid=False)
    create("packs", "text kind, small list", "big checksum, blob data", list="lists.month")
    create("users", "text name", "text role password_hash token")
    create("submissions", "int number", "text sender sent state title note options response, int corrects")
    create("uploads", "int submission position", "text name, blob data", submission="submissions.number")
    keep_log_append_only()


def keep_log_append_only() -> None:
    """An erasure must be able to rewrite `detail` and `reason`, and nothing else may change."""
    events = {"keep_lines": "DELETE", "keep_facts": "UPDATE OF number, at, who, action"}
    if op.get_bind().dialect.name == "postgresql":
        op.execute(
            "CREATE OR REPLACE FUNCTION log_is_append_only() RETURNS trigger LANGUAGE plpgsql"
            " AS $$ BEGIN RAISE EXCEPTION 'the log is append-only'; END $$"
        )
        action = "FOR EACH ROW EXECUTE FUNCTION log_is_append_only()"
    else:
        action = "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
    for name, event in events.items():
        op.execute(f"CREATE TRIGGER log_{name} BEFORE {event} ON log {action}")
