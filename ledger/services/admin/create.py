"""Starting a ledger, and its own settings."""

import secrets

from ledger.errors import LedgerError
from ledger.messages import Blank, Phrase, Problem, SetOption
from ledger.rules.settings import Rulebook, Rules
from ledger.services.changes import Change, Consent, record
from ledger.services.state import LedgerState
from ledger.store import log
from ledger.store.database import Database
from ledger.store.log_text import LogText
from ledger.store.settings import Settings, write_rulebook, write_settings
from ledger.views.records import Outcome, Status


def create_ledger(database: Database, rules: Rules, name: str = "", dry_run: bool = False) -> Outcome:
    from ledger.store.keeping.migrating import create_schema, is_vacant  # Alembic is slow to load.

    outcome = Outcome("ledger-created", Phrase("New ledger at {place}", place=database.shown), Status.of(dry_run))
    if not is_vacant(database):
        phrase = Phrase("{place} already exists and is left as it is.", place=database.shown)
        remedy = SetOption(Phrase("Name another place"), address=Blank("FILE"))
        raise LedgerError(Problem("place-taken", phrase, remedies=[remedy]))
    if dry_run:
        return outcome
    with database.creating() as connection:
        create_schema(database, connection)
        write_settings(connection, name=name.strip(), salt=secrets.token_hex(16), secret=secrets.token_hex(32))
        write_rulebook(connection, Rulebook(((0, rules),)))
        log.append(connection, database.who, "init", LogText("ledger-created"))
        database.commit(connection)
    return outcome


def ledger_settings(database: Database) -> Settings:
    with database.reading() as connection:
        return LedgerState(connection).settings


def change_settings(database: Database, consent: Consent, **values: str | bool) -> Outcome:
    with database.writing(consent.dry_run) as connection:
        write_settings(connection, **values)
        changes = [_setting_changed(setting, value) for setting, value in values.items()]
        return record(database, connection, Change("settings", LogText("settings-changed", changes=changes)), consent)


def _setting_changed(setting: str, value: str | bool) -> LogText:
    if setting == "name":
        return LogText("ledger-named", name=value)
    if setting == "show_birth_years":
        return LogText("birth-years-shown") if value else LogText("birth-years-hidden")
    if setting == "members_only":
        return LogText("members-listed") if value else LogText("everyone-listed")
    raise TypeError(f"{setting} is no setting that can be changed")
