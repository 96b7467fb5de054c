from contextlib import closing

import pytest

from ledger.store.database import Database
from tests.identity.rolls import People


@pytest.fixture
def people(desk):
    """An empty ledger."""
    with closing(Database(desk.db)) as database:
        yield People(database)
