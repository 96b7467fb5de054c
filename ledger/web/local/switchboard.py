"""What stands behind the gate: the first-run page until there is a ledger, and then the ledger's own pages."""

import logging
import threading
from collections.abc import Iterable
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from ledger.errors import LedgerError
from ledger.rules.settings import Rules
from ledger.services.admin.create import create_ledger
from ledger.services.admin.demo import build_sample
from ledger.services.admin.kept_backups import keep_backup
from ledger.store.database import Database
from ledger.store.keeping.migrating import is_vacant
from ledger.web.app import create_app
from ledger.web.desk.frame.access import Local
from ledger.web.local import first_run


class Switchboard:
    def __init__(self, database: Database, prefix: str, sample: Path) -> None:
        self.database = database
        self.has_ledger = False
        self._sample = sample
        self._local = Local(database.who, prefix)
        self._lock = threading.RLock()
        self._first_run = first_run.create_first_run(self, self._local)
        self._pages: Flask = self._first_run
        self.open_ledger_if_any()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["PATH_INFO"].startswith(first_run.PATH):
            return self._first_run(environ, start_response)
        if environ["REQUEST_METHOD"] == "POST" and self.has_ledger:  # It may have been open for days.
            self._keep_backup()
        return self._pages(environ, start_response)

    def open_ledger_if_any(self) -> bool:
        with self._lock:
            if not self.has_ledger and not is_vacant(self.database):
                self._local.is_sample = False
                self._pages = create_app(self.database, local=self._local)
                self.has_ledger = True
                self._keep_backup()
            return self.has_ledger

    def create_ledger(self, rules: Rules, name: str) -> None:
        with self._lock:
            if self.open_ledger_if_any():
                return
            create_ledger(self.database, rules, name)
            self.open_ledger_if_any()

    def show_sample(self) -> None:
        with self._lock:
            if not self.open_ledger_if_any():
                self._local.is_sample = True
                self._pages = create_app(build_sample(self._sample), local=self._local)

    def _keep_backup(self) -> None:
        """A failure must not keep the officer from their work. The desk's home tells of it."""
        with self._lock:
            try:
                keep_backup(self.database)
                self._local.backup_failed = False
            except (LedgerError, OSError) as error:
                logging.getLogger(__name__).warning("%s", error)
                self._local.backup_failed = True
