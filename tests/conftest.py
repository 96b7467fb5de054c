"""A scratch ledger driven through the command line, on SQLite and, if one is named, PostgreSQL."""

import csv
import io
import json
import shlex
import shutil
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import pytest
from sqlalchemy import create_engine

from ledger.services.admin.demo import build_demo
from ledger_cli.main import run
from tests.prepared import Originals, create_database, postgres_database, postgres_place, prepared


class Done(NamedTuple):
    code: int
    out: str
    err: str


class Desk:
    """What an officer types, run in this process."""

    def __init__(self, folder, db, capsys):
        self.folder, self.db, self._capsys = folder, str(db), capsys

    def attempt(self, command, *more):
        self._capsys.readouterr()
        with pytest.raises(SystemExit) as exit_:
            run(["--db", self.db, *shlex.split(command), *map(str, more)])
        return Done(exit_.value.code, *self._capsys.readouterr())

    def __call__(self, command, *more):
        done = self.attempt(command, *more)
        assert done.code == 0, done.err
        return done.out

    def json(self, command, *more):
        return json.loads(self(command, *more, "--json"))

    def refusal(self, command, *more):
        """The message; the ledger must be as it was."""
        before = self("log")
        done = self.attempt(command, *more)
        assert (done.code, done.out) == (1, ""), done
        assert self("log") == before
        return done.err

    def questions(self, command, *more):
        """What an import asks; the ledger must be as it was."""
        before = self("log")
        done = self.attempt(command, *more, "--json")
        assert (done.code, self("log")) == (1, before), done
        refusal = json.loads(done.out)
        assert refusal["problems"] == []
        return refusal["questions"]

    def answering(self, command, *more, **choices):
        """Gives each question the choice named for its kind, and returns the receipt. Every kind must be asked."""
        answers, kinds = [], []
        while (done := self.attempt(command, *more, *answers, "--json")).code:
            questions = json.loads(done.out)["questions"]
            new_kinds = [question["kind"].replace("-", "_") for question in questions]
            assert questions and set(new_kinds) <= choices.keys() and len(kinds) < 20, done.err
            answers += [
                f"--answer={each['id']}={choices[kind]}" for each, kind in zip(questions, new_kinds, strict=True)
            ]
            kinds += new_kinds
        assert set(kinds) == choices.keys()
        return json.loads(done.out)

    def file(self, text, name="file.csv"):
        lines = text.strip("\n").splitlines()
        indent = len(lines[0]) - len(lines[0].lstrip())
        (self.folder / name).write_text("".join(f"{line[indent:]}\n" for line in lines), encoding="utf-8")
        return name

    def players(self, text, flags="--list 2025-12"):
        return self.json(f"player import {flags}", self.file(text, "players.csv"))

    def games(self, text, flags="", name="games.csv"):
        return self.json(f"import {flags}", self.file(text, name))

    def rows(self, arguments=""):
        return {
            row["id"]: row for row in csv.DictReader(io.StringIO(self(f"list {arguments} --format csv"), newline=""))
        }

    def ratings(self, arguments=""):
        return {who: int(row["rating"]) for who, row in self.rows(arguments).items()}

    def sql(self, statement):
        address = self.db.replace("postgresql:", "postgresql+psycopg:") if "://" in self.db else f"sqlite:///{self.db}"
        engine = create_engine(address)
        with engine.begin() as connection:
            result = connection.exec_driver_sql(statement)
            rows = result.all() if result.returns_rows else None
        engine.dispose()
        return rows

    def at(self, db):
        return Desk(self.folder, db, self._capsys)


@pytest.fixture(autouse=True)
def in_english(monkeypatch):
    monkeypatch.delenv("ELOBOOK_LANGUAGE", raising=False)


@pytest.fixture
def postgres():
    with postgres_database() as url:
        yield url


@pytest.fixture
def bare(tmp_path, capsys, monkeypatch):
    """No ledger yet; SQLite."""
    monkeypatch.chdir(tmp_path)
    return Desk(tmp_path, tmp_path / "elobook.db", capsys)


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, bare):
    """Not even a database yet; each kind in turn."""
    if request.param == "sqlite":
        yield bare
        return
    with postgres_place() as url:
        yield bare.at(url)


@pytest.fixture
def blank(place):
    """No ledger yet; each database in turn."""
    if "://" in place.db:
        create_database(place.db)
    return place


@pytest.fixture(scope="session")
def originals(tmp_path_factory):
    with ExitStack() as at_the_end:
        yield Originals(tmp_path_factory, at_the_end)


@prepared
def desk(blank):
    blank("init")


@prepared
def club(desk):
    """Four adults on the opening list of December 2025."""
    desk.players("""
        id,name,fide_id,birth_year,rating
        A,"Alder, Ann",9900012,1990,1800
        B,"Birch, Bo",9900021,1961,1800
        C,"Cedar, Cy",,1985,1700
        D,"Dogwood, Di",,1970,1600
    """)


@pytest.fixture(scope="session")
def demo_file(tmp_path_factory):
    return Path(build_demo(tmp_path_factory.mktemp("demo")).address)


@pytest.fixture
def demo(bare, demo_file):
    shutil.copy(demo_file, bare.db)
    return bare
