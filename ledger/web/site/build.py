"""Drawing the site's pages. Those of a closed list or year are drawn again only if their key has changed."""

import hashlib
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path

import ledger
from ledger.messages import Phrase
from ledger.progress import track
from ledger.services.site.contents import SiteContents
from ledger.services.site.keys import closed_list_keys
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.web.pages import render_static_page
from ledger.web.side_by_side import taken_apart
from ledger.web.site.addresses import Links, in_language
from ledger.web.site.pages import Page, SitePages
from ledger.web.site_folder import File, Part, write_folder


def build_site(database: Database, folder: Path) -> tuple[int, int]:
    """Returns how many files the site has, and how many old ones were removed."""
    with database.reading() as connection:
        site = _Site(SiteContents(LedgerState(connection)))
        return write_folder(folder, site.current_files(), site.parts())


class _Site:
    def __init__(self, contents: SiteContents) -> None:
        self._contents = contents
        self._pages = SitePages(contents)

    def current_files(self) -> Iterator[File]:
        for file in files("ledger.web").joinpath("static").iterdir():
            if file.is_file():  # The desk's are in a folder.
                yield f"static/{file.name}", file.read_bytes()
        yield from self._drawn(self._pages.current())

    def parts(self) -> Iterator[Part]:
        pages = self._pages
        keys = closed_list_keys(self._contents, _program_digest())
        for month in track(pages.months, Phrase("Writing lists")):
            yield Part(keys.get(month, ""), self._drawn(pages.of_list(month)))
        for year, span in track(pages.years.items(), Phrase("Writing seasons")):
            key = keys.get(span[-1], "")
            if key:  # Its pages lead to every other year's.
                key += f"-{max(pages.years)}"
            yield Part(key, self._drawn(pages.of_year(year)))

    def _drawn(self, pages: Iterable[Page]) -> Iterator[File]:
        for page in pages:
            links = Links(page.path, self._pages.working_pages)
            html = render_static_page(page.template, links, self._contents.front, **page.context)
            for language, its_html in taken_apart(_without_optional_tags(html)).items():
                yield in_language(page.path, language), its_html.encode()


def _without_optional_tags(html: str) -> str:
    """HTML needs no end to a cell, and those are a fifth of the site. A user's text is escaped, so it holds none."""
    return html.replace("</td>", "").replace("</th>", "")


def _program_digest() -> str:
    """Of the code, the templates and the translations, since any of them may be edited without a new version."""
    digest = hashlib.sha256()
    for path in sorted(Path(ledger.__file__).parent.rglob("*")):
        if path.suffix in (".py", ".html", ".po"):
            digest.update(path.read_bytes())
    return digest.hexdigest()
