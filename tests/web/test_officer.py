"""The officer's pages."""

from datetime import date, timedelta

from tests.web.test_desk import actions, send


def test_a_correction_is_shown_before_it_is_made(tangled, officer):
    effect = officer.submit(officer.get("/desk/events/1"), "/game", result="0-1")
    assert "1827 → 1807 −20" in effect.rows[1] + effect.rows[2]
    effect = officer.submit(effect, "/confirm", 400)
    assert ("Give a reason." in effect, tangled.ratings()["007"]) == (True, 1827)
    officer.submit(effect, "/confirm", reason="Birch won")
    assert tangled.ratings()["007"] == 1807
    assert "Birch won" in officer.get("/desk/log").rows[0]
    assert actions(tangled, 1) == [("olga", "game correct")]


def test_a_confirmation_is_void_once_the_ledger_has_changed(tangled, officer):
    effect = officer.submit(officer.get("/desk/events/1"), "/game", result="0-1")
    tangled("player edit M1 --club Mill")
    assert "has changed the ledger meanwhile" in officer.submit(effect, "/confirm", 400, reason="Birch won")
    assert tangled.ratings()["007"] == 1827


def test_excluding_a_game_and_withdrawing_an_event_can_be_undone(tangled, officer):
    for ending, typed, rating in [
        ("/game", {"result": "exclude"}, 1817),
        ("/game", {"result": "include"}, 1827),
        ("/withdraw", {}, 1800),
        ("/withdraw", {}, 1827),
    ]:
        officer.submit(officer.submit(officer.get("/desk/events/1"), ending, **typed), "/confirm", reason="Appeal")
        assert tangled.ratings()["007"] == rating


def test_editing_a_player_changes_only_what_was_typed(tangled, officer):
    before = tangled.rows()["a/b"]
    form = officer.get(next(each for each in officer.get("/desk/players?q=birch").addresses if "who=" in each))
    form = officer.submit(form, "/player", 400, club="Mill", sex="M", birth_year="61")
    assert "birth year" in form
    effect = officer.submit(form, "/player", sex="M", birth_year="1961")
    assert tangled.rows()["a/b"] == before
    officer.submit(effect, "/confirm")
    assert tangled.rows()["a/b"] == before | {"club": "Mill"}


def test_merging(tangled, officer):
    tangled("player add 'Birch, Bo' --id B2 --namesake")
    assert "have met" in officer.submit(officer.get("/desk/players"), "/merge", 400, keep="007", drop="a/b")
    assert officer.get("/desk/players?duplicates=1").rows[1].startswith("Birch, Bo a/b Birch, Bo B2")
    officer.submit(officer.submit(officer.get("/desk/players"), "/merge", keep="a/b", drop="B2"), "/confirm")
    assert officer.json("/api/players/B2")["id"] == "a/b"


def test_a_list_that_still_takes_games_is_published_only_with_the_tick(tangled, officer):
    tangled(f"publish {date.today() + timedelta(40):%Y-%m} --early")
    coming, preview = officer.json("/api/lists")["coming"], officer.get("/desk/publish")
    assert "Publish early, although it takes games until" in preview
    officer.submit(preview, "/publish", 400)
    officer.submit(preview, "/publish", early="1")
    assert officer.json("/api/lists")["lists"][0] == coming


def test_the_preview_warns_of_waiting_reports_and_publishes_one_list_once(tangled, arbiter, officer):
    send(arbiter)
    preview = officer.get("/desk/publish")
    assert "Submissions not yet accepted, and so not on it: 1" in preview
    assert "1703 → 1715" in preview.row("Cédar")
    assert "The list is published." in officer.submit(preview, "/publish")
    officer.submit(preview, "/publish")
    assert officer.json("/api/lists")["lists"][0] == "2026-03"
    assert actions(tangled, 1) == [("olga", "publish")]
