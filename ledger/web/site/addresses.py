"""Each page's file, and the links between them, which are relative."""

import hashlib
import posixpath
import re
import zlib
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from ledger.web.side_by_side import side_by_side, taken_apart

_SAFE_ID = re.compile(r"(?!(CON|PRN|AUX|NUL|COM[0-9]|LPT[0-9])$)[A-Z0-9][A-Z0-9_-]{0,60}")


def path_of(kind: str, key: str | int = "", speed: str = "standard", page: int = 1) -> str:
    """Within its language's folder."""
    ending = f"-{page}.html" if page > 1 else ".html"
    if kind == "player":
        return f"players/{file_stem(str(key))}.html"
    if kind == "list":
        return f"lists/{key}-{speed}{ending}"
    if kind in ("event", "working"):
        return f"{kind}s/{key}{ending}"
    return "index.html" if kind == "home" else f"{kind}.html"


def report_path(year: int | None = None, speed: str = "", age: str = "", sort: str = "change") -> str:
    """With no speed, the one that the menu leads to."""
    if not speed:
        return "report.html"
    return f"reports/{year or 'latest'}-{speed}-{age or 'all'}-{sort}.html"


@lru_cache(maxsize=10_000)
def file_stem(player_id: str) -> str:
    """Any id must give a file name that is safe, and distinct where letter case is ignored."""
    if _SAFE_ID.fullmatch(player_id):
        return player_id
    return "_" + hashlib.sha256(player_id.encode()).hexdigest()[:20]


def working_page(player_id: str, pages: int) -> int:
    """Which page of a list's workings has the player's. It follows from the id, so that a link need not look."""
    return zlib.crc32(player_id.encode()) % pages + 1


def in_language(path: str, language: str) -> str:
    return path if language == "en" else f"{language}/{path}"


class Links:
    """From one page, in every language side by side. `working_pages` is how many pages of workings each list has."""

    def __init__(self, path: str, working_pages: Mapping[str, int]) -> None:
        self._path = path
        self._folder = posixpath.dirname(path)
        self._top = side_by_side(lambda language: "../" * in_language(path, language).count("/"))
        self._working_pages = working_pages

    def __call__(self, kind: str, key: str | int = "", /, **query: Any) -> str:
        if kind == "player":
            return _to_player(self._folder, key)
        if kind == "file":
            return f"{self._top}static/{key}"
        if kind == "this":
            others = taken_apart(query["lang"])
            return self._top + side_by_side(lambda language: in_language(self._path, others[language]))
        if kind == "report":
            return _relative(self._folder, report_path(**query))
        if kind == "working":
            return self._to_working(str(key), query["list"])
        return _relative(self._folder, path_of(kind, key, **query))

    def _to_working(self, player_id: str, month: str) -> str:
        if month not in self._working_pages:
            return self("player", player_id)
        path = path_of("working", month, page=working_page(player_id, self._working_pages[month]))
        page = "" if path == self._path else _relative(self._folder, path)
        return f"{page}#{file_stem(player_id)}"


@lru_cache(maxsize=10_000)
def _to_player(folder: str, player_id: str) -> str:
    return _relative(folder, path_of("player", player_id))


def _relative(folder: str, path: str) -> str:
    """Folders are only one deep."""
    if not folder:
        return path
    if path.startswith(f"{folder}/"):
        return path.removeprefix(f"{folder}/")
    return f"../{path}"
