"""Questions and other prompts on a terminal."""

import io
import json
import sys

import pytest

from ledger.errors import LedgerError, Refused
from ledger.messages import Blank, Phrase, Problem, SetOption, Verbatim
from ledger.options import ImportOptions
from ledger.questions import Choice, Question
from ledger_cli import prompts
from ledger_cli.asking import with_answers

CHOICES = [Choice("keep", Verbatim("Keep")), Choice("drop", Verbatim("Drop"))]
COPY = Question("copy", 1, Verbatim("A copy?"), CHOICES, [Verbatim("A 1-0 B")], "games.csv", 4)
MATCH = SetOption(Phrase("Another"), match={"Alder, An": Blank("ID")})
WHO = Question("who", 2, Verbatim("Who?"), CHOICES, other_remedies=[MATCH])


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def types(monkeypatch, capsys):
    def type_lines(*lines):
        monkeypatch.setattr(sys, "stdin", Keyboard("".join(f"{line}\n" for line in lines)))
        monkeypatch.setattr(sys.stderr, "isatty", lambda: True)

    return type_lines


def attempt(options):
    """An import with two questions, in a ledger that has no player "nobody"."""
    if options.match.get("Alder, An") == "nobody":
        raise Refused([Problem("no-player", Verbatim("No such id"))])
    questions = [question for question in (COPY, WHO) if question.id not in options.answers]
    if "Alder, An" in options.match:
        questions.remove(WHO)
    if questions:
        raise Refused(questions)
    return options


def test_a_question_shows_its_place_rows_and_choices(types, capsys):
    types("2", "1")
    options = with_answers(ImportOptions(answers={"earlier": "yes"}), attempt)
    assert options.answers == {"earlier": "yes", COPY.id: "drop", WHO.id: "keep"}
    printed = capsys.readouterr()
    assert "Question 1 of 2\ngames.csv:4: A copy?\n    A 1-0 B\n  1  Keep\n  2  Drop\n  q  Stop" in printed.err
    assert printed.out == ""


def test_full_width_digits_are_understood_and_anything_else_is_asked_again(types, capsys):
    types("", "0", "3", "id=A", "　２", "id=", "１")
    assert with_answers(ImportOptions(), attempt).answers == {COPY.id: "drop", WHO.id: "keep"}
    printed = capsys.readouterr().err
    assert (printed.count("Type one of 1, 2, q:"), printed.count("Type one of 1, 2, id=ID, q:")) == (4, 1)


@pytest.mark.parametrize(("typed", "player"), [("id=L07", "L07"), ("ＩＤ＝Ｌ０７", "L07"), ("id= ０７", "０７")])
def test_another_player_is_named_by_id(types, typed, player):
    types("1", typed)
    assert with_answers(ImportOptions(), attempt).match == {"Alder, An": player}


def test_a_mistyped_id_costs_no_other_answer(types, capsys):
    types("2", "id=nobody", "id=A")
    options = with_answers(ImportOptions(), attempt)
    assert (options.answers, options.match) == ({COPY.id: "drop"}, {"Alder, An": "A"})
    assert "No such id" in capsys.readouterr().err


@pytest.mark.parametrize("lines", [("2", "q"), ("2", "Ｑ"), ("2",)])
def test_stopping_lists_the_open_questions_and_the_answers_so_far(types, capsys, lines):
    types(*lines)
    with pytest.raises(Refused) as refusal:
        with_answers(ImportOptions(), attempt)
    assert refusal.value.questions == [WHO]
    assert f"--answer {COPY.id}=drop\n" in capsys.readouterr().err


def test_the_answers_are_offered_again_when_a_reason_is_still_needed(types, capsys):
    def needing_a_reason(options):
        attempt(options)
        raise LedgerError(Problem("needs-reason", Verbatim("Why?")))

    types("1", "id=A")
    with pytest.raises(LedgerError, match="Why"):
        with_answers(ImportOptions(), needing_a_reason)
    assert f'--answer {COPY.id}=keep --match "Alder, An=A"\n' in capsys.readouterr().err


def test_nothing_is_asked_while_there_is_a_fault(types, capsys):
    def faulty(options):
        raise Refused([Problem("bad", Verbatim("Bad")), COPY])

    types("1")
    with pytest.raises(Refused):
        with_answers(ImportOptions(), faulty)
    assert capsys.readouterr().err == ""


def test_an_import_is_stored_once_answered_and_not_if_stopped(club, types):
    club.file('date,white,black,result\n2026-01-10,"Alder, An",B,1-0')
    types("q")
    stopped = club.attempt("import file.csv --json")
    assert (stopped.code, len(json.loads(stopped.out)["questions"]), club.json("event list")) == (1, 1, [])
    types("1")
    club("import file.csv")
    assert len(club.json("player games A")) == 1


def test_a_game_goes_to_the_player_whose_id_is_typed(club, types):
    types("id=nobody", "id=D")
    club("import", club.file('date,white,black,result\n2026-01-10,"Alder, An",B,1-0'))
    assert [game["opponent"]["id"] for game in club.json("player games B")] == ["D"]


@pytest.mark.parametrize(("reply", "code"), [("y", 0), ("ｙ", 0), ("はい", 0), ("", 1), ("no", 1)])
def test_erasing_needs_a_yes(demo, types, reply, code):
    types(reply)
    assert demo.attempt("player erase L05").code == code
    assert ("Takamizawa" in demo("list")) == bool(code)


def test_a_password_is_typed_until_both_agree(monkeypatch, capsys):
    typed = iter(["", "one", "other", "the same", "the same"])
    monkeypatch.setattr(prompts, "getpass", lambda prompt: next(typed))
    assert prompts.read_new_password() == "the same"
    assert capsys.readouterr().err == "The two passwords differ.\n"
