"""Starting a ledger, and its own settings."""

import secrets

from ledger.errors import LedgerError
from ledger.messages import Verbatim
from ledger.rules.settings import Rulebook, Rules
from ledger.services.changes import Change, Consent, record
from ledger.services.state import LedgerState
from ledger.store import log
from ledger.store.database import Database
from ledger.store.settings import Settings, write_rulebook, write_settings
from ledger.views.records import Outcome, Status


def create_ledger(database: Database, rules: Rules, name: str = "", dry_run: bool = False) -> Outcome:
    from ledger.store.migrating import create_schema, is_vacant

    outcome = Outcome("unworded", Verbatim(f"New ledger at {database.shown}"), Status.of(dry_run))
    if not is_vacant(database):
        raise LedgerError(f"{database.shown} already exists and is left as it is. Name another place with --db")
    if dry_run:
        return outcome
    with database.creating() as connection:
        create_schema(database, connection)
        write_settings(connection, name=name.strip(), salt=secrets.token_hex(16), secret=secrets.token_hex(32))
        write_rulebook(connection, Rulebook(((0, rules),)))
        log.append(connection, database.who, "init", "new ledger")
        connection.commit()
    return outcome


def ledger_settings(database: Database) -> Settings:
    with database.reading() as connection:
        return LedgerState(connection).settings


def change_settings(database: Database, consent: Consent, **values: str | bool) -> Outcome:
    with database.writing(consent.dry_run) as connection:
        write_settings(connection, **values)
        detail = ", ".join(f"{name.replace('_', ' ')}: {value}" for name, value in values.items())
        return record(database, connection, Change("settings", detail), consent)
