"""Accounts for the web desk. There is no default one."""

import secrets
import unicodedata
from functools import cache
from typing import Literal

from werkzeug.security import check_password_hash, generate_password_hash

from ledger.errors import LedgerError, NotFound
from ledger.messages import Phrase, Problem, TakeAction
from ledger.services.changes import Change, Consent, record
from ledger.store import desk
from ledger.store.database import Connection, Database
from ledger.store.desk import User
from ledger.store.log_text import LogText
from ledger.views.records import Outcome

Role = Literal["arbiter", "officer"]
SHORTEST_PASSWORD = 10
_LONGEST_NAME = 80


def user_key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()


def _named(connection: Connection, name: str) -> User | None:
    return next((user for user in desk.find_users(connection) if user_key(user.name) == user_key(name)), None)


def _existing(connection: Connection, name: str) -> User:
    if user := _named(connection, name):
        return user
    remedy = TakeAction(Phrase("See the users"), "user list")
    raise NotFound(Problem("no-such-user", Phrase('There is no user "{name}"', name=name), remedies=[remedy]))


def _with_password(name: str, role: str, password: str) -> User:
    if len(password) < SHORTEST_PASSWORD:
        phrase = Phrase("A password needs at least {count} characters.", count=SHORTEST_PASSWORD)
        raise LedgerError(Problem("short-password", phrase))
    return User(name, role, generate_password_hash(password), secrets.token_urlsafe(32))


def add_user(database: Database, name: str, role: Role, password: str, consent: Consent) -> Outcome:
    name = name.strip()
    if not 0 < len(name) <= _LONGEST_NAME or not name.isprintable():
        phrase = Phrase("A user's name is 1 to {most} characters on one line", most=_LONGEST_NAME)
        raise LedgerError(Problem("bad-user-name", phrase))
    with database.writing(consent.dry_run) as connection:
        if _named(connection, name):
            remedy = TakeAction(Phrase("Change their password"), "user password", name)
            raise LedgerError(Problem("user-exists", Phrase('The user "{name}" exists', name=name), remedies=[remedy]))
        desk.save_user(connection, _with_password(name, role, password))
        text = LogText("officer-added", name=name) if role == "officer" else LogText("arbiter-added", name=name)
        return record(database, connection, Change("user add", text), consent)


def set_password(database: Database, name: str, password: str, consent: Consent) -> Outcome:
    with database.writing(consent.dry_run) as connection:
        user = _existing(connection, name)
        desk.save_user(connection, _with_password(user.name, user.role, password))
        change = Change("user password", LogText("password-changed", name=user.name))
        return record(database, connection, change, consent)


def end_logins(database: Database, name: str) -> None:
    """On every device. A new token leaves even a copy of a login's cookie worthless."""
    with database.writing() as connection:
        user = _existing(connection, name)
        desk.save_user(connection, user._replace(token=secrets.token_urlsafe(32)))


def remove_user(database: Database, name: str, consent: Consent) -> Outcome:
    with database.writing(consent.dry_run) as connection:
        user = _existing(connection, name)
        desk.drop_user(connection, user.name)
        change = Change("user remove", LogText("user-removed", name=user.name))
        return record(database, connection, change, consent)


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
    password_hash = user.password_hash if user else _nobody_s_hash()
    return user if check_password_hash(password_hash, password) else None
