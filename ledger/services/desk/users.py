"""Accounts for the web desk. There is no default one."""

import secrets
import unicodedata
from functools import cache
from typing import Literal

from werkzeug.security import check_password_hash, generate_password_hash

from ledger.errors import LedgerError, NotFound
from ledger.messages import Phrase
from ledger.services.changes import Change, Consent, record
from ledger.store import desk
from ledger.store.database import Connection, Database
from ledger.store.desk import User
from ledger.views.records import Outcome

Role = Literal["arbiter", "officer"]
SHORTEST_PASSWORD = 10


def user_key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()


def _named(connection: Connection, name: str) -> User | None:
    return next((user for user in desk.find_users(connection) if user_key(user.name) == user_key(name)), None)


def _existing(connection: Connection, name: str) -> User:
    if user := _named(connection, name):
        return user
    raise NotFound(f'There is no user "{name}": see `elobook user list`')


def _with_password(name: str, role: str, password: str) -> User:
    if len(password) < SHORTEST_PASSWORD:
        raise LedgerError(Phrase("A password needs at least {count} characters.", count=SHORTEST_PASSWORD))
    return User(name, role, generate_password_hash(password), secrets.token_urlsafe(32))


def add_user(database: Database, name: str, role: Role, password: str, consent: Consent) -> Outcome:
    name = name.strip()
    if not 0 < len(name) <= 80 or not name.isprintable():
        raise LedgerError("A user's name is 1 to 80 characters on one line")
    with database.writing(consent.dry_run) as connection:
        if _named(connection, name):
            raise LedgerError(f'The user "{name}" exists. `elobook user password` changes their password')
        desk.save_user(connection, _with_password(name, role, password))
        return record(database, connection, Change("user add", f"{name} added as {role}"), consent)


def set_password(database: Database, name: str, password: str, consent: Consent) -> Outcome:
    with database.writing(consent.dry_run) as connection:
        user = _existing(connection, name)
        desk.save_user(connection, _with_password(user.name, user.role, password))
        return record(database, connection, Change("user password", f"{user.name} has a new password"), consent)


def remove_user(database: Database, name: str, consent: Consent) -> Outcome:
    with database.writing(consent.dry_run) as connection:
        user = _existing(connection, name)
        desk.drop_user(connection, user.name)
        return record(database, connection, Change("user remove", f"{user.name} removed"), consent)


def list_users(database: Database) -> list[dict[str, str]]:
    with database.reading() as connection:
        return [{"name": user.name, "role": user.role} for user in desk.find_users(connection)]


def user_with_token(database: Database, token: str) -> User | None:
    with database.reading() as connection:
        return next(iter(desk.find_users(connection, token=token)), None)


@cache
def _nobody_s_hash() -> str:
    return generate_password_hash(secrets.token_hex())


def authenticate(database: Database, name: str, password: str) -> User | None:
    """An unknown name takes as long as a wrong password, so that it gives nothing away."""
    with database.reading() as connection:
        user = _named(connection, name)
    return user if check_password_hash(user.password_hash if user else _nobody_s_hash(), password) else None
