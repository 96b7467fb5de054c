"""Commands that run at once wait their turn."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

from ledger import progress
from ledger.services.admin.backups import back_up
from ledger.services.admin.create import change_settings
from ledger.services.changes import Consent
from ledger.services.log.read import read_log
from ledger.store import log
from ledger.store.database import Database
from ledger.store.keeping.storage import WAITING
from ledger.store.log_text import LogText
from tests.keeping.conftest import tournament
from tests.keeping.processes import all_at_once


def imports(desk, count):
    """Each file has 100 games and one more, of a newcomer who is in all of them."""
    texts = (f"{tournament(f'Cup {n}', 6)}\nCup {n},2026-06-10,6,Nova Comer,M0{n},1-0,standard" for n in range(count))
    on_its_own_day = (text.replace("-06-10", f"-06-1{n}") for n, text in enumerate(texts))
    return [f"import {desk.file(text, f'cup{n}.csv')}" for n, text in enumerate(on_its_own_day)]


def test_eight_imports_keep_every_game(busy):
    ended = all_at_once(busy, imports(busy, 8))
    assert [run.code for run in ended] == [0] * 8, ended
    assert busy.json("verify")["games"] == 500 + 8 * 101
    assert len(busy.json("player find Nova")) == 1


def test_two_publish_runs_make_each_list_once(busy):
    ended = all_at_once(busy, ["publish 2026-06"] * 2)
    assert [run.code for run in ended] == [0, 0], ended
    published = [line["detail"][5:12] for line in busy.json("log") if line["action"] == "publish"]
    assert published == [f"2026-0{month}" for month in range(1, 7)]
    assert sum(run.said.count("Published list") for run in ended) == 3
    busy("verify")


def test_backups_among_writers_hold_whole_imports(busy):
    backups = [f"backup {n}.db" for n in range(2)]
    ended = all_at_once(busy, [*imports(busy, 3), "event withdraw 1 --reason why", *backups])
    assert [run.code for run in ended] == [0] * 6, ended
    assert {busy.at(f"{n}.db").json("verify")["games"] for n in range(2)} <= {500, 601, 702, 803}


def test_during_a_write_a_backup_holds_what_was_committed_and_a_writer_says_that_it_waits(busy):
    ledger = Database(busy.db)
    is_waiting = Event()

    def rename():
        progress.listener.set(lambda task, *_: task == WAITING and is_waiting.set())
        change_settings(ledger, Consent(), name="Second")

    with ThreadPoolExecutor() as pool, ledger.writing() as connection:
        log.append(connection, "first", "settings", LogText("ledger-named", name="not committed yet"))
        back_up(ledger, busy.folder / "copy.db")
        second = pool.submit(rename)
        assert is_waiting.wait(60)
    second.result()
    assert [str(line.detail) for line in read_log(ledger, 2)] == ["name: not committed yet", "name: Second"]
    assert "not committed" not in busy.at("copy.db")("log")
    ledger.close()
