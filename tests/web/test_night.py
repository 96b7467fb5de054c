"""A club night, typed into the form: kept, checked, sent, returned and corrected."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

from ledger.services.changes import Consent
from ledger.services.desk.users import add_user
from ledger.store.database import Database
from tests.web.reading import PASSWORD, Visitor

NIGHT = [("M1", "007", "1-0"), ("K 9", "a/b", "1/2-1/2"), ("棋士1", "N", "0-1")]
STORED = ["Maple, Mo 1-0 Alder, Ann", "Cédar, Cy 1/2-1/2 Birch, Bo", "Kirishiro, Aoi 0-1 Newcomer, Nia"]


def rows(games, first=0):
    fields = {}
    for key, game in enumerate(games, first):
        fields |= dict(zip((f"white-{key}", f"black-{key}", f"result-{key}"), game, strict=True))
    return fields


def enter(visitor, games=NIGHT, button="Check the games", **typed):
    keys = [str(key) for key in range(len(games))]
    return visitor.press(
        visitor.get("/desk/night"), button, **{"date": "2026-02-14", "game": keys} | rows(games) | typed
    )


def save(officer, games=NIGHT, **typed):
    return officer.press(enter(officer, games, **typed), "Save the games")


def correct(officer, page, **typed):
    return officer.press(officer.press(page, "Correct or add games"), "Check the games", **typed)


def stored(desk):
    """The games of the nights, by their ids."""
    results = {0: "1-0", 1: "1/2-1/2", 2: "0-1", 6: "+/-"}
    query = """SELECT event, games.number, w.name, result, b.name FROM games, players w, players b
        WHERE w.number = white AND b.number = black AND event > 3 ORDER BY event, games.number"""
    return {f"{row[0]}.{row[1]}": f"{row[2]} {results[row[3]]} {row[4]}" for row in desk.sql(query)}


def games(desk):
    return list(stored(desk).values())


def held(page, name):
    return next(attrs["value"] for _, attrs in page.tags if attrs.get("name") == name)


class TestEntering:
    def test_the_officers_own_night_ends_on_the_new_ratings(self, tangled, officer):
        page = save(officer, [*NIGHT, ("X", "..", "+/-")])
        assert page.row("+14.6") == "Maple, Mo 1 / 1 1656 +14.6 1671"  # 1656 beats 1827: 20 × 0.73.
        assert "White won by forfeit" in page.row("Dogwood")
        assert games(tangled)[:3] == STORED

    def test_each_problem_stands_beside_its_game_and_nothing_is_lost(self, arbiter):
        page = enter(arbiter, [NIGHT[0], ("K 9", "", ""), ("X", "N", "0-1")], **{"round-2": "two"})
        assert "Game 2 Who had Black? Choose the result." in page
        assert "Game 3 Write the round as a number" in page
        page = arbiter.press(page, "Check the games", **rows([("K 9", "K 9", "1-0")], 1), **{"round-2": ""})
        assert "Game 2 A game needs two different players" in page
        assert held(arbiter.get(page.url), "black-2") == "N"

    def test_a_time_control_must_fit_the_speed(self, arbiter):
        assert "That time control is blitz, but standard is chosen" in enter(arbiter, time_control="3+2")

    def test_a_newcomer_has_a_birth_year_even_beside_a_namesake(self, tangled, officer):
        night = [("Maple, Mo (M1)", "007", "1-0"), ("Maple, Mo", "X", "1-0"), ("K 9", "Maple, Mo", "0-1")]
        page = enter(officer, night, **{"black-2-born": "２０１５"})
        officer.press(page, "Save the games")
        assert tangled.sql("SELECT birth_year FROM players WHERE name = 'Maple, Mo' ORDER BY 1") == [(1976,), (2015,)]
        assert len({white for (white,) in tangled.sql("SELECT white FROM games WHERE event = 4")}) == 3

    def test_a_new_player_on_the_receipt_is_changed_to_a_member(self, tangled, officer):
        page = enter(officer, [("Stranger", "007", "1-0")])
        officer.press(officer.press(page, "Use this player", **{"match:Stranger": "Maple, Mo (M1)"}), "Save the games")
        assert games(tangled) == STORED[:1]

    def test_a_birth_year_and_a_note_on_the_receipt_are_kept(self, arbiter):
        page = enter(arbiter, [("Stranger", "007", "1-0")])
        form = arbiter.press(page, "Change the games", note="A visitor", **{"born:Stranger": "2015"})
        assert held(form, "white-0-born") == "2015"
        assert "A visitor" in arbiter.press(form, "Check the games")

    def test_an_expired_login_keeps_the_form(self, arbiter):
        form = arbiter.get("/desk/night")
        arbiter.client.delete_cookie("elobook")
        login = arbiter.press(form, "Check the games", date="2026-02-14", **rows(NIGHT))
        form = arbiter.press(login, "Log in", 400, name="arno", password=PASSWORD)
        assert "+14.6" in arbiter.press(form, "Check the games")

    def test_two_windows_lose_neither_night(self, arbiter):
        form = enter(arbiter, NIGHT[:1], "Add more games")
        first = arbiter.press(form, "Check the games", **rows(NIGHT[1:2], 1))
        second = arbiter.press(form, "Check the games", **rows(NIGHT[2:], 1))
        assert ("Cédar" in arbiter.get(first.url), "Kirishiro" in second) == (True, True)

    def test_a_night_that_was_left_at_its_receipt_is_not_forgotten(self, officer):
        receipt = enter(officer)
        for address in ("/desk/", "/desk/publish"):
            assert "not sent yet: Games of 2026-02-14" in officer.get(address)
        officer.press(receipt, "Save the games")
        assert "not sent yet" not in officer.get("/desk/")

    def test_names_are_suggested_only_at_the_desk(self, arbiter, reader):
        aoi = {"value": "霧城 葵 (棋士1)", "name": "Kirishiro, Aoi 霧城 葵"}
        assert aoi.items() <= arbiter.json("/desk/names?q=霧&lang=ja")[0].items()
        assert "Alder" not in reader.get("/desk/names?q=alder")


class TestTwoGoes:
    def test_a_second_go_adds_to_the_first(self, tangled, officer):
        save(officer, NIGHT[:2])
        save(officer, NIGHT[2:])
        assert games(tangled) == STORED

    @pytest.mark.parametrize(
        ("game", "date", "answer", "count"),
        [
            (NIGHT[0], "2026-02-14", "leave it as it is stored", 3),
            (NIGHT[0], "2026-02-15", "leave it as it is stored", 3),
            (("M1", "007", "0-1"), "2026-02-14", "correct it to this", 3),
            (("007", "M1", "1-0"), "2026-02-14", "They played again", 4),
            (NIGHT[0], "2026-02-14", "They played again", 4),
        ],
    )
    def test_a_game_that_may_be_there_already_is_asked_about(self, tangled, officer, game, date, answer, count):
        save(officer)
        page = enter(officer, [game], date=date)
        assert not re.search(r"file|line \d|\.csv", page.text)
        officer.press(officer.press(page, answer), "Save the games")
        assert len(games(tangled)) == count

    def test_a_night_entered_again_shows_what_changes_and_what_would_count_twice(self, officer):
        save(officer)
        again = [NIGHT[0], ("K 9", "a/b", "1-0"), ("棋士1", "..", "0-1")]
        page = officer.press(enter(officer, again), "correct it to this")
        assert "1 added, 1 already stored, 1 changed" in page
        assert "do not count" not in page
        assert "Newcomer, Nia" in page.text.partition("Also in the ledger for that day")[2]

    def test_a_form_that_was_left_open_says_so_on_its_receipt(self, officer):
        form = enter(officer, NIGHT[:1], "Add more games")
        officer.press(officer.press(form, "Check the games"), "Save the games")
        stale = officer.press(form, "Check the games", **{"black-0": ".."})
        assert "sent in another window" in officer.get(stale.url)

    def test_a_late_game_or_a_rematch_joins_its_night(self, tangled, officer):
        page = correct(officer, save(officer), **rows(NIGHT[:1], 3))
        officer.press(officer.press(page, "They played again"), "Save the games")
        assert stored(tangled) == dict(zip(["4.1", "4.2", "4.3", "4.4"], STORED + STORED[:1], strict=True))


class TestCorrecting:
    @pytest.mark.parametrize(
        ("edit", "becomes"),
        [
            ({"black-1": "Dogwood, Di"}, "Cédar, Cy 1/2-1/2 Dogwood, Di"),
            ({"result-1": "+/-"}, "Cédar, Cy +/- Birch, Bo"),
            (rows([("..", "Yew, Yan", "1-0")], 1), "Dogwood, Di 1-0 Yew, Yan"),
        ],
    )
    def test_an_edit_changes_that_game_alone(self, tangled, officer, edit, becomes):
        first = save(officer, event="Mill Cup")
        officer.press(correct(officer, first, **edit), "Save the games")
        assert stored(tangled) == {"4.1": STORED[0], "4.2": becomes, "4.3": STORED[2]}
        tangled("undo")
        assert games(tangled) == STORED

    def test_a_game_is_removed_and_the_next_correction_starts_from_there(self, tangled, officer):
        first = save(officer)
        form = officer.press(officer.press(first, "Correct or add games"), "Remove")
        officer.press(officer.press(form, "Check the games", **rows([("..", "007", "1-0")], 3)), "Save the games")
        officer.press(correct(officer, first, **{"result-2": "0-1"}), "Save the games")
        assert games(tangled) == [*STORED[1:], "Dogwood, Di 0-1 Alder, Ann"]

    def test_a_nights_last_game_is_removed(self, tangled, officer):
        form = officer.press(save(officer, NIGHT[:1]), "Correct or add games")
        page = officer.press(officer.press(officer.press(form, "Remove"), "Check the games"), "Save the games")
        assert games(tangled) == []
        tangled("verify")
        officer.press(officer.press(page, "Undo this correction"), "Confirm")
        assert games(tangled) == STORED[:1]

    def test_a_newcomer_who_was_corrected_away_is_pointed_out(self, officer):
        first = save(officer, [("Stranger", "007", "1-0"), ("Visitor", "X", "1-0")])
        page = officer.press(correct(officer, first, **{"white-0": "M1"}), "Save the games")
        assert re.findall(r"(\w+) \(\w+\) was added with these games, and now has none", page.text) == ["Stranger"]

    @pytest.mark.parametrize("edit", [{"date": "2026-02-12"}, {"speed": "rapid"}, {"event": "Mill Cup"}])
    def test_the_nights_own_details_are_corrected(self, tangled, officer, edit):
        page = officer.press(correct(officer, save(officer), **edit), "Save the games")
        assert games(tangled) == STORED
        assert next(iter(edit.values())).title() in page.row(" · ")

    def test_what_the_officer_corrected_meanwhile_stays(self, tangled, officer):
        form = officer.press(save(officer), "Correct or add games")
        tangled("game correct 4.1 --result 0-1 --date 2026-02-13")
        officer.press(officer.press(form, "Check the games", **{"result-2": "1-0"}), "Save the games")
        assert games(tangled) == ["Maple, Mo 0-1 Alder, Ann", STORED[1], "Kirishiro, Aoi 1-0 Newcomer, Nia"]
        assert len(tangled.sql("SELECT DISTINCT day FROM games WHERE event = 4")) == 2

    def test_a_night_is_corrected_after_its_event_or_its_player_was_merged(self, tangled, officer):
        save(officer, NIGHT[1:], event="Mill Cup")
        tangled("player add 'Yew, Yan' --id Y")
        second = save(officer, [("Y", "007", "1-0")], event="Mill Cupp")
        tangled("event merge 4 5")
        tangled("player merge X Y")
        officer.press(correct(officer, second, **{"result-0": "0-1"}), "Save the games")
        assert stored(tangled) == {"4.1": STORED[1], "4.2": STORED[2], "4.3": "Yew, Yan 0-1 Alder, Ann"}

    def test_a_published_game_needs_a_reason(self, tangled, officer):
        first = save(officer)
        tangled("publish 2026-03")
        page = officer.press(correct(officer, first, **{"result-0": "1/2-1/2"}), "Save the games", 400)
        officer.press(page, "Save the games", reason="It was a draw")
        assert tangled.ratings()["M1"] == 1661  # 20 × 0.23.

    @pytest.mark.parametrize("meanwhile", ["waits", "Return", "Accept"])
    def test_the_arbiter_starts_from_what_was_sent(self, tangled, arbiter, officer, meanwhile):
        sent = arbiter.press(enter(arbiter), "Submit")
        if meanwhile == "Return":
            officer.press(officer.get(sent.url), "Return", response="Birch did not play")
        form = arbiter.press(arbiter.get(sent.url), "Change the games")
        assert ("Birch did not play" in form) == (meanwhile == "Return")
        if meanwhile == "Accept":
            officer.press(officer.get(sent.url), "Accept")
        again = arbiter.press(arbiter.press(form, "Check the games", **{"black-1": ".."}), "Submit")
        officer.press(officer.get(again.url), "Accept")
        assert games(tangled) == [STORED[0], "Cédar, Cy 1/2-1/2 Dogwood, Di", STORED[2]]
        assert tangled.sql("SELECT * FROM uploads") == []

    def test_an_erasure_leaves_no_name_and_loses_no_other_game(self, tangled, arbiter, officer):
        picked = [("Maple, Mo (M1)", "007", "1-0"), *NIGHT[1:]]
        form = officer.press(save(officer, picked, date="2026-02-01"), "Correct or add games")
        returned = arbiter.press(enter(arbiter, [("Maple, Mo (M1)", "X", "1-0"), ("K 9", "N", "1-0")]), "Submit")
        officer.press(officer.get(returned.url), "Return", response="Ask Maple, Mo")
        enter(arbiter, [("Mo Mapel", "007", "1-0")], "Add more games", event="Maple, Mo Memorial")
        tangled("player erase M1")
        assert not re.search(rb"Map(le|el)", (tangled.folder / "elobook.db").read_bytes())
        assert "Erased player (erased-9) 1–0 X 2 K 9 1–0 N" in arbiter.get(returned.url)
        page = officer.press(officer.get(form.url), "Check the games", **{"result-2": "1-0"})
        officer.press(page, "Save the games")
        assert games(tangled) == ["Erased player 1-0 Alder, Ann", STORED[1], "Kirishiro, Aoi 1-0 Newcomer, Nia"]


def test_sending_or_accepting_twice_at_once_is_doing_it_once(club, serve):
    """From two windows of two servers, so that only the database stands between them."""
    with closing(Database(club.db)) as database:
        add_user(database, "arno", "arbiter", PASSWORD, Consent())
        add_user(database, "olga", "officer", PASSWORD, Consent())
    apps = [serve(club), serve(club)]
    together = Barrier(2)

    def at_once(name, button):
        def press(app):
            visitor = Visitor(app)
            visitor.log_in(name)
            page = visitor.get("/desk/submissions/1")
            together.wait(20)
            return re.search('role="status">\\s*<p>(.*?)</p>', visitor.press(page, button).html)[1]

        with ThreadPoolExecutor() as pool:
            return sorted(pool.map(press, apps))

    arbiter = Visitor(apps[0])
    arbiter.log_in("arno")
    enter(arbiter, [("A", "B", "1-0")], date="2025-12-14")
    assert at_once("arno", "Submit") == [
        "It had been sent already. This is what was sent.",
        "Sent to the rating officer.",
    ]
    assert at_once("olga", "Accept") == [
        "It had been accepted already. Its games are in the ledger, once.",
        "The games are in the ledger.",
    ]
    assert [line["action"] for line in club.json("log")[-3:]] == ["submit", "import", "accept"]
    assert club.sql("SELECT count(*) FROM games") == [(1,)]
