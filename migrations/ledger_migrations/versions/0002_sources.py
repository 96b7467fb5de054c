"""Log lines as codes, submissions with an import's own options, and the sources that games came from."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # Added in place: a rebuilt table would lose the triggers that keep the log append-only.
    op.add_column("log", sa.Column("code", sa.Text, nullable=False, server_default=""))
    op.add_column("events", sa.Column("last_number", sa.Integer, nullable=False, server_default="0"))
    op.add_column("events", sa.Column("removed", sa.Boolean, nullable=False, server_default=sa.false()))
    create_tables()
    note_doubles()
    rename_submission_options()


def column(name: str, kind: Any = sa.Integer) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, autoincrement=False)


def refers(table: str, name: str, to: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([name], [to], name=f"fk_{table}_{name}", ondelete="RESTRICT")


def create_tables() -> None:
    op.create_table(
        "former_names",
        column("name_hash", sa.BigInteger),
        column("event"),
        sa.PrimaryKeyConstraint("name_hash", "event", name="pk_former_names"),
        refers("former_names", "event", "events.number"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "doubles",
        column("event"),
        column("game"),
        column("first_event"),
        column("first_game"),
        sa.PrimaryKeyConstraint("event", "game", name="pk_doubles"),
        refers("doubles", "event", "events.number"),
    )
    op.create_table(
        "sources",
        column("number"),
        column("kind", sa.Text),
        column("first_day"),
        column("last_day"),
        column("data", sa.LargeBinary),
        sa.PrimaryKeyConstraint("number", name="pk_sources"),
    )
    op.create_index("ix_sources_last_day", "sources", ["last_day"])
    op.create_table(
        "imports",
        column("number"),
        column("data", sa.LargeBinary),
        sa.PrimaryKeyConstraint("number", name="pk_imports"),
        refers("imports", "number", "log.number"),
    )
    op.create_table(
        "traces",
        column("import_number"),
        column("position"),
        column("player"),
        column("kind", sa.Text),
        column("value", sa.Text),
        sa.PrimaryKeyConstraint("import_number", "position", name="pk_traces"),
        refers("traces", "import_number", "log.number"),
    )
    op.create_table(
        "answers",
        column("question", sa.Text),
        column("choice", sa.Text),
        column("import_number"),
        sa.PrimaryKeyConstraint("question", name="pk_answers"),
    )


def note_doubles() -> None:
    """Played games with the players, colours, date, speed and result of an earlier one.

    Within an event they must share the round too, and a pair that also has the return game is playing a series.
    Results up to 5 are played games, and the marks 128 and 256 take a game out of the ratings.
    """
    op.execute(
        """
        INSERT INTO doubles
        WITH counting AS (
            SELECT g.event, g.number, g.round, g.speed, g.result,
                CASE WHEN g.day > 0 THEN g.day ELSE g.start END AS played_on,
                CASE WHEN w.merged_into > 0 THEN w.merged_into ELSE g.white END AS white,
                CASE WHEN b.merged_into > 0 THEN b.merged_into ELSE g.black END AS black
            FROM games g JOIN players w ON w.number = g.white JOIN players b ON b.number = g.black
            WHERE g.result <= 5 AND g.marks & 384 = 0
        ), placed AS (
            SELECT *,
                lag(event) OVER same_game AS first_event,
                lag(number) OVER same_game AS first_game,
                lag(round) OVER same_game AS first_round,
                min(white) OVER same_pair <> max(white) OVER same_pair AS has_return
            FROM counting
            WINDOW same_game AS (PARTITION BY white, black, played_on, speed, result ORDER BY event, round, number),
                same_pair AS (PARTITION BY event, played_on, white + black, abs(white - black))
        )
        SELECT event, number, first_event, first_game FROM placed
        WHERE first_event <> event OR (first_round = round AND NOT has_return)
        """
    )


def rename_submission_options() -> None:
    connection = op.get_bind()
    rows = connection.execute(sa.text("SELECT number, options FROM submissions WHERE options <> '{}'")).all()
    for number, text in rows:
        options = json.loads(text)
        names = options.pop("answers", {})
        options["match"] = {name: who for name, who in names.items() if who}
        options["new"] = [name for name, who in names.items() if not who]
        options["list"] = options.pop("rating_list", "")
        update = sa.text("UPDATE submissions SET options = :options WHERE number = :number")
        connection.execute(update, {"options": json.dumps(options), "number": number})
