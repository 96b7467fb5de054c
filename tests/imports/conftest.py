import shutil

import pytest

MEMBERS = """
    id,name,fide_id,birth_year,rating
    A,"Alder, Ann",9900012,1990,1800
    B,"Birch, Bo",9900021,1961,1800
    C,"Cedar, Cy",,1985,1700
    D,"Dogwood, Di",,1970,1600
"""


@pytest.fixture(scope="session")
def four_file(tmp_path_factory):
    return tmp_path_factory.mktemp("four") / "elobook.db"


@pytest.fixture
def four(bare, four_file):
    """As `club`, on SQLite alone, for what is decided before anything is stored."""
    if not four_file.exists():
        desk = bare.at(four_file)
        desk("init")
        desk.players(MEMBERS)
    shutil.copy(four_file, bare.db)
    return bare
