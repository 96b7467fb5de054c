"""Edits behind the ledger's back, on the ledger of forty players."""

import pytest

FIRST_GAME = "event = 1 AND number = 1"


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        (f"UPDATE games SET result = (result + 1) - 3 * (result / 2) WHERE {FIRST_GAME}", "List 2026-02, standard"),
        ("UPDATE games SET round = 9 WHERE event = 2", '"Open 2" (event 2)'),
        ("UPDATE games SET result = 0 WHERE event = 5", '"Open 5" (event 5)'),
        (f"UPDATE games SET result = 77 WHERE {FIRST_GAME}", "impossible result"),
        ("DELETE FROM games WHERE event = 3", '"Open 3" (event 3)'),
        ("UPDATE entries SET rating = 2999 WHERE player = 3 AND games > 0", "(M02): rating is stored as 2999"),
        ("UPDATE openings SET rating = 1601 WHERE player = 1", "rating is stored as 1600, but the games give 1601"),
        ("UPDATE players SET birth_year = 2015 WHERE number = 1", "(M00): k is stored as 20"),
        ("DELETE FROM appearances WHERE player = 4", "index"),
        ("UPDATE lists SET digest = 'x'", "digest"),
        ("UPDATE superseded SET rating = 1", "superseded"),
        ("DELETE FROM players WHERE number = 2", "deleted"),
        ("UPDATE log SET reason = 'a better reason' WHERE action = 'game correct'", "The log was changed"),
        (
            "INSERT INTO log SELECT 8, at, who, action, detail, reason, player, code FROM log WHERE number = 7",
            "The log",
        ),
    ],
)
def test_an_edit_by_hand_is_named(busy, edit, named):
    busy.sql(edit)
    done = busy.attempt("verify")
    assert (done.code, named in done.err) == (1, True), done.err


def test_the_log_is_append_only_and_its_end_is_missed_even_without_the_guard(busy):
    busy("player edit M01 --club North")
    for edit in ("DELETE FROM log WHERE number = 8", "UPDATE log SET who = 'x'"):
        with pytest.raises(Exception, match="append-only"):
            busy.sql(edit)
    assert "no differences" in busy("verify")
    busy.sql("DROP TRIGGER log_keep_lines ON log" if "://" in busy.db else "DROP TRIGGER log_keep_lines")
    busy.sql("DELETE FROM log WHERE number = 8")
    busy("player erase M02")  # Which rewrites the log, and must not vouch for it.
    assert "The log was changed" in busy.refusal("verify")
