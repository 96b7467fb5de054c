"""Ledgers that are filled once, and of which each test gets a copy."""

import inspect
import os
import shutil
import uuid
from contextlib import contextmanager

import psycopg
import pytest
from sqlalchemy import make_url

from ledger import clock

POSTGRES = os.environ.get("ELOBOOK_TEST_POSTGRES", "")  # The URL of a server on which the tests may create databases.


def on_server(*statements):
    with psycopg.connect(POSTGRES, autocommit=True) as connection:
        for statement in statements:
            connection.execute(statement)


@contextmanager
def postgres_place():
    """The URL of a database that does not exist yet."""
    if not POSTGRES:
        pytest.skip("ELOBOOK_TEST_POSTGRES names no PostgreSQL server")
    name = f"elobook_test_{uuid.uuid4().hex}"
    try:
        yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
    finally:
        on_server(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")


def create_database(url, like=None):
    name = make_url(url).database
    template = make_url(like).database if like else "template0"
    disconnect = f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{template}'"
    drop = f"DROP DATABASE IF EXISTS {name} WITH (FORCE)"  # A test may name two fixtures of one ledger.
    on_server(disconnect, drop, f"CREATE DATABASE {name} TEMPLATE {template} ENCODING 'UTF8'")


@contextmanager
def postgres_database():
    with postgres_place() as url:
        create_database(url)
        yield url


class Originals:
    """For each fixture, kind of database and day: the folder that it left, and its database on the server."""

    def __init__(self, folders, at_the_end):
        self._folders = folders
        self._at_the_end = at_the_end
        self._kept = {}

    def copy_to(self, desk, fixture, fill):
        is_on_server = "://" in desk.db
        key = fixture, is_on_server, clock.today()
        if key in self._kept:
            folder, url = self._kept[key]
            shutil.copytree(folder, desk.folder, dirs_exist_ok=True)
            if url:
                create_database(desk.db, like=url)
            return
        fill()
        folder = shutil.copytree(desk.folder, self._folders.mktemp("original"), dirs_exist_ok=True)
        url = self._at_the_end.enter_context(postgres_place()) if is_on_server else None
        if url:
            create_database(url, like=desk.db)
        self._kept[key] = folder, url


def _fill(build, request):
    (start,) = inspect.signature(build).parameters
    build(request.getfixturevalue(start))


def prepared(build):
    """A fixture for each database in turn, from a function that fills the ledger of one other fixture."""

    def fixture(place, originals, request):
        originals.copy_to(place, build, lambda: _fill(build, request))
        return place

    return pytest.fixture(fixture, name=build.__name__)


def prepared_file(build):
    """As `prepared`, on SQLite alone."""

    def fixture(bare, originals, request):
        originals.copy_to(bare, build, lambda: _fill(build, request))
        return bare

    return pytest.fixture(fixture, name=build.__name__)
