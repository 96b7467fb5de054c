"""What is asked about people, and what an answer does."""

from itertools import permutations

import pytest

from ledger.records import Entrant
from tests.identity.files import answer, count, game, trf
from tests.identity.rolls import crosstable, paired, sheet

TREES = ["Ann Alder", "Bob Birch", "Cyd Cedar", "Dee Dogwood", "Eva Elmstead", "Flo Firwood", "Gus Gumtree"]
STRANGERS = ["Ida Ironwood", "Jo Juniper", "Kit Kauri", "Lu Larch", "Max Maple", "Ned Nutmeg", "Oz Oak"]


def ids(result):
    return {question.id: [choice.id for choice in question.choices] for question in result.questions}


def test_both_sides_are_shown_but_no_birth_year(club):
    club("player edit B --club North --federation NOR")
    message = club.refusal("import", club.file(trf(("Birch, Bo", "", 1962), ("Cedar, Cy", "", ""))))
    assert "In the file: Birch, Bo (JPN)" in message
    assert "In the ledger: Birch, Bo (id B, FIDE id 9900021, North, NOR)" in message
    assert not any(year in message for year in ("1961", "1962"))


def test_no_answer_changes_another_question_or_whom_a_choice_names(people):
    (birch,) = people.add("Birch, Bo")
    names = ["Bo Burch", "Bo Burche", "Eva Elmstead", "Eva Elmsted", "Birch, Bob"]
    roll = sheet(*((name, "Zed Zelkova") for name in names))
    asked = ids(people.identify(roll))
    assert len(asked) == 4
    for one, choices in asked.items():
        for choice in choices:
            rest = ids(people.identify(roll, answers={one: choice}))
            assert rest == {other: asked[other] for other in asked if other != one}

    burch, burche, elmsted, bob = asked
    answers = {burch: f"p{birch}", burche: asked[burche][0], elmsted: asked[elmsted][0], bob: "new"}
    numbers = people.identify(roll, answers=answers).numbers
    assert numbers["Bo Burch"] == numbers["Bo Burche"] == birch != numbers["Birch, Bob"]
    assert numbers["Eva Elmsted"] == numbers["Eva Elmstead"]


def test_the_order_of_the_rows_changes_no_verdict(people):
    people.add("Yang, Li")
    games = [("Li Yang", "Zed Zelkova", 1), ("Yang, Li", "Yu Yew", 1), ("Li, Yang", "Oz Oak", 1)]
    for order in permutations(games):
        result = people.identify(sheet(*order, ("Zed Zelkowa", "Oz Oak", 2)))
        assert (len(result.questions), result.numbers["Yang, Li"], len(set(result.numbers.values()))) == (1, 1, 7)


@pytest.mark.parametrize("how", ["answers", "new"])
def test_a_newcomer_in_two_waiting_reports_is_one_person(people, how):
    people.add("Alder, Ann")
    reports = [sheet(("Anna Alder", "Zed Zelkova"), file=file) for file in ("a.csv", "b.csv")]
    said = [{"new": ("Anna Alder",)}] * 2
    if how == "answers":
        said = [{"answers": dict.fromkeys(ids(people.identify(report)), "new")} for report in reports]
    first, second = (people.identify(report, **options) for report, options in zip(reports, said, strict=True))
    assert (second.asked, second.numbers) == ([], first.numbers)


def test_an_answer_lapses_when_a_namesake_joins_meanwhile(people):
    people.add(Entrant("John Smith", id="J1"), Entrant("John Smith", id="J2"))
    reports = [sheet(("John Smith", "Zed Zelkova"), file=file) for file in ("a.csv", "b.csv")]
    first, second = (dict.fromkeys(ids(people.identify(report)), "new") for report in reports)
    people.identify(reports[0], answers=first)
    (question,) = people.identify(reports[1], answers=second).questions
    assert len(question.choices) == 4


@pytest.mark.parametrize("flag", ["--all-new", "--new 'Alder, Ann'"])
@pytest.mark.parametrize("born", [1990, 1991])
def test_no_second_player_with_one_name_and_fide_id(club, flag, born):
    assert club.games(trf(("Alder, Ann", 9900012, born), ("Cedar, Cy", "", "")), flag)["players_added"] == 0
    assert count(club, "A") == 1


def test_a_shared_name_is_asked_about_again_when_its_sheet_grows(club):
    club("player add 'Alder, Ann' --id A2 --namesake")
    club.games(game("Ann Alder"), "--match 'Ann Alder=A2'")
    grown = game("Ann Alder") + "\nCup,2026-01-17,Ann Alder,C,1-0"
    assert "more than one person" in club.refusal("import", club.file(grown))


def test_a_shared_name_is_asked_about_for_each_event(people):
    one, other = people.add(Entrant("John Smith", id="J1"), Entrant("John Smith", id="J2"))
    reports = [sheet(("John Smith", "Zed Zelkova"), file=file) for file in ("a.csv", "b.csv")]
    assert list(ids(people.identify(*reports)).values()) == [[f"p{one}", f"p{other}", "new"]] * 2


class TestRowsThatWereReadBefore:
    def test_ask_nothing_and_add_nobody(self, people):
        people.add("Alder, Ann")
        result = people.identify(sheet(("Ann Adler", "Yu Yew"), ("Ann Alder", "Oz Oak"), is_new=[False, True]))
        assert result.numbers == {"Ann Adler": 0, "Yu Yew": 0, "Ann Alder": 1, "Oz Oak": 2}

    def test_are_evidence(self, people):
        people.add("Alder, Ann")
        result = people.identify(sheet(("Ann Alder", "Yu Yew", 1), ("Ann Adler", "Oz Oak", 1), is_new=[False, True]))
        assert (result.asked, len(result.new)) == ([], 2)


class TestOneCause:
    @staticmethod
    def misspelt(count):
        return sheet(*((f"{name}s", "Zed Zelkova") for name in TREES[:count]))

    @pytest.mark.parametrize(("doubts", "questions"), [(5, 5), (6, 1)])
    def test_many_doubts_are_one_question(self, people, doubts, questions):
        people.add(*TREES)
        assert len(people.identify(self.misspelt(doubts)).questions) == questions

    @pytest.mark.parametrize(("choice", "questions", "added"), [("same", 0, 1), ("new", 0, 7), ("each", 6, 7)])
    def test_its_choices(self, people, choice, questions, added):
        people.add(*TREES)
        (question,) = people.identify(self.misspelt(6)).questions
        result = people.identify(self.misspelt(6), answers={question.id: choice})
        assert (len(result.questions), len(result.new)) == (questions, added)

    def test_two_who_may_be_one_player_are_still_asked_about(self, people):
        people.add(*TREES)
        roll = crosstable([*(f"{name}s" for name in TREES), "Ann Adler"])
        (question,) = people.identify(roll).questions
        assert [question.line for question in people.identify(roll, answers={question.id: "same"}).questions] == [1, 8]

    def test_one_name_can_be_taken_out(self, people):
        people.add(*TREES)
        (question,) = people.identify(self.misspelt(6)).questions
        result = people.identify(self.misspelt(6), answers={question.id: "new"}, match={"Ann Alders": "EB1"})
        assert (result.asked, result.numbers["Ann Alders"], len(result.new)) == ([], 1, 6)

    def test_a_file_in_reverse_with_many_newcomers(self, people):
        people.add(*TREES)
        roll = paired([" ".join(reversed(name.split())) for name in TREES + STRANGERS])
        (question,) = people.identify(roll).questions
        assert str(question.phrase) == "7 names are other names in reverse"
        assert len(people.identify(roll, answers={question.id: "same"}).new) == 7

    @pytest.mark.parametrize(("wrong", "right", "kind"), [(5, 0, "who"), (6, 5, "not-fide-ids"), (6, 6, "who-many")])
    def test_ids_that_are_not_fide_ids(self, people, wrong, right, kind):
        stored = [Entrant(name, fide_id=9900000 + at) for at, name in enumerate(TREES + STRANGERS)]
        people.add(*stored)
        entrants = [entrant._replace(fide_id=entrant.fide_id - 5000000) for entrant in stored[:wrong]]
        roll = sheet(*((entrant, "Zed Zelkova") for entrant in entrants + stored[7 : 7 + right]))
        assert {question.kind for question in people.identify(roll).questions} == {kind}

    def test_going_by_the_names_stores_no_id(self, people):
        people.add(*(Entrant(name, fide_id=9900000 + at) for at, name in enumerate(TREES)))
        roll = crosstable([Entrant(name, fide_id=4400000 + at) for at, name in enumerate([*TREES, "Oz Oak"])])
        (question,) = people.identify(roll).questions
        result = people.identify(roll, answers={question.id: "names"})
        assert list(result.numbers.values()) == list(range(1, 9))
        assert (people.player(1).fide_id, people.player(8).fide_id) == (9900000, 0)


class TestErasedPlayers:
    @pytest.fixture
    def erased(self, club):
        club.games(game("Bo Birch"))
        club("player erase B --yes")
        return club

    def test_an_old_file_asks_nothing(self, erased):
        receipt = erased.games(game("Bo Birch"))
        assert (receipt["games"], receipt["players_added"]) == (0, 0)

    @pytest.mark.parametrize("name", ["Bo Birch", "B", "erased-2"])
    @pytest.mark.parametrize(("choice", "games", "added"), [("It is Erased", 2, 0), ("It is a new player", 1, 1)])
    def test_a_new_game_is_a_question(self, erased, name, choice, games, added):
        on_the_same_day = game(name, "C", event="Shield")
        flag = answer(erased.refusal("import", erased.file(on_the_same_day)), choice)
        assert erased.games(on_the_same_day, flag)["players_added"] == added
        assert count(erased, "erased-2") == games
        assert erased.games(on_the_same_day)["games"] == 0

    def test_so_is_one_under_their_fide_id(self, erased):
        report = trf(("Birch, Bo", 9900021, 1961), ("Cedar, Cy", "", ""), day=20)
        assert "was erased" in erased.refusal("import", erased.file(report))

    def test_a_living_namesake_takes_new_games_and_no_old_ones(self, erased):
        erased("player add 'Bo Birch' --id B2 --namesake")
        assert erased.games(game("Bo Birch"))["games"] == 0
        erased.games(game("Bo Birch", "C", day=20, event="Shield"), name="shield.csv")
        assert (count(erased, "erased-2"), count(erased, "B2")) == (1, 1)
