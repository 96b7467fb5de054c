"""The ledger's own settings and its dated rules."""

import json
from dataclasses import asdict
from typing import NamedTuple

from sqlalchemy import delete, insert, select

from ledger.dates import Month
from ledger.rules.settings import Rulebook, Rules
from ledger.store import schema
from ledger.store.connection import Connection


class Settings(NamedTuple):
    name: str = ""
    opening: Month = 0
    show_birth_years: bool = False
    salt: str = ""
    secret: str = ""  # Signs the web's cookies.
    empty_import_after: int = 0  # The import that was the last when one was run that changed nothing.
    members_only: bool = False  # Whether lists leave out those who are not paid up, unless asked for everyone.


def read_settings(connection: Connection) -> Settings:
    stored = {name: json.loads(value) for name, value in connection.execute(select(schema.settings))}
    return Settings(**{name: stored[name] for name in Settings._fields if name in stored})


def write_settings(connection: Connection, **values: str | int) -> None:
    connection.execute(delete(schema.settings).where(schema.settings.c.name.in_(values)))
    rows = [{"name": name, "value": json.dumps(value, ensure_ascii=False)} for name, value in values.items()]
    connection.execute(insert(schema.settings), rows)


def read_rulebook(connection: Connection) -> Rulebook:
    rows = connection.execute(select(schema.rules).order_by(schema.rules.c.since))
    return Rulebook(tuple((since, Rules.stored(json.loads(text))) for since, text in rows))


def write_rulebook(connection: Connection, rulebook: Rulebook) -> None:
    connection.execute(delete(schema.rules))
    rows = [{"since": since, "settings": json.dumps(asdict(rules))} for since, rules in rulebook.rule_sets]
    connection.execute(insert(schema.rules), rows)
