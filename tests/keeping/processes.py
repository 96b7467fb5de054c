"""Commands run in real processes, which can be killed or starved of disk."""

import io
import multiprocessing
import os
import shlex
import signal
import sqlite3
import sys
import tempfile
from itertools import count
from typing import NamedTuple

from sqlalchemy import Engine, Pool, event

from ledger_cli.main import run

# Forking from a server that has done the imports makes a process cost next to nothing.
CONTEXT = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
if sys.platform != "win32":
    libraries = "pytest pandas pydantic rapidfuzz psycopg sqlalchemy.dialects.sqlite alembic.command"
    ours = "ledger_cli.commands.safety ledger_cli.commands.events"
    ours += " ledger.services.admin.backups ledger.services.events.correct"
    CONTEXT.set_forkserver_preload([*libraries.split(), *ours.split()])


class Ended(NamedTuple):
    code: int  # Negative if a signal ended it.
    said: str
    steps: int  # Statements and commits.


def _main(folder, arguments, pipe, kill_at=0, file_limit=0, gate=None):
    os.chdir(folder)
    tempfile.tempdir = str(folder)  # A killed command leaves its working files behind.
    steps = count(1)

    def step(*_):
        if next(steps) == kill_at:
            os.kill(os.getpid(), signal.SIGKILL)

    def spill(connection, _):
        """As in a large ledger, unfinished work reaches the file itself, so that there is something to roll back."""
        if isinstance(connection, sqlite3.Connection):
            connection.execute("PRAGMA cache_size=1")

    event.listen(Engine, "after_cursor_execute", step)
    event.listen(Engine, "commit", step)
    if kill_at:
        event.listen(Pool, "connect", spill)
    if file_limit:
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (file_limit, file_limit))
    if gate:
        gate.wait()
    sys.stdout = sys.stderr = io.StringIO()
    try:
        run(arguments)
    except SystemExit as exit_:
        pipe.send(Ended(exit_.code, sys.stdout.getvalue(), next(steps) - 1))


def start(desk, command, **conditions):
    """Returns a function that waits for the end."""
    ours, theirs = CONTEXT.Pipe(duplex=False)
    arguments = desk.folder, ["--db", desk.db, *shlex.split(command)], theirs
    process = CONTEXT.Process(target=_main, args=arguments, kwargs=conditions, daemon=True)
    process.start()
    theirs.close()

    def wait():
        try:
            return ours.recv()
        except EOFError:
            process.join()
            return Ended(process.exitcode, "", 0)
        finally:
            process.join()

    return wait


def all_at_once(desk, commands):
    gate = CONTEXT.Barrier(len(commands))
    return [wait() for wait in [start(desk, command, gate=gate) for command in commands]]
