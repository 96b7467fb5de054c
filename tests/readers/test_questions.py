"""A reader that is in doubt asks, and says how many rows it left out."""

import pytest

from ledger.options import ImportOptions
from ledger.questions import Questions
from ledger.readers import read_results
from tests.readers.reading import NAMED, attempt, attempt_members, games, members, remarks, xlsx
from tests.readers.test_pgn import game

HEADER = "date,white,black,result,notes,rated\n"
NARROW_GRID = "No,Name,1,2,3\n1,Ann,X,1,0\n2,Bo,0,X,1\n3,Cy,1,0,X\n4,Di,1,1,0\n"


def sheet(*rows):
    return HEADER + "".join(f"2026-03-07,{row}\n" for row in rows)


def asked(text, file="file", **options):
    data = text if isinstance(text, bytes) else text.encode()
    questions = Questions()
    reading, _ = read_results(file, data, ImportOptions(**options), questions)
    assert reading.problems == []
    return questions.open


DOUBTS = {
    "remark": (
        sheet("Ann,Bo,1-0,nearly a forfeit,"),
        "played-or-forfeit",
        {"played": ["Ann 1-0 Bo"], "forfeit": ["Ann +/- Bo"]},
    ),
    "forfeit column": (
        "date,white,black,result,forfeit\n2026-03-07,Ann,Bo,0-1,Ann\n",
        "played-or-forfeit",
        {"played": ["Ann 0-1 Bo"], "forfeit": ["Ann -/+ Bo"]},
    ),
    "termination": (
        game(Termination="forfeit"),
        "played-or-forfeit",
        {"played": ["Ann 1-0 Bo"], "forfeit": ["Ann +/- Bo"]},
    ),
    "unknown word": (sheet("Ann,Bo,1-0,,friendly"), "rated-or-not", {"rate": ["Ann 1-0 Bo"], "leave-out": []}),
    "question mark": (sheet("Ann,Bo,1-0,,?"), "rated-or-not", {"rate": ["Ann 1-0 Bo"], "leave-out": []}),
    "variant": (game(Variant="Chess960"), "variant", {"rate": ["Ann 1-0 Bo"], "leave-out": []}),
    "short last row": (
        sheet("Ann,Bo,1-0,,") + "2026-03-07,Cy,Di,1",
        "cut-short",
        {"whole": ["Ann 1-0 Bo", "Cy 1-0 Di"]},
    ),
    "unfinished moves": (game().removesuffix(" 1-0\n\n"), "cut-short", {"whole": ["Ann 1-0 Bo"]}),
    "narrow grid": (NARROW_GRID, "table-not-read", {"skip": []}),
}


@pytest.mark.parametrize(("text", "kind", "outcomes"), DOUBTS.values(), ids=DOUBTS)
def test_each_doubt_is_one_question_whose_choices_do_what_they_say(text, kind, outcomes):
    (question,) = asked(text)
    assert (question.kind, [choice.id for choice in question.choices]) == (kind, list(outcomes))
    for choice, expected in outcomes.items():
        assert games(text, answers={question.id: choice}) == expected


@pytest.mark.parametrize("text", [text for text, _, _ in DOUBTS.values()], ids=DOUBTS)
def test_an_answer_is_remembered_whatever_the_file_is_called_and_wherever_its_rows_stand(text):
    (question,) = asked(text)
    first = Questions({question.id: question.choices[0].id})
    read_results("march", text.encode(), ImportOptions(), first)
    again = Questions(remembered=first.to_remember)
    read_results("april", b"\n\n" + text.encode(), ImportOptions(), again)
    assert first.open == again.open == []


@pytest.mark.parametrize("name", [name for name in DOUBTS if name != "unknown word"])
def test_an_answer_does_not_reach_other_games(name):
    text, _, _ = DOUBTS[name]
    assert asked(text)[0].id != asked(text.replace("Bo", "Ed"))[0].id


def test_a_word_under_rated_is_asked_about_once_for_a_sheet_that_grows():
    (question,) = asked(sheet("Ann,Bo,1-0,,friendly"))
    assert [grown.id for grown in asked(sheet("Ann,Bo,1-0,,friendly", "Cy,Di,0-1,,Friendly"))] == [question.id]
    assert asked("date,white,black,result,rated\n2026-03-07,Ann,Bo,1-0,friendly\n")[0].id != question.id


def test_all_causes_are_asked_at_once_and_each_shows_its_games():
    questions = asked(sheet("Ann,Bo,0-1,,?", "Cy,Di,1-0,late or no show,", "Ed,Fi,1-0,,?"))
    assert {question.kind: list(map(str, question.rows)) for question in questions} == {
        "played-or-forfeit": ["line 3: 2026-03-07  Cy  1-0  Di"],
        "rated-or-not": ["line 2: 2026-03-07  Ann  0-1  Bo", "line 4: 2026-03-07  Ed  1-0  Fi"],
    }


def test_a_question_names_its_sheet():
    reading, _ = attempt(xlsx(March=[row.split(",") for row in sheet("Ann,Bo,1-0,,?").split()]))
    assert str(reading.problems[0]).startswith('file:2: sheet "March": 1 game has "?" under Rated')


def test_a_caller_that_takes_no_questions_is_given_no_guess():
    reading, reports = attempt(sheet("Ann,Bo,1-0,,?"))
    assert ([problem.code for problem in reading.problems], reports) == (["rated-or-not"], [])


@pytest.mark.parametrize(
    "text",
    [
        sheet("Ann,Bo,0-0,no show,", "Cy,bye,0-0,,", "Di,Ed,0-0,nearly a forfeit,no", "Fi,Gus,+/-,late or no show,yes"),
        game(Termination="Time forfeit") + game("Cy", Variant="Atomic", Termination="forfeit"),
        sheet("Ann,Bo,1-0,,") + "2026-03-07,Cy,Di,1-0\n",
    ],
)
def test_what_is_sure_asks_nothing(text):
    assert asked(text) == []


def test_a_penalty_on_both_players_is_only_noted():
    assert games(sheet("Ann,Bo,0-0,,")) == ["Ann 0-0 Bo"]
    assert "file:2: 0-0 is rated as a loss for both" in remarks(sheet("Ann,Bo,0-0,,"))


def test_standings_beside_a_crosstable_are_only_noted():
    text = "No,Name,1,2\n1,Ann,X,1\n2,Bo,0,X\n\nPlace,Player,1,2\n1,Cy,1,1\n2,Di,0,1\n3,Ed,0,0\n"
    assert "file:5: this table was not read" in remarks(text, **NAMED)


def test_a_first_row_of_words_may_be_a_header_or_a_player():
    text = "Alder Ann,Quay\nBirch Bo,Hill\n"
    columns = "name=1,club=2"
    (question,) = attempt_members(text, columns=columns)[0].problems
    for choice, names in {"header": ["Birch Bo"], "player": ["Alder Ann", "Birch Bo"]}.items():
        assert [member.name for member in members(text, columns=columns, answers={question.id: choice})] == names


LONG_GAME = game(moves="1. Nf3 Nf6 2. Ng1 Ng8 " * 6)


@pytest.mark.parametrize(
    ("text", "kept", "left_out"),
    [
        (sheet("Ann,Bo,1-0,,", "Cy,Di,1-0,,no", "Ed,bye,0,,", "Fi,bye,1,,", "Gus,Hal,,,") + "Total,,,5,,\n", 3, 2),
        ("event,date,white,black,result\nCup,2026-03-07,Ann,Bo,1-0\nNext cup,,Cy,Di,\n", 1, 1),
        (LONG_GAME + LONG_GAME + game("Cy", Variant="Atomic"), 1, 2),
        (LONG_GAME + LONG_GAME.replace("1. Nf3", "1. Nh3", 1), 2, 0),
    ],
    ids=["unrated and pointless bye", "undated and unplayed", "copy and variant", "other opening"],
)
def test_every_game_and_bye_is_in_a_report_or_counted_as_left_out(text, kept, left_out):
    reading, reports = attempt(text)
    assert (sum(len(report.pairings) for report in reports), reading.left_out) == (kept, left_out)
