"""Problems, their remedies and questions as the desk shows them. The import is made to say what each test needs."""

import json
import re
from html import unescape

import pytest

from ledger.errors import Refused
from ledger.messages import Blank, Phrase, Problem, SetOption, TakeAction, Verbatim
from ledger.options import Form, Use, options_for
from ledger.questions import Choice, Question, Questions
from ledger.services.desk import review
from ledger.services.imports.results import import_reports
from tests.web.test_desk import HEAD, REPORT, send, upload

MEND = Verbatim("Mend it")
CHOICES = [Choice("keep", Verbatim("Keep")), Choice("drop", Verbatim("Drop"))]


@pytest.fixture
def refusing(monkeypatch):
    def refuse_with(*problems):
        def refuse(*_, **__):
            raise Refused(problems)

        monkeypatch.setattr(review, "import_reports", refuse)

    return refuse_with


@pytest.fixture
def offering(refusing):
    return lambda remedy: refusing(Problem("test", Phrase("Choose a file first."), "cup.csv", 7, [remedy]))


def stored(desk):
    ((options,),) = desk.sql("SELECT options FROM submissions")
    return {name: value for name, value in json.loads(options).items() if value and value != "fide"}


def field_names(page):
    return {attrs["name"] for tag, attrs in page.tags if tag in ("input", "select")}


def test_the_form_has_each_declared_option_that_is_the_users(arbiter, officer):
    declared = options_for(Use.RESULTS)
    fields = {name for name, option in declared.items() if option.form not in (Form.PAIRS, Form.NAMES)}
    assert fields <= field_names(officer.get("/desk/upload"))
    officers_own = {"list", "members_only", "ratings", "waive_match", "waive_time"}
    assert fields - field_names(arbiter.get("/desk/upload")) == officers_own


def test_a_switch_can_be_turned_off_and_an_answer_stays(tangled, arbiter):
    page = arbiter.press(upload(arbiter, season="1"), "Check again", new="Somebody")
    arbiter.press(page, "Check again", replace="1", season="")
    assert stored(tangled) == {"replace": True, "new": ["Somebody"]}


@pytest.mark.parametrize("text", ["white,black,result\nM1,007,1-0", HEAD + "Cup,2024-02-14,1,M1,007,1-0", HEAD, REPORT])
def test_no_flag_or_command_is_on_the_desk(officer, text):
    assert not re.findall(r"--[a-z]|elobook [a-z]", upload(officer, text).text)


def test_a_problem_has_its_phrase_and_place_in_the_readers_language(arbiter, offering):
    offering(SetOption(MEND, season=True))
    page = upload(arbiter)
    assert "Choose a file first. cup.csv, line 7" in page
    assert "ください。 cup.csv、7行目" in arbiter.get(f"{page.url}?lang=ja")


def test_a_button_sets_its_options_and_no_others(tangled, arbiter, offering):
    values = {"speed": "rapid", "replace": True, "match": {"A & B=C": "007"}, "new": ["Doe, Jo"]}
    offering(SetOption(MEND, **values))
    page = upload(arbiter, season="1", event="Cup")
    arbiter.press(page, "Mend it")
    assert stored(tangled) == values | {"season": True, "event": "Cup"}


def test_a_blank_points_to_its_field(arbiter, offering):
    offering(SetOption(MEND, date=Blank("YYYY-MM-DD")))
    page = upload(arbiter)
    assert "#option-date" in page.addresses
    assert [attrs["name"] for _, attrs in page.tags if attrs.get("id") == "option-date"] == ["date"]


def test_an_arbiter_is_told_to_ask_for_an_officers_option(tangled, arbiter, offering):
    offering(SetOption(MEND, list="own"))
    page = upload(arbiter)
    assert "Mend it Only the rating officer can set this" in page
    arbiter.submit(page, "/check", set="list=own&waive_time=1")
    assert stored(tangled) == {}


def test_columns_are_named_in_fields_of_their_own(arbiter):
    page = upload(arbiter, "when,one,two,zz\n2026-02-14,007,M1,1-0")
    columns = {"columns:white": "two", "columns:black": "2", "columns:result": "zz"}
    page = arbiter.press(page, "Check again", **columns)
    assert "Maple, Mo M1 1–0 Alder, Ann 007" in arbiter.press(page, "Check again")


def test_a_bad_value_is_refused_and_not_stored(tangled, arbiter):
    assert "bullet" in arbiter.submit(upload(arbiter), "/check", 400, set="speed=bullet")
    assert stored(tangled) == {}


@pytest.mark.parametrize(
    ("remedy", "for_officer", "for_arbiter"),
    [
        (TakeAction(MEND, "event show", 1), "/desk/events/1", "/events/1"),
        (TakeAction(MEND, "game correct", "1.2", result=Blank("RESULT")), "/desk/games/1.2", None),
        (TakeAction(MEND, "player edit", "a/b", birth_year=Blank("YEAR")), "/desk/player?who=a%2Fb", None),
        (TakeAction(MEND, "player edit", "a/b", alias="Bo"), "/desk/player?alias=Bo&who=a%2Fb", None),
        (TakeAction(MEND, "player merge", "007", Blank("DROP")), "/desk/merge?keep=007", None),
        (TakeAction(MEND, "restore", Blank("FILE")), None, None),
    ],
)
def test_an_action_is_a_link_where_the_user_has_that_page(arbiter, officer, offering, remedy, for_officer, for_arbiter):
    offering(remedy)
    for visitor, address in ((officer, for_officer), (arbiter, for_arbiter)):
        page = upload(visitor)
        assert "Mend it" in page
        assert re.findall('href="([^"]+)">Mend it', unescape(page.html)) == ([address] if address else [])
        if address:
            visitor.get(address)


def test_a_refusal_shows_all_its_problems(arbiter, officer, refusing):
    page = officer.get(send(arbiter))
    refusing(Problem("one", Verbatim("First fault")), Problem("two", Verbatim("Second fault")))
    assert "First fault Second fault" in officer.press(page, "Accept", 400)


def test_an_answer_that_is_no_longer_needed_is_passed_over(arbiter):
    page = arbiter.submit(upload(arbiter), "/check", **{"answers:qgone": "keep"})
    assert "Receipt" in page
    assert "qgone" not in page


def test_questions_come_in_rounds_and_the_officer_can_answer_again(tangled, arbiter, officer, monkeypatch):
    rows = [Verbatim(f"row {number}.") for number in range(300)]
    rounds = [Question("copy", 1, Verbatim("A copy?"), CHOICES, rows), Question("date", 2, Verbatim("Then?"), CHOICES)]

    def asking(database, connection, read, options, *more, **keywords):
        questions = Questions(options.answers)
        answered = []
        for question in rounds:
            answer = questions.ask(question)
            if not answer:
                raise Refused(questions.open)
            answered.append((question.phrase, dict(CHOICES)[answer]))
        receipt = import_reports(database, connection, read, options, *more, **keywords)
        receipt.answered = answered
        return receipt

    monkeypatch.setattr(review, "import_reports", asking)
    page = upload(arbiter)
    assert "row 11. and 288 more lines All 300 lines" in page
    assert "row 299." in page
    page = arbiter.press(page, "Drop")
    assert "A copy?" not in page
    page = arbiter.press(page, "Keep")
    page = officer.get(arbiter.press(page, "Submit").url)
    assert "A copy? → Drop Then? → Keep" in page
    page = officer.press(page, "Answer again")
    assert '<fieldset class="question" disabled>' in arbiter.get(page.url).html
    officer.press(page, "Keep")
    assert stored(tangled) == {"answers": {rounds[0].id: "keep"}}


def test_another_players_id_is_offered_only_where_it_would_answer(arbiter, refusing, monkeypatch):
    other = SetOption(MEND, match={"Stranger, Sam": Blank("ID")})
    refusing(Question("who", 1, MEND, CHOICES, other_remedies=[other]), Question("copy", 2, MEND, CHOICES))
    page = upload(arbiter, HEAD + 'Cup,2026-02-14,1,"Stranger, Sam",M1,1-0\n')
    assert page.text.count("Use this player") == 1
    assert "match:Stranger, Sam" in field_names(page)
    monkeypatch.setattr(review, "import_reports", import_reports)
    page = arbiter.submit(page, "/check", **{"match:Stranger, Sam": " K 9 "})
    assert "Stranger, Sam → Cédar, Cy (K 9)" in page
    assert "Receipt" in page
