"""A small ledger with every awkward kind of player in it, and visitors to its pages."""

import shlex
import shutil
from contextlib import ExitStack, chdir
from functools import partial
from unittest.mock import patch

import pytest
from playwright.sync_api import sync_playwright
from werkzeug.security import generate_password_hash
from werkzeug.serving import make_server

from ledger.services.changes import Consent
from ledger.services.desk.users import add_user
from ledger.store.database import Database
from ledger.web.app import create_app
from ledger_cli.main import run
from tests.web.browsing import HOST_NAME, running
from tests.web.reading import PASSWORD, Visitor

PLAYERS = """\
id,name,native_name,birth_year,sex,federation,club,title,rating,k,rapid_rating
007,"Alder, Ann",,1987,F,ENG,Quay,WFM,1800,20,1750
a/b,"Birch, Bo",,1961,M,ENG,Quay,,1800,20,
K 9,"Cédar, Cy",,1983,M,FRA,Mill,,1700,20,1750
棋士1,"Kirishiro, Aoi",霧城 葵,2013,F,JPN,Mill,,1600,40,
X,<script>alert(1)</script>,,1979,,,\"\"\"><img src=x>",,1500,20,
..,"Dogwood, Di",,1971,,,,,1550,20,
HID4,"Hidden, Ursula",,1973,F,,Quay,,1800,20,
VAN5,"Vanished, Edgar",,1974,M,,Quay,,1800,20,
M1,"Maple, Mo",,1976,,,,,1650,20,
M2,"Sycamore, Mo",,,,,,,,,
N,"Newcomer, Nia",,1993,F,,,,,,
"""
# 007 beats three equals and loses a game that is corrected to a draw: 20 × (3.5 − 2.14) = +27.2.
GAMES = """\
event,date,round,white,black,result,speed
<b>Winter</b> Open,2026-01-10,1,007,a/b,1-0,standard
<b>Winter</b> Open,2026-01-10,1,X,..,1/2-1/2,standard
<b>Winter</b> Open,2026-01-10,2,HID4,007,0-1,standard
<b>Winter</b> Open,2026-01-10,2,N,棋士1,1-0,standard
<b>Winter</b> Open,2026-01-11,3,007,VAN5,1-0,standard
<b>Winter</b> Open,2026-01-11,3,M2,X,1-0,standard
<b>Winter</b> Open,2026-01-11,4,K 9,007,1-0,standard
Quick Night,2026-01-20,1,007,K 9,0-1,rapid
February Cup,2026-02-07,1,a/b,K 9,0-1,standard
"""
# The answers keep X's name and the id "K 9" whole.
STEPS = """
init --name "Quay & Mill"
player import players.csv --list 2025-12 --answer qip7pwfi=whole
import games.csv --answer qcqydd6v=whole
player merge M1 M2
publish 2026-02
game correct 1.7 --result 1/2-1/2 --reason "The <i>sheet</i> was misread"
player edit HID4 --unlisted
player erase VAN5
"""


@pytest.fixture(scope="session", autouse=True)
def quick_passwords():
    """A real hash is slow on purpose. Each names its own cost, so that logging in is quick too."""
    quick_hash = partial(generate_password_hash, method="scrypt:128:8:1")
    with patch("ledger.services.desk.users.generate_password_hash", quick_hash):
        yield


@pytest.fixture(scope="session")
def tangled_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tangled")
    (folder / "players.csv").write_text(PLAYERS, encoding="utf-8")
    (folder / "games.csv").write_text(GAMES, encoding="utf-8")
    with chdir(folder):
        for step in STEPS.strip().splitlines():
            with pytest.raises(SystemExit) as exit_:
                run(["--db", "elobook.db", *shlex.split(step)])
            assert exit_.value.code == 0, step
    for name, role in (("olga", "officer"), ("arno", "arbiter"), ("bea", "arbiter")):
        add_user(Database(folder / "elobook.db"), name, role, PASSWORD, Consent())
    return folder / "elobook.db"


@pytest.fixture(scope="session")
def built_site(tangled_file, tmp_path_factory):
    """Its static site, in a sub-folder of a host. A test that changes it takes a copy."""
    folder = tmp_path_factory.mktemp("host") / "chess/ratings"
    with pytest.raises(SystemExit) as exit_:
        run(["--db", str(tangled_file), "site", str(folder)])
    assert exit_.value.code == 0
    return folder


@pytest.fixture
def tangled(bare, tangled_file):
    """Lists 2025-12 to 2026-02 are published, and one game waits for 2026-03."""
    shutil.copy(tangled_file, bare.db)
    return bare


@pytest.fixture
def serve():
    opened = []

    def application(desk, **how):
        opened.append(Database(desk.db))
        return create_app(opened[-1], **how)

    yield application
    for database in opened:
        database.close()


@pytest.fixture
def app(tangled, serve):
    return serve(tangled)


@pytest.fixture
def reader(app):
    return Visitor(app)


@pytest.fixture
def logged_in(app):
    def visitor(name):
        found = Visitor(app)
        found.log_in(name)
        return found

    return visitor


@pytest.fixture
def arbiter(logged_in):
    return logged_in("arno")


@pytest.fixture
def officer(logged_in):
    return logged_in("olga")


@pytest.fixture(scope="module")
def browser():
    """The system's Chromium, which can reach nothing but this machine."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("There is no chromium on PATH")
    names = f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=[names, "--no-proxy-server", "--disable-quic"])


@pytest.fixture
def servers():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def address(app, servers):
    """Of the small ledger, served by this process, which spares the start of another."""
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = 600  # Styles and scripts are fetched once.
    return servers.enter_context(running(make_server("127.0.0.1", 0, app, threaded=True)))


@pytest.fixture
def new_tab(browser, servers):
    """Fails the test if a page asks another host for anything, or breaks its own security policy.

    It asks for `servers` so that they outlive the tabs, which may still be loading.
    """
    contexts = []
    faults = []

    def opened(address, first_page="", refusals=(), **how):
        """`refusals` are the statuses that the test means to provoke."""

        def on_console(message):
            is_meant = any(f"status of {status}" in message.text for status in refusals)
            if message.type == "error" and not is_meant:
                faults.append(message.text)

        contexts.append(browser.new_context(base_url=address, **{"locale": "en-GB"} | how))
        tab = contexts[-1].new_page()
        tab.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        tab.on("console", on_console)
        tab.on("pageerror", faults.append)
        tab.goto(first_page or address)
        return tab

    yield opened
    for context in contexts:
        context.close()
    assert faults == []
