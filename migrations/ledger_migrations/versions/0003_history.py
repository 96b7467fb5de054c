"""Past lists, memberships, guests' ratings by event, adjustments and the ladder."""

import csv
import io
import json
from collections import defaultdict
from datetime import date
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    # Columns are added in place: a rebuilt SQLite table would lose its triggers.
    keep_rating_by_the_month()
    create_adjustments()
    create_guest_ratings()
    keep_guests_ratings_by_age()
    add_memberships_and_former_details()
    add_sections_and_merged_events()
    create_past_lists()
    note_unknown_ages()
    tell_unseen_revisions_apart()
    add_typed_nights()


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


def create_guest_ratings() -> None:
    op.create_table(
        "guest_ratings",
        column("event"),
        column("player"),
        column("first_game"),
        column("rating", sa.SmallInteger),
        column("reported", sa.SmallInteger),
        sa.PrimaryKeyConstraint("event", "player", "first_game", name="pk_guest_ratings"),
        refers("guest_ratings", "event", "events.number"),
        refers("guest_ratings", "player", "players.number"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_guest_ratings_player", "guest_ratings", ["player"])


def keep_guests_ratings_by_age() -> None:
    """Where everyone has a starting rating, a guest with no rating at a game's speed used to play on that one.

    They are now an unrated opponent, so each stored game is given the rating that it had.
    """
    rule_sets = [(since, json.loads(text)) for since, text in rows("SELECT since, settings FROM rules ORDER BY since")]
    if not any(rules["start_rating"] for _, rules in rule_sets):
        return
    opening = sum(int(value) for (value,) in rows("SELECT value FROM settings WHERE name = 'opening'"))
    insert = sa.text("INSERT INTO guest_ratings VALUES (:event, :player, :game, :rating, 0)")
    for (number,) in rows("SELECT DISTINCT player FROM starts WHERE guest = 1"):
        guest = FormerGuest(number, rule_sets, opening)
        sides = [(game, guest.rating_by_age(game)) for game in guest.games]
        events = {game.event for game, rating in sides if rating}
        for game, rating in sides:
            if game.event in events:
                player = game.white if game.white in guest.records else game.black
                op.get_bind().execute(
                    insert, {"event": game.event, "player": player, "game": game.number, "rating": rating}
                )


def rows(query: str) -> list[Any]:
    return list(op.get_bind().execute(sa.text(query)))


class FormerGuest:
    """A guest as format 0002 rated them."""

    def __init__(self, number: int, rule_sets: list[tuple[int, Any]], opening: int) -> None:
        self.rule_sets = rule_sets
        self.opening = opening
        ((self.born, merged_into),) = rows(f"SELECT birth_year, merged_into FROM players WHERE number = {number}")
        self.records = [number]
        for record in self.records:  # It grows, down each chain of merges.
            self.records += [dropped for (dropped,) in rows(f"SELECT number FROM players WHERE merged_into = {record}")]
        theirs = ", ".join(map(str, self.records))
        self.entries = rows(f"SELECT list, speed, debut FROM entries WHERE player = {number}")
        self.games = []
        if not merged_into:
            self.games = rows(f"SELECT * FROM games WHERE white IN ({theirs}) OR black IN ({theirs})")

        # By speed. A dropped record's starting ratings served where the guest had none.
        self.starts: dict[int, list[Any]] = defaultdict(list)
        for start in rows(
            f"SELECT * FROM starts WHERE player = {number} OR (player IN ({theirs}) AND guest = 0) "
            f"ORDER BY player <> {number}, player, since"
        ):
            if all(other.player == start.player for other in self.starts[start.speed]):
                self.starts[start.speed].append(start)

    def rating_by_age(self, game: Any) -> int:
        """0 if the game used another rating, or none."""
        rules = self.rules_on(game.list)
        basis = max(month_of(game.start), self.opening)
        in_force = {
            start.speed: start for starts in self.starts.values() for start in starts if start.since <= game.list
        }
        is_guest = any(start.guest for start in in_force.values())
        has_rating = game.speed in in_force or (0 in in_force and self.rules_on(basis)["standard_stands_in"])
        was_listed = any(entry.speed == game.speed and entry.list <= basis for entry in self.entries)
        if not rules["start_rating"] or not is_guest or has_rating or was_listed:
            return 0
        debuts = [month_of(other.start) // 12 for other in self.games if other.list == game.list]
        debuts += [entry.debut for entry in self.entries if entry.debut and entry.list < game.list]
        for age, rating in sorted(rules["start_by_age"]):
            if self.born and min(debuts) - self.born <= age:
                return int(rating)
        return int(rules["start_rating"])

    def rules_on(self, month: int) -> Any:
        return [rules for since, rules in self.rule_sets if since <= month][-1]


def month_of(day: int) -> int:
    when = date.fromordinal(day)
    return when.year * 12 + when.month - 1


def create_past_lists() -> None:
    op.add_column("openings", sa.Column("games", sa.SmallInteger, nullable=False, server_default="0"))
    op.create_table(
        "past_lists",
        column("month", sa.SmallInteger),
        column("speed", sa.SmallInteger),
        column("seal", sa.BigInteger),
        sa.PrimaryKeyConstraint("month", "speed", name="pk_past_lists"),
    )
    op.create_table(
        "past_ratings",
        column("since", sa.SmallInteger),
        column("player"),
        column("speed", sa.SmallInteger),
        column("career"),
        column("last_played"),
        *(column(name, sa.SmallInteger) for name in ("rating", "k", "peak", "inactive", "games", "age_unknown")),
        sa.PrimaryKeyConstraint("since", "player", "speed", name="pk_past_ratings"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "past_players",
        column("player"),
        column("list", sa.SmallInteger),
        sa.PrimaryKeyConstraint("player", name="pk_past_players"),
    )


def note_unknown_ages() -> None:
    """Only for those who still have no birth year, so that no list changes. A merged record uses the kept one's."""
    ageless = "SELECT number FROM players WHERE birth_year = 0 AND merged_into = 0"
    for table in ("openings", "starts"):
        op.add_column(table, sa.Column("age_unknown", sa.SmallInteger, nullable=False, server_default="0"))
        op.execute(f"UPDATE {table} SET age_unknown = 1 WHERE k > 0 AND player IN ({ageless})")


def tell_unseen_revisions_apart() -> None:
    op.add_column("revisions", sa.Column("unseen", sa.Boolean, nullable=False, server_default=sa.false()))


def add_typed_nights() -> None:
    op.add_column("submissions", sa.Column("kind", sa.Text, nullable=False, server_default="files"))
    op.add_column("submissions", sa.Column("token", sa.Text, nullable=False, server_default=""))
    connection = op.get_bind()
    typed = sa.text("SELECT number, options, data FROM submissions, uploads WHERE submission = number AND name = :name")
    set_night = sa.text("UPDATE uploads SET name = '', data = :data WHERE submission = :number")
    set_kind = sa.text("UPDATE submissions SET kind = 'night', token = :token, options = :rest WHERE number = :number")
    for number, text, sheet in connection.execute(typed, {"name": "typed games.csv"}).all():
        options = json.loads(text)
        night = typed_night(bytes(sheet), options)
        connection.execute(set_night, {"number": number, "data": json.dumps({"night": night}).encode()})
        connection.execute(set_kind, {"number": number, "token": str(number), "rest": json.dumps(options)})


def typed_night(sheet: bytes, options: dict[str, Any]) -> dict[str, Any]:
    """From the sheet that typed games used to be kept as. What is now part of the night leaves the options."""
    night: dict[str, Any] = {name: options.pop(name, "") for name in ("date", "event", "speed")}
    night["games"] = []
    for key, row in enumerate(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"), newline=""))):
        night["date"] = row["date"]
        night["time_control"] = row["time_control"]
        seats = {side: {"who": row[side]} for side in ("white", "black")}
        night["games"].append({"key": key, "result": row["result"], "round": row["round"], **seats})
    return night
