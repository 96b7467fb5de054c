"""Past lists, memberships, guests' ratings by event, adjustments and the ladder."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    # Columns are added in place: a rebuilt SQLite table would lose its triggers.
    keep_rating_by_the_month()
    create_adjustments()
    add_memberships_and_former_details()
    add_sections_and_merged_events()


def column(name: str, kind: Any = sa.Integer) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, autoincrement=False)


def refers(table: str, name: str, to: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([name], [to], name=f"fk_{table}_{name}", ondelete="RESTRICT")


def keep_rating_by_the_month() -> None:
    connection = op.get_bind()
    update = sa.text("UPDATE rules SET settings = :settings WHERE since = :since")
    for since, text in connection.execute(sa.text("SELECT since, settings FROM rules")).all():
        settings = json.loads(text)
        settings["daily"] = False
        connection.execute(update, {"settings": json.dumps(settings), "since": since})


def create_adjustments() -> None:
    op.create_table(
        "adjustments",
        column("list", sa.SmallInteger),
        column("player"),
        column("speed", sa.SmallInteger),
        column("rating", sa.SmallInteger),
        column("line"),
        sa.PrimaryKeyConstraint("list", "player", "speed", name="pk_adjustments"),
        refers("adjustments", "player", "players.number"),
    )


def add_memberships_and_former_details() -> None:
    op.add_column("players", sa.Column("member_until", sa.Text, nullable=False, server_default=""))
    op.create_table(
        "former_details",
        column("player"),
        column("detail", sa.Text),
        column("last_list", sa.SmallInteger),
        column("value", sa.Text),
        sa.PrimaryKeyConstraint("player", "detail", "last_list", name="pk_former_details"),
        refers("former_details", "player", "players.number"),
        sqlite_with_rowid=False,
    )


def add_sections_and_merged_events() -> None:
    for name in ("section", "file_section"):
        op.add_column("events", sa.Column(name, sa.Text, nullable=False, server_default=""))
    op.create_table(
        "merged_events",
        column("event"),
        column("kept"),
        column("line"),
        sa.PrimaryKeyConstraint("event", name="pk_merged_events"),
        refers("merged_events", "event", "events.number"),
        refers("merged_events", "kept", "events.number"),
    )
