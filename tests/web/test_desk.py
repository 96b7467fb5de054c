"""From an arbiter's report to a published list."""

import io

import pytest

from ledger.services.identity.asking import SAME
from tests.web.reading import Visitor

HEAD = "event,date,round,white,black,result\n"
REPORT = HEAD + 'Mill Cup,2026-02-14,1,"Maple, Mo",007,1-0\n'  # 1656 beats 1827: 20 × 0.73 = 14.6.


def upload(visitor, text=REPORT, name="report.csv", form="/desk/upload", **typed):
    data = text if isinstance(text, bytes) else text.encode()
    return visitor.press(visitor.get(form), "Check the report", files=(io.BytesIO(data), name), **typed)


def send(visitor, text=REPORT, **typed):
    return visitor.press(upload(visitor, text, **typed), "Submit").url


def coming(visitor, who):
    return next(row["rating"] for row in visitor.json("/api/lists/coming")["players"] if row["id"] == who)


def actions(desk, count):
    return [(line["who"], line["action"]) for line in desk.json("log")[-count:]]


class TestSubmissions:
    def test_nothing_is_rated_until_the_officer_accepts(self, tangled, arbiter, officer):
        draft = upload(arbiter)
        assert draft.row("1656") == "Maple, Mo 1 / 1 1656 +14.6 1671"
        sent = arbiter.press(draft, "Submit", note="Played on Saturday")
        assert "waiting for the officer" in arbiter.get("/desk/").row("Mill Cup")
        assert coming(arbiter, "M1") == 1656
        review = officer.get(sent.url)
        assert "Played on Saturday" in review
        officer.press(review, "Accept")
        assert coming(arbiter, "M1") == 1671
        assert "accepted" in arbiter.get("/desk/").row("Mill Cup")
        accepted = arbiter.get(sent.url)
        assert ("1 game added" in accepted, "Maple, Mo M1 1–0 Alder, Ann 007" in accepted) == (True, True)
        assert "/events/4" in accepted.addresses
        assert "added" not in str(tangled.sql("SELECT response FROM submissions"))
        assert actions(tangled, 4) == [("arno", "upload"), ("arno", "submit"), ("olga", "import"), ("olga", "accept")]
        assert tangled.sql("SELECT * FROM uploads") == []

    def test_the_same_on_either_database(self, club, serve):
        password = club("user add olga --role officer").split("shown only now: ")[1].split()[0]
        officer = Visitor(serve(club))
        officer.log_in("olga", password)
        officer.press(upload(officer, HEAD + "Cup,2025-12-14,1,A,B,1-0"), "Save the games")
        officer.press(officer.get("/desk/publish"), "Publish")
        assert club.ratings("2026-01")["A"] == 1810
        assert "1800 + 10 = 1810" in officer.get("/players/A")

    def test_a_file_in_another_format_and_encoding(self, arbiter):
        tags = {"Event": "冬の大会", "Date": "2026.02.14", "White": "霧城 葵", "Black": "Maple, Mo", "Result": "0-1"}
        pgn = "".join(f'[{key} "{value}"]\n' for key, value in tags.items()) + "\n1. f3 e5 2. g4 Qh4# 0-1\n"
        page = upload(arbiter, pgn.encode("cp932"), "対局.pgn", encoding="shift_jis")
        assert "冬の大会 New games: 1, for list 2026-03" in page
        assert page.row("−16.8") == "Kirishiro, Aoi 霧城 葵 0 / 1 1600 −16.8 1583"  # K 40 at 0.42.

    def test_problems_are_listed_and_an_option_puts_them_right(self, arbiter):
        page = upload(arbiter, "white,black,result\nM1,007,1-0\n")
        assert "Problems" in page
        assert arbiter.post(f"{page.url}/send").status_code == 400
        assert "+14.6" in arbiter.submit(page, "/check", date="2026-02-14")

    @pytest.mark.parametrize("data", [b"", b"\x00\xff\x89PNG", b"PK\x03\x04 not a zip", HEAD.encode() + b"a,b,c,d,e,f"])
    def test_a_useless_file_gets_a_message(self, arbiter, data):
        assert "Problems Correct the report" in upload(arbiter, data)

    @pytest.mark.parametrize(("choice", "shown"), [("Alder, Ann (007", "1827"), ("a new player", "New players")])
    def test_name_questions(self, arbiter, choice, shown):
        page = upload(arbiter, HEAD + 'Cup,2026-02-14,1,"Alder, Anne",M1,1-0\n')
        assert "Questions" in page
        page = arbiter.press(page, choice)
        assert "Receipt" in page
        assert shown in page
        assert "Questions" in arbiter.press(page, "Answer again")

    def test_a_returned_report_is_corrected_and_sent_again(self, arbiter, officer):
        url = send(arbiter)
        officer.press(officer.get(url), "Return", response="Alder says it was a draw")
        assert "returned" in arbiter.get(url)
        assert "Alder says it was a draw" in arbiter.get(url)
        assert officer.post(f"{url}/return", response="Again").status_code == 400
        again = send(arbiter, REPORT.replace("1-0", "1/2-1/2"), form="/desk/upload?corrects=1")
        assert "corrects submission 1" in officer.press(officer.get(again), "Accept")
        assert coming(arbiter, "M1") == 1661

    def test_a_corrected_report_takes_the_place_of_one_that_waits(self, arbiter):
        first = send(arbiter)
        send(arbiter, REPORT.replace("1-0", "0-1"), form="/desk/upload?corrects=1")
        assert "taken back" in arbiter.get(first)

    def test_a_report_that_alters_a_published_list_shows_the_effect_and_needs_a_reason(self, tangled, arbiter, officer):
        url = send(
            arbiter,
            "event,date,round,white,black,result,speed\nQuick Night,2026-01-20,1,007,K 9,1-0,rapid",
            replace="1",
        )
        review = officer.get(url)
        assert "List 2026-02 would be revised" in review
        assert "1740 → 1760" in review
        review = officer.press(review, "Accept", 400, reason=" ")
        assert ("Give a reason." in review, tangled.ratings("--speed rapid")["007"]) == (True, 1740)
        officer.press(review, "Accept", reason="Colours were swapped")
        assert tangled.ratings("--speed rapid")["007"] == 1760

    def test_the_officer_accepts_only_what_they_saw(self, tangled, arbiter, officer):
        review = officer.get(send(arbiter))
        tangled("game add M1 X 1-0 --date 2026-02-13")
        before = coming(officer, "M1")
        review = officer.press(review, "Accept", 400)
        assert ("The receipt has changed" in review, coming(officer, "M1")) == (True, before)
        send(arbiter, HEAD + "Other Cup,2026-02-15,1,X,K 9,1-0")  # This is no reason to look again.
        assert "The games are in the ledger" in officer.press(review, "Accept")

    def test_an_option_changed_just_before_submit_or_accept_is_shown_first(self, tangled, arbiter, officer):
        draft = arbiter.press(upload(arbiter), "Check again", note="From the sheet")
        draft = arbiter.press(draft, "Submit", 400, speed="blitz")
        assert ("not sent yet" in draft, "Blitz" in draft.row("Mill Cup 2026-02-14")) == (True, True)
        review = officer.get(arbiter.press(draft, "Submit").url)
        assert "From the sheet" in review
        review = officer.press(review, "Check again", response="Was it blitz?")
        assert "Was it blitz?" in review
        officer.press(officer.press(review, "Accept", 400, speed="rapid"), "Accept")
        assert [event["speed"] for event in tangled.json("event list") if event["name"] == "Mill Cup"] == ["rapid"]

    def test_pasted_text_is_kept_when_it_is_returned(self, arbiter, officer):
        draft = arbiter.press(arbiter.get("/desk/upload"), "Check the report", pasted=REPORT)
        review = officer.get(arbiter.press(draft, "Submit").url)
        officer.press(review, "Return", response="It was a draw")
        assert "Mill Cup,2026-02-14,1" in arbiter.get("/desk/upload?corrects=1")

    def test_a_new_player_on_the_receipt_is_changed_to_a_member(self, arbiter):
        draft = upload(arbiter, HEAD + "Cup,2026-02-14,1,Stranger,007,1-0")
        draft = arbiter.press(draft, "Use this player", **{"match:Stranger": "Maple, Mo (M1)"})
        assert ("New players" in draft, "+14.6" in draft) == (False, True)

    def test_an_arbiter_sends_a_late_report_with_an_answer(self, tangled, arbiter, officer):
        tangled("publish 2026-08")
        draft = arbiter.press(upload(arbiter), "rate the games on list 2026-09")
        officer.press(officer.get(arbiter.press(draft, "Submit").url), "Accept")
        assert coming(arbiter, "M1") == 1671

    def test_a_submission_is_private_and_fixed_once_sent(self, arbiter, officer, logged_in):
        draft, other = upload(arbiter), logged_in("bea")
        officer.get(draft.url, 404)
        arbiter.press(draft, "Submit")
        for url in (draft.url, f"{draft.url}/files/0", "/desk/upload?corrects=1"):
            other.get(url, 404)
        assert [other.post(f"{draft.url}/{each}").status_code for each in ("drop", "check", "send")] == [404] * 3
        assert "Mill Cup" not in other.get("/desk/")
        assert "Standard" in arbiter.press(draft, "Check again", speed="blitz").row("Mill Cup 2026-02-14")
        assert "taken back" in arbiter.press(arbiter.get(draft.url), "Yes, take it back")

    def test_an_arbiter_cannot_set_the_officers_options(self, arbiter):
        assert "for list 2026-03" in upload(arbiter, list="2026-01")

    def test_a_file_name_is_only_text_and_the_file_comes_back_as_it_was(self, tangled, arbiter, officer):
        name = "../<img src=x>大会.csv"
        url = send(arbiter, name=name)
        assert name in officer.get(url)
        file = officer.client.get(f"{url}/files/0")
        assert (file.text, file.mimetype) == (REPORT, "application/octet-stream")
        assert file.headers["Content-Disposition"].startswith("attachment")
        assert not list(tangled.folder.parent.glob("*大会*"))

    def test_an_erasure_returns_an_open_submission_that_names_the_player(self, tangled, arbiter):
        url = send(arbiter)
        tangled("player erase M1")
        assert "its files were removed" in arbiter.get(url)
        assert tangled.sql("SELECT * FROM uploads") == []

    @pytest.mark.parametrize("is_by_id", [False, True])
    def test_an_erasure_returns_one_that_names_the_player_only_by_an_answer(self, tangled, arbiter, is_by_id):
        page = upload(arbiter, HEAD + 'Cup,2026-02-14,1,"Brich, Bo",M1,1-0\n')
        typed = {"match:Brich, Bo": "X"} if is_by_id else {}
        assert "Receipt" in arbiter.press(page, "Use this player" if is_by_id else "It is Birch, Bo", **typed)
        tangled("player erase", "X" if is_by_id else "a/b")
        assert tangled.sql("SELECT * FROM uploads") == []

    def test_an_erasure_returns_one_whose_names_were_all_answered_at_once(self, tangled, arbiter):
        page = upload(arbiter, HEAD + 'Cup,2026-02-14,1,"Brich, Bo",M1,1-0\n')
        arbiter.submit(page, "/check", **{"answers:qmany": SAME})
        tangled("player erase a/b")
        assert tangled.sql("SELECT * FROM uploads") == []

    def test_an_erasure_leaves_a_submission_about_others(self, tangled, arbiter):
        url = send(arbiter)
        tangled("player erase a/b")
        assert "waiting for the officer" in arbiter.get(url)
