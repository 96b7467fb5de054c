"""A spelling may lose information, but may not contradict."""

import pytest

from ledger.records import Entrant
from tests.identity.rolls import crosstable, paired, sheet

OTHERS = ["Alder, Ann", "Birch, Bo", "Cedar, Cy", "Dogwood, Di"]


@pytest.mark.parametrize(
    ("stored", "written"),
    [
        ("García López, Juan", "GARCIA LOPEZ, JUAN"),
        ("García López, Juan", "García López Juan"),
        ("García López, Juan", "Juan Garcia Lopez"),
        ("Juan Garcia Lopez", "García López, Juan"),
        ("van der Birch, Bo", "Bo van der Birch"),
        ("Kim, Min-jun", "Kim Min Jun"),
        ("Nguyễn Văn Hùng", "Nguyen Van Hung"),
        ("Иванов, Олег", "Oleg Ivanov"),
        ("きりしろ あおい", "キリシロ アオイ"),
        ("霧城葵", "霧城 葵"),
    ],
)
def test_a_poorer_or_richer_spelling_is_the_same_player(people, stored, written):
    (number,) = people.add(stored)
    result = people.identify(sheet((written, "Zed Zelkova")))
    assert (result.asked, result.numbers[written]) == ([], number)


CONTRADICTIONS = [
    ("Yang, Li", "Li, Yang"),
    ("García López, Juan", "López García, Juan"),
    ("García López, Juan", "Juan López García"),
    ("Juan García López", "Juan López García"),
    ("Kim, Min-jun", "Kim, Jun-min"),
    ("van der Birch, Bo", "Birch, Bo van der"),
    ("Nguyễn Văn Hùng", "Nguyễn Văn Hưng"),
    ("Nguyễn Văn Thành", "Nguyễn Văn Thanh"),
    ("Yang Li", "Li Yang"),
]


@pytest.mark.parametrize(("one", "other"), CONTRADICTIONS)
class TestContradictions:
    def test_are_asked_about_once(self, people, one, other):
        (number,) = people.add(one)
        (question,) = people.identify(sheet((other, "Zed Zelkova"))).questions
        people.identify(sheet((other, "Zed Zelkova")), answers={question.id: f"p{number}"})
        later = people.identify(sheet((other, "Zed Zelkova"), (one, "Zed Zelkova"), file="later.csv"))
        assert (later.asked, later.numbers[one], later.numbers[other]) == ([], number, number)

    def test_among_newcomers_too(self, people, one, other):
        assert len(people.identify(sheet((one, "Zed Zelkova", 1), (other, "Zed Zelkova", 2))).questions) == 1

    def test_once_two_people_each_keeps_their_spelling(self, people, one, other):
        first, second = people.add(one, other)
        result = people.identify(sheet((other, "Zed Zelkova"), (one, "Zed Zelkova")))
        assert (result.asked, result.numbers[one], result.numbers[other]) == ([], first, second)


@pytest.mark.parametrize(("one", "other"), [*CONTRADICTIONS[:2], ("Yang, Li", "Li Yang"), ("Ann Alder", "Ann Adler")])
@pytest.mark.parametrize("is_stored", [False, True])
@pytest.mark.parametrize("meet", [False, True])
def test_spellings_that_meet_or_share_a_round_are_two_people(people, one, other, is_stored, meet):
    if is_stored:
        people.add(one)
    roll = sheet((other, one)) if meet else sheet((other, "Zed Zelkova", 1), (one, "Yu Yew", 1))
    for _ in range(2):
        result = people.identify(roll)
        assert result.asked == []
        assert result.numbers[one] != result.numbers[other]


def test_a_row_that_is_repeated_in_another_spelling_makes_no_second_player(people):
    result = people.identify(sheet(("Alder, Ann", "Bo Birch", 1), ("Ann Alder", "Bo Birch", 1)))
    assert len(result.new) == 2


@pytest.mark.parametrize(
    ("stored", "one", "other"), [("Li Yang", "Yang, Li", "Li, Yang"), ("Jose Pena", "José Peña", "José Pena")]
)
class TestTwoRicherSpellings:
    def test_one_after_the_other(self, people, stored, one, other):
        people.add(stored)
        assert people.identify(sheet((one, "Zed Zelkova"))).asked == []
        assert len(people.identify(sheet((other, "Zed Zelkova"), file="later.csv")).questions) == 1

    def test_in_one_file(self, people, stored, one, other):
        people.add(stored)
        assert len(people.identify(sheet((one, "Zed Zelkova"), (other, "Zed Zelkova"))).questions) == 2


def test_an_alias_has_a_spelling_too(people):
    (number,) = people.add("Alder, Ann")
    people.identify(sheet(("Yang, Li", "Zed Zelkova")), match={"Yang, Li": f"EB{number}"})
    assert people.identify(sheet(("Li Yang", "Zed Zelkova"), file="b.csv")).numbers["Li Yang"] == number
    assert len(people.identify(sheet(("Li, Yang", "Zed Zelkova"), file="c.csv")).questions) == 1


def test_an_alias_of_format_0001_has_only_its_words(people, desk):
    (number,) = people.add("Alder, Ann")
    desk.sql(f"INSERT INTO name_keys VALUES ('ann rowan', {number}), ('rowan ann', {number})")
    for name in ("Rowan, Ann", "Ann Rowan"):
        assert people.identify(sheet((name, "Zed Zelkova"))).numbers[name] == number


def test_what_is_said_of_one_spelling_leaves_a_contradicting_one_alone(people):
    yang, alder = people.add("Yang, Li", "Alder, Ann")
    roll = sheet(("Yang, Li", "Zed Zelkova"), ("Li, Yang", "Zed Zelkova"))
    result = people.identify(roll, match={"Li, Yang": f"EB{alder}"})
    assert (result.numbers["Yang, Li"], result.numbers["Li, Yang"]) == (yang, alder)


class TestReversedNames:
    @pytest.mark.parametrize(
        ("others", "questions"),
        [
            (["Alder Ann"], 0),
            (["Alder Ann", "Birch Bo"], 1),
            (["Alder Ann", "Birch Bo", "Cy Cedar"], 0),
            (["Ann Alder", "Bo Birch", "Cy Cedar"], 0),
        ],
    )
    def test_where_the_family_name_is_known(self, people, others, questions):
        people.add("Yang, Li", *OTHERS)
        assert len(people.identify(sheet(*(("Li Yang", other) for other in others))).questions) == questions

    @pytest.mark.parametrize(
        ("names", "questions"),
        [
            (["Li Yang", "Ann Alder", "Bo Birch", "Cy Cedar"], 1),
            (["Li Yang", "Alder Ann", "Bo Birch", "Cy Cedar"], 2),
            (["Li Yang", "Alder Ann", "Birch Bo", "Cy Cedar"], 0),
        ],
    )
    def test_where_it_is_not(self, people, names, questions):
        people.add("Yang Li", "Ann Alder", "Bo Birch", "Cy Cedar")
        assert len(people.identify(paired(names)).questions) == questions

    @pytest.mark.parametrize(("others", "questions"), [(OTHERS[:1], 0), (OTHERS[:2], 1), (["Elm, Eva", "Fir, Flo"], 1)])
    def test_a_comma_puts_the_family_name_first(self, people, others, questions):
        people.add("Yang, Li", *OTHERS)
        assert len(people.identify(sheet(*(("Li Yang", other) for other in others))).questions) == questions

    def test_a_name_with_a_comma_is_written_like_the_rest(self, people):
        people.add("Li Yang", *OTHERS)
        assert people.identify(sheet(*(("Yang, Li", other) for other in OTHERS))).asked == []

    def test_a_file_with_both_orders(self, people):
        people.add("Yang, Li", *OTHERS)
        result = people.identify(paired(["Li Yang", "Ann Alder", "Yang Li", "Bo Birch"]))
        assert [question.line for question in result.questions] == [3]


def test_in_vietnamese_a_word_without_accents_is_another_word(people):
    people.add("Phan Minh Thành")
    assert len(people.identify(sheet(("Phan Minh Thanh", "Nguyễn Văn Hưng"))).questions) == 1
    assert people.identify(sheet(("Phan Minh Thanh", "Nguyen Van Hung"))).asked == []


def test_another_transcription_is_found_among_many_with_the_given_name(people):
    people.add("Yusupov, Artur", *(f"Player {number}, Artur" for number in range(40)))
    assert len(people.identify(sheet(("Jussupow, Artur", "Zed Zelkova"))).questions) == 1


def test_a_fide_id_that_one_file_gives_holds_against_the_next(people):
    people.add("Elm, Eva")
    one = crosstable([Entrant("Elm, Eva", fide_id=9900099), "Yu Yew"], file="a.trf")
    other = crosstable([Entrant("Elm, Eva", fide_id=9900088), "Yu Yew"], file="b.trf")
    assert people.identify(one, other).asked == ['"Elm, Eva" is a known name, but with another id']


@pytest.mark.parametrize(
    ("stored", "written", "is_asked"),
    [
        ("Fennimoor, Gaspard", "Gaspard Fenimore", True),
        ("Halvorsund, Tobias", "Toby Halvorsund", True),
        ("Halvorsund, William", "Bill Halvorsund", True),
        ("Müller, Hans", "Hans Mueller", True),
        ("霧城 葵", "霧城 あおい", True),
        ("霧城 葵", "霧城あおい", True),
        ("霧城あおい", "霧城 葵", True),
        ("Kirishiro, Aoi", "きりしろ あおい", True),
        ("山田 太郎", "やまだ たろう", True),
        ("やまだ たろう", "山田太郎", True),
        ("井上 舞", "イノウエマイ", True),
        ("佐々木 翔", "ささき しょう", True),
        ("米田 健", "こめだ けん", True),
        ("後藤 健", "ごとう けん", True),
        ("髙橋 一郎", "たかはし いちろう", True),
        ("山田 太郎", "やまもと たろう", False),
        ("山田 太郎", "すずき はなこ", False),
        ("Yusupov, Artur", "Jussupow, Artur", True),
        ("Korchnoi, Viktor", "Kortschnoj, Viktor", True),
        ("Halvorsund, Tobias", "Greta Halvorsund", False),
        ("霧城 葵", "霧城 健太郎", False),
        ("Player 12", "Player 13", False),
        # Either side of each limit: the root of a pet name, the consonants that sound alike, and the slips.
        ("Halvorsund, Edmundas", "Edy Halvorsund", False),
        ("Vo, Shannon", "Vo, Sheenain", False),
        ("Vo, Brannon", "Vo, Breenain", True),
        ("Ravi", "Rami", False),
        ("Ravin", "Ramin", True),
        ("Bo Birch", "Bo Barth", False),
        ("Bob Birch", "Bob Barth", True),
        ("Maximiliana Zelkova", "Maximiliana Zarkota", False),
        ("Maximilianna Zelkova", "Maximilianna Zarkota", True),
        ("林葵", "林茜", False),
        ("霧城葵", "霧城茜", True),
    ],
)
def test_like_names(people, stored, written, is_asked):
    people.add(stored)
    assert len(people.identify(sheet((written, "Yu Yew"))).questions) == is_asked
