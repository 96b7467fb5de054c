"""A refusal as a JSON document, and wrong usage."""

import json

import pytest

DOUBTFUL = 'date,white,black,result\n2026-01-10,"Alder, An",B,1-0'


def refused(desk, command, *more):
    """The document. Standard error must say what it says without --json."""
    as_text = desk.attempt(command, *more)
    done = desk.attempt(command, *more, "--json")
    assert (done.code, done.err) == (1, as_text.err)
    document = json.loads(done.out)
    assert list(document) == ["problems", "questions"]
    for item in document["problems"] + document["questions"]:
        assert item["message"] in done.err
    return document


def test_a_fault_has_its_code_file_and_line(club):
    document = refused(club, "import", club.file("date,white,black,result\n2026-01-10,A,B,1-0\n2026-01-11,A,C,2-0"))
    (problem,) = document["problems"]
    assert list(problem) == ["code", "message", "file", "line", "remedies"]
    assert (problem["file"], problem["line"], document["questions"]) == ("file.csv", 3, [])


def test_a_question_is_not_among_the_problems_and_any_choice_answers_it(club):
    document = refused(club, "import", club.file(DOUBTFUL))
    (question,) = document["questions"]
    assert list(question) == ["id", "kind", "message", "choices", "rows", "file", "line", "remedies"]
    assert (question["file"], question["line"], document["problems"]) == ("file.csv", 2, [])
    added = set()
    for choice in question["choices"]:
        assert list(choice) == ["id", "message"]
        added.add(club.json(f"import file.csv --dry-run --answer {question['id']}={choice['id']}")["players_added"])
    assert added == {0, 1}


def test_a_wrong_answer_is_a_problem_and_its_question_stays_open(club):
    (question,) = refused(club, "import", club.file(DOUBTFUL))["questions"]
    document = refused(club, f"import file.csv --answer {question['id']}=perhaps")
    assert [problem["code"] for problem in document["problems"]] == ["no-such-choice"]
    assert document["questions"] == [question]


def test_a_remedy_is_data_and_a_value_to_supply_is_null(demo):
    (problem,) = refused(demo, "event withdraw 3")["problems"]
    assert problem["code"] == "needs-reason"
    assert problem["remedies"] == [
        {"message": "Give a reason, and go ahead", "action": "", "subject": [], "options": {"reason": None}}
    ]


@pytest.mark.parametrize(
    "command",
    [
        "player show Nobody",
        "event show 999",
        "list 1999-01",
        "init",
        "import missing.csv",
        "calc 1800 1700:7",
        "user remove nobody",
        "publish --output elobook.db",
        "list --output no/such/folder/list.json",
        "--db missing.db verify",
    ],
)
def test_any_refusal_has_the_document(demo, command):
    assert refused(demo, command)["problems"]


def test_only_the_flag_asks_for_the_document(demo):
    done = demo.attempt("player show -- --json")
    assert (done.code, done.out) == (1, "")


def test_a_ledger_that_does_not_verify_has_its_own_document(demo):
    demo.sql("DELETE FROM games WHERE event = 3")
    done = demo.attempt("verify --json")
    assert (done.code, json.loads(done.out)["ok"]) == (1, False)
    assert "does not verify" in done.err


@pytest.mark.parametrize(
    "command",
    [
        "player import file.csv --list own",
        "player import file.csv --list 2026-01 --starting",
        "import file.csv --list soon",
        "import file.csv --match-games 1001",
        "import file.csv --match Ann",
        "import file.csv --answer =yes",
        "game add A B 1-0 --date yesterday",
        "list --top 0",
    ],
)
def test_wrong_usage_exits_with_2_and_prints_no_document(demo, command):
    demo.file("name,rating\nNell New,1500")
    done = demo.attempt(f"{command} --json")
    assert (done.code, done.out) == (2, "")


@pytest.mark.parametrize(
    ("command", "usage"),
    [
        ("import", "--list YYYY-MM|own The rating list; own is the one they missed."),
        ("player import", "--list YYYY-MM The ratings are this month's list: the opening list, or a past one."),
        ("game add", "--date YYYY-MM-DD Today if not given."),
    ],
)
def test_the_help_says_what_a_flag_does_in_that_command(bare, command, usage):
    assert usage in " ".join(bare(f"{command} --help").split())


@pytest.mark.parametrize(
    "command", ["list --output wall.pdf", "report --output wall.xls", "event show 1 --output wall.xlsx"]
)
def test_text_is_not_written_under_a_document_s_name(demo, command):
    done = demo.attempt(command)
    assert (done.code, "cannot write" in done.err) == (2, True)
    assert list(demo.folder.glob("wall.*")) == []


def test_an_option_after_the_command_is_told_where_it_goes(bare):
    done = bare.attempt("player show Ann --db other.db")
    assert (done.code, "--db goes before the command" in done.err) == (2, True)
