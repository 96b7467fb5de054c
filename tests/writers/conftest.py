import shutil
import sqlite3
from contextlib import closing

import pytest

from ledger.api import Ledger

# Names that would be a formula, markup, a number or two rows if a format let them.
AWKWARD = """id,name,native_name,fide_id,birth_year,sex,federation,club,title,rating,k,inactive,rapid_rating
A2,<script>alert(1)</script>,,9900012,1987,M,ENG,A & B; C,GM,2350,10,,
007,=1+1,,,2013,F,JPN,@SUM(A1),,2100,20,yes,1500
A3,Line Break,高見沢 蓮,,1961,,,<r>x</r>,WFM,1800,40,,
A4,"O""Neil, Åsa",,,2012,F,SWE,-5,,1700,40,,
12,霧城 葵,,,,,,,,1650,20,yes,
"""


@pytest.fixture(scope="session")
def awkward_file(tmp_path_factory):
    """Five players on the opening list of December 2025, and one game on the next."""
    folder = tmp_path_factory.mktemp("awkward")
    (folder / "players.csv").write_bytes(AWKWARD.encode())
    (folder / "games.csv").write_bytes(b"event,date,white,black,result\nLadder,2025-12-10,A3,A4,1-0\n")
    ledger = Ledger.create(folder / "elobook.db", name="Quay <Club> 港")
    ledger.import_players(folder / "players.csv", list="2025-12", answers={"qip7pwfi": "whole"})  # A2's name.
    ledger.import_results(folder / "games.csv")
    ledger.publish("2026-01")
    with closing(sqlite3.connect(folder / "elobook.db")) as stored, stored:  # As release 0.1.0 could store it.
        stored.execute("UPDATE players SET name = ? WHERE id = 'A3'", ["Line\nBreak"])
    return folder / "elobook.db"


@pytest.fixture
def awkward(bare, awkward_file):
    shutil.copy(awkward_file, bare.db)
    return bare


@pytest.fixture
def export(awkward):
    def written(name, flags=""):
        path = awkward.folder / f"list-{name}{'.xlsx' * (name in ('xlsx', 'swiss-manager'))}"
        awkward(f"list --format {name} {flags} --output", path)
        return path

    return written
