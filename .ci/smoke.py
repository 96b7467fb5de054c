"""Uses each of elobook's dependencies once, in an empty folder. Run it with `-W error`."""

import io
import json
import shlex
from contextlib import redirect_stdout
from importlib.util import find_spec
from pathlib import Path

from ledger.api import Ledger
from ledger.store.database import Database
from ledger.web.app import create_app
from ledger_cli.main import run


def elobook(command):
    printed = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    try:
        with redirect_stdout(printed):
            run(shlex.split(command))
    except SystemExit as end:
        assert end.code == 0, command
    return printed.buffer.getvalue().decode()


def a_new_club():
    sheet = "日付,白,黒,結果\n2026-09-03,髙木 葵,霧城 蓮,1-0\n"
    Path("games.csv").write_bytes(sheet.encode("cp932"))
    cells = ["date", "white", "black", "result"], ["2026-09-10", "Jörg Müller", "霧城 蓮", "½-½"]
    rows = "".join(f"<tr><td>{'<td>'.join(row)}" for row in cells)
    Path("games.html").write_text(f"<meta charset=utf-8><table>{rows}</table>", "utf-8")
    Path("rules.toml").write_text('preset = "ladder"')
    elobook("init --rules rules.toml")
    elobook("import games.csv games.html")
    elobook("publish 2026-10")
    listed = json.loads(elobook("list --format json"))
    ratings = {player["name"]: player["rating"] for player in listed}
    assert ratings == {"髙木 葵": 1520, "Jörg Müller": 1499, "霧城 蓮": 1481}, ratings
    assert "レーティング" in elobook("--language ja list")

    for name in ("list.xlsx", "list.xml"):
        elobook(f"list --output {name}")
        elobook(f"--db {name}.db init")
        assert json.loads(elobook(f"--db {name}.db player import {name} --list 2026-10 --json"))["players_added"] == 3
    with Ledger("elobook.db") as ledger:
        assert ledger.rating_list()["rating"].tolist() == [1520, 1499, 1481]
        assert len(ledger.workings()) == 4


def the_sample_club():
    elobook("demo sample")
    for command in ("verify", "site site", "player duplicates", "user add officer --role officer"):
        elobook(f"--db sample/elobook.db {command}")
    browser = create_app(Database("sample/elobook.db")).test_client()
    for page in ("/", "/?lang=ja", "/api/lists", "/desk/login"):
        assert browser.get(page).status_code == 200, page
    if find_spec("matplotlib"):
        for study in ("health", "compare", "players"):
            elobook(f"--db sample/elobook.db analyse {study} --output {study}.html")


a_new_club()
the_sample_club()
