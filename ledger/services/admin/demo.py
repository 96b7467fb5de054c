"""A ledger built from the sample club, by the same services as anybody's."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import resources
from pathlib import Path
from shutil import copytree

from ledger.dates import parse_month
from ledger.errors import LedgerError, Refused
from ledger.messages import Blank, Phrase, Problem, TakeAction
from ledger.options import ImportOptions
from ledger.readers import load
from ledger.rules.settings import PRESETS
from ledger.services.admin.create import create_ledger
from ledger.services.changes import Consent
from ledger.services.imports.members import import_members
from ledger.services.imports.results import import_results
from ledger.services.lists.publish import publish
from ledger.store.database import Database

NAME = "Lantern Quay Chess Club"
OPENING = "2024-09"
LAST = "2026-12"
PLAYER = "L07"  # One whose history is worth a look.


@contextmanager
def sample_folder() -> Iterator[Path]:
    checkout = Path(__file__).parents[3] / "sample_data"
    if checkout.is_dir() and (checkout.parent / "pyproject.toml").is_file():
        yield checkout
    else:
        with resources.as_file(resources.files("ledger_samples") / "players.csv") as path:
            yield path.parent


def build_demo(folder: Path) -> Database:
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        phrase = Phrase("{path} exists and is left as it is.", path=folder)
        remedy = TakeAction(Phrase("Name a new folder"), "demo", Blank("DIR"))
        raise LedgerError(Problem("place-taken", phrase, remedies=[remedy]))
    with sample_folder() as shipped:
        samples = Path(copytree(shipped, folder / "sample_data"))
    database = Database(folder / "elobook.db")
    create_ledger(database, PRESETS["fide"], NAME)
    load_samples(database, samples)
    return database


def build_sample(path: Path) -> Database:
    """Only the ledger, and only if it is not there from an earlier visit."""
    if not path.exists():
        partial = path.with_suffix(".partial")
        partial.unlink(missing_ok=True)
        create_ledger(Database(partial), PRESETS["fide"], NAME)
        with sample_folder() as samples:
            load_samples(Database(partial), samples)
        partial.replace(path)
    return Database(path)


def load_samples(database: Database, samples: Path) -> None:
    """The steps that the samples' README lists."""

    def results(*names: str, match_games: int = 0) -> None:
        files = [(name, load(samples / name)) for name in names]
        try:
            import_results(database, files, ImportOptions(match_games=match_games), Consent())
        except Refused as refusal:
            # One report is too late on purpose.
            answers = {question.id: "history" for question in refusal.questions if question.kind == "late"}
            import_results(database, files, ImportOptions(match_games=match_games, answers=answers), Consent())

    import_members(database, samples / "players.csv", ImportOptions(list=parse_month(OPENING)), Consent())
    import_members(database, samples / "joiners.csv", ImportOptions(starting=True), Consent())
    results("games-2025.csv", "spring-open-2025.trf")
    results("title-match-2025.csv", match_games=4)
    publish(database, parse_month("2026-01"))
    results("games-2026.csv", "late-reports.csv")
    results("friendly-match-2026.csv", match_games=2)
    publish(database, parse_month(LAST))
