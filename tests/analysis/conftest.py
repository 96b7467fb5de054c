import pytest

from tests.analysis.pools import simulated


@pytest.fixture(scope="session")
def healthy(tmp_path_factory):
    pool = simulated()
    return pool, pool.ledger(tmp_path_factory.mktemp("healthy") / "elobook.db")


@pytest.fixture(scope="session")
def improving(tmp_path_factory):
    """The first 30 players are juniors who gain 150 points of strength a year, and take rating points from the rest."""
    pool = simulated(growth=150)
    return pool, pool.ledger(tmp_path_factory.mktemp("improving") / "elobook.db")
