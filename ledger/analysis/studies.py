"""The studies by name, each with its usual choices. Their libraries are optional, and slow to load."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from ledger.records import Speed
from ledger.store.database import Database

if TYPE_CHECKING:
    from ledger.analysis.reports.pages import Page

LIBRARIES = ("graspologic_native", "matplotlib", "openskill", "scipy")
STUDIES = ("health", "players", "compare", "estimate")
_MOST_ROWS = 200


def is_installed() -> bool:
    return all(map(find_spec, LIBRARIES))


def study_page(name: str, database: Database, speed: Speed) -> "Page":
    from ledger.analysis import compare, estimate, health, opinions
    from ledger.analysis.reports import compare_page, health_page, player_pages

    if name == "players":
        return player_pages.opinions_page(opinions.opinions(database, speed, _MOST_ROWS), _MOST_ROWS)
    if name == "compare":
        return compare_page.compare_page(compare.compare(database, speed))
    if name == "estimate":
        estimates = estimate.estimate(database, speed, top=_MOST_ROWS)
        return player_pages.estimates_page(estimates.public(), _MOST_ROWS)
    return health_page.health_page(health.health(database, speed))
