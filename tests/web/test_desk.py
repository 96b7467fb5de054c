"""From an arbiter's report to a published list."""

import io

import pytest

from ledger.services.identity.asking import SAME
from tests.web.reading import Visitor

HEAD = "event,date,round,white,black,result\n"
REPORT = HEAD + 'Mill Cup,2026-02-14,1,"Maple, Mo",007,1-0\n'  # 1656 beats 1827: 20 × 0.73 = 14.6.


def upload(visitor, text=REPORT, name="report.csv", form="/desk/new", **typed):
    data = text if isinstance(text, bytes) else text.encode()
    return visitor.submit(visitor.get(form), "/upload", files=(io.BytesIO(data), name), **typed)


def send(visitor, text=REPORT, **typed):
    return visitor.submit(upload(visitor, text, **typed), "/send").url


def coming(visitor, who):
    return next(row["rating"] for row in visitor.json("/api/lists/coming")["players"] if row["id"] == who)


def actions(desk, count):
    return [(line["who"], line["action"]) for line in desk.json("log")[-count:]]


class TestSubmissions:
    def test_nothing_is_rated_until_the_officer_accepts(self, tangled, arbiter, officer):
        draft = upload(arbiter)
        assert draft.row("Maple") == "Maple, Mo Standard 1656 1 / 1 +14.6 1671"
        sent = arbiter.submit(draft, "/send", note="Played on Saturday")
        assert "waiting for the officer" in arbiter.get("/desk/").row("Mill Cup")
        assert coming(arbiter, "M1") == 1656
        review = officer.get(sent.url)
        assert "Played on Saturday" in review
        officer.submit(review, "/accept")
        assert coming(arbiter, "M1") == 1671
        assert "accepted" in arbiter.get("/desk/").row("Mill Cup")
        assert "1 game added" in arbiter.get(sent.url)
        assert "added" not in str(tangled.sql("SELECT response FROM submissions"))
        assert actions(tangled, 4) == [("arno", "upload"), ("arno", "submit"), ("olga", "import"), ("olga", "accept")]
        assert tangled.sql("SELECT * FROM uploads") == []

    def test_the_same_on_either_database(self, club, serve):
        password = club("user add olga --role officer").split("shown only now: ")[1].split()[0]
        officer = Visitor(serve(club))
        officer.log_in("olga", password)
        officer.submit(officer.get(send(officer, HEAD + "Cup,2025-12-14,1,A,B,1-0")), "/accept")
        officer.submit(officer.get("/desk/publish"), "/publish")
        assert club.ratings("2026-01")["A"] == 1810
        assert "1800 + 10 = 1810" in officer.get("/players/A")

    def test_a_file_in_another_format_and_encoding(self, arbiter):
        tags = {"Event": "冬の大会", "Date": "2026.02.14", "White": "霧城 葵", "Black": "Maple, Mo", "Result": "0-1"}
        pgn = "".join(f'[{key} "{value}"]\n' for key, value in tags.items()) + "\n1. f3 e5 2. g4 Qh4# 0-1\n"
        page = upload(arbiter, pgn.encode("cp932"), "対局.pgn", encoding="shift_jis")
        assert page.row("冬の大会").endswith("Standard 1 0 2026-03")
        assert page.row("Kirishiro").endswith("0 / 1 −16.8 1583")  # K 40 at 0.42.

    def test_problems_are_listed_and_an_option_puts_them_right(self, arbiter):
        page = upload(arbiter, "white,black,result\nM1,007,1-0\n")
        assert "Problems" in page
        assert arbiter.post(f"{page.url}/send").status_code == 400
        assert "+14.6" in arbiter.submit(page, "/choices", date="2026-02-14").row("Maple")

    @pytest.mark.parametrize("data", [b"", b"\x00\xff\x89PNG", b"PK\x03\x04 not a zip", HEAD.encode() + b"a,b,c,d,e,f"])
    def test_a_useless_file_gets_a_message(self, arbiter, data):
        assert "Problems Correct the file" in upload(arbiter, data)

    @pytest.mark.parametrize(("choice", "shown"), [("Alder, Ann (007", "1827"), ("a new player", "New players")])
    def test_name_questions(self, arbiter, choice, shown):
        page = upload(arbiter, HEAD + 'Cup,2026-02-14,1,"Alder, Anne",M1,1-0\n')
        assert "Questions" in page
        page = arbiter.submit(page, "/answers", **page.radio(choice))
        assert "Receipt" in page
        assert shown in page
        assert "Questions" in arbiter.submit(page, "/answers", forget="1")

    def test_typed_games_are_never_lost(self, arbiter):
        typed = {"date": "2026-02-14", "white": ["M1", "K 9"], "black": ["007", "X"], "event": "Mill Cup"}
        page = arbiter.submit(arbiter.get("/desk/new"), "/type", 400, **typed, result=["1-0", ""])
        assert "Give White, Black and the result" in page
        draft = arbiter.submit(page, "/type", result=["1-0", "0-1"])
        assert "+14.6" in draft.row("Maple")
        held = arbiter.get(next(each for each in draft.addresses if "like=" in each)).forms[-2][2]
        assert (held["white"][:3], held["date"], held["event"]) == (["M1", "K 9", ""], ["2026-02-14"], ["Mill Cup"])

    def test_typed_games_are_a_batch_of_their_own(self, tangled, arbiter, officer):
        """The sheet's game is not missing from them, though they are of the same event and day."""
        officer.submit(officer.get(send(arbiter)), "/accept")
        typed = {"date": "2026-02-14", "event": "Mill Cup", "white": "K 9", "black": "X", "result": "1-0"}
        draft = arbiter.submit(arbiter.get("/desk/new"), "/type", **typed)
        officer.submit(officer.get(arbiter.submit(draft, "/send").url), "/accept")
        assert [event["games"] for event in tangled.json("event list") if event["name"] == "Mill Cup"] == [2]

    def test_a_correction_of_accepted_typed_games_replaces_them(self, arbiter, officer):
        typed = {"date": "2026-02-14", "event": "Mill Cup", "white": "M1", "black": "007"}
        for form, result, rating in [("/desk/new", "1-0", 1671), ("/desk/new?corrects=1", "1/2-1/2", 1661)]:
            draft = arbiter.submit(arbiter.get(form), "/type", **typed, result=result)
            officer.submit(officer.get(arbiter.submit(draft, "/send").url), "/accept")
            assert coming(arbiter, "M1") == rating

    def test_a_returned_report_is_corrected_and_sent_again(self, arbiter, officer):
        url = send(arbiter)
        officer.submit(officer.get(url), "/return", response="Alder says it was a draw")
        assert "returned" in arbiter.get(url)
        assert "Alder says it was a draw" in arbiter.get(url)
        assert officer.post(f"{url}/return", response="Again").status_code == 400
        again = send(arbiter, REPORT.replace("1-0", "1/2-1/2"), form="/desk/new?corrects=1")
        assert "corrects submission 1" in officer.submit(officer.get(again), "/accept")
        assert coming(arbiter, "M1") == 1661

    def test_a_corrected_report_takes_the_place_of_one_that_waits(self, arbiter):
        first = send(arbiter)
        send(arbiter, REPORT.replace("1-0", "0-1"), form="/desk/new?corrects=1")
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
        review = officer.submit(review, "/accept", 400, reason=" ")
        assert ("Give a reason." in review, tangled.ratings("--speed rapid")["007"]) == (True, 1740)
        officer.submit(review, "/accept", reason="Colours were swapped")
        assert tangled.ratings("--speed rapid")["007"] == 1760

    def test_the_officer_accepts_only_what_they_saw_and_only_once(self, tangled, arbiter, officer):
        review = officer.get(send(arbiter))
        tangled("player edit M1 --club Mill")
        review = officer.submit(review, "/accept", 400)
        assert ("has changed the ledger meanwhile" in review, coming(officer, "M1")) == (True, 1656)
        officer.submit(review, "/choices", speed="standard")
        review = officer.submit(review, "/accept", 400)
        assert "has changed the ledger meanwhile" in review
        send(arbiter, HEAD + "Other Cup,2026-02-15,1,X,K 9,1-0")  # This is no reason to look again.
        officer.submit(review, "/accept")
        officer.submit(review, "/accept", 400)
        assert coming(officer, "M1") == 1671

    def test_a_submission_is_private_and_fixed_once_sent(self, arbiter, officer, logged_in):
        draft, other = upload(arbiter), logged_in("bea")
        officer.get(draft.url, 404)
        arbiter.submit(draft, "/send")
        for url in (draft.url, f"{draft.url}/files/0", "/desk/new?like=1"):
            other.get(url, 404)
        assert [other.post(f"{draft.url}/{each}").status_code for each in ("drop", "choices", "send")] == [404] * 3
        assert "Mill Cup" not in other.get("/desk/")
        arbiter.submit(draft, "/choices", 400, speed="blitz")
        assert "taken back" in arbiter.submit(arbiter.get(draft.url), "/drop").row("Mill Cup")

    def test_an_arbiter_cannot_set_the_officers_options(self, arbiter):
        assert upload(arbiter, list="2026-01").row("Mill Cup").endswith("2026-03")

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
        answer = {"match:Brich, Bo": "X"} if is_by_id else page.radio("Birch, Bo")
        assert "Receipt" in arbiter.submit(page, "/answers", **answer)
        tangled("player erase", "X" if is_by_id else "a/b")
        assert tangled.sql("SELECT * FROM uploads") == []

    def test_an_erasure_returns_one_whose_names_were_all_answered_at_once(self, tangled, arbiter):
        page = upload(arbiter, HEAD + 'Cup,2026-02-14,1,"Brich, Bo",M1,1-0\n')
        arbiter.submit(page, "/answers", **{"answers:qmany": SAME})
        tangled("player erase a/b")
        assert tangled.sql("SELECT * FROM uploads") == []

    def test_an_erasure_leaves_a_submission_about_others(self, tangled, arbiter):
        url = send(arbiter)
        tangled("player erase a/b")
        assert "waiting for the officer" in arbiter.get(url)
