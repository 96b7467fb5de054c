"""The secrets of a ledger that is open, in a folder that only this user can read."""

import hashlib
import json
import secrets
from dataclasses import asdict, dataclass, field
from html import escape
from pathlib import Path

from filelock import FileLock, Timeout
from itsdangerous import BadData, URLSafeTimedSerializer
from platformdirs import user_state_path

from ledger.store.database import Database

_LINK_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Keys:
    port: int
    # A browser sends a cookie to every port of its host, but only under the cookie's path. So the path is secret too.
    prefix: str = field(default_factory=lambda: f"/{secrets.token_urlsafe(12)}")
    secret: str = field(default_factory=secrets.token_urlsafe)

    @property
    def host(self) -> str:
        return f"127.0.0.1:{self.port}"

    def new_link(self) -> str:
        ticket = URLSafeTimedSerializer(self.secret).dumps(secrets.token_hex(6))
        return f"http://{self.host}{self.prefix}/enter/{ticket}"

    def link_named_by(self, ticket: str) -> str:
        """What tells this link from the others; nothing if it is forged or old."""
        try:
            return str(URLSafeTimedSerializer(self.secret).loads(ticket, max_age=_LINK_SECONDS))
        except BadData:
            return ""


class KeyStore:
    """Through it, opening a ledger a second time finds the first opening."""

    def __init__(self, database: Database) -> None:
        place = str(database.path.resolve()) if database.path else database.shown
        top = user_state_path("elobook", appauthor=False, ensure_exists=True)
        self.folder = top / hashlib.sha256(place.encode(errors="replace")).hexdigest()[:16]
        self.folder.mkdir(mode=0o700, exist_ok=True)
        self.starting = FileLock(self.folder / "starting.lock")  # Held until the keys are saved.
        self._serving = FileLock(self.folder / "serving.lock")
        self._keys = self.folder / "keys.json"
        self._page = self.folder / "open.html"

    def claim(self) -> Keys | None:
        """The keys of the process that serves this ledger. If there is none, this one is now it."""
        try:
            self._serving.acquire(blocking=False)
        except Timeout:
            return Keys(**json.loads(self._keys.read_text("utf-8")))
        return None

    def save(self, keys: Keys) -> None:
        self._keys.write_text(json.dumps(asdict(keys)), "utf-8")

    def page_leading_to(self, link: str) -> str:
        """An address to start the browser with. The link itself would stand in a command line, for all to see."""
        self._page.write_text(f'<!doctype html><meta http-equiv="refresh" content="0;url={escape(link)}">', "utf-8")
        return self._page.as_uri()

    def release(self) -> None:
        self._keys.unlink(missing_ok=True)
        self._page.unlink(missing_ok=True)
        self._serving.release()

    @property
    def sample(self) -> Path:
        """Where the sample club is built, so that it never takes the place of the user's own ledger."""
        return self.folder / "sample.db"
