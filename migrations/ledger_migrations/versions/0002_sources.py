"""Log lines as codes, submissions with an import's own options, and the sources that games came from."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # Added in place: a rebuilt table would lose the triggers that keep the log append-only.
    op.add_column("log", sa.Column("code", sa.Text, nullable=False, server_default=""))
    rename_submission_options()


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
