"""Each game lands on the right person."""

import pytest

from tests.identity.files import answer, count, game, trf


@pytest.mark.parametrize(
    "name", ["A", "a", "Ann Alder", "ALDER  ANN", "alder,ann", "Ánn Ålder", "Ａｎｎ　Ａｌｄｅｒ", "9900012"]
)
def test_the_same_name_or_id_however_typed(club, name):
    assert club.games(game(name))["players_added"] == 0
    assert count(club, "A") == 1


@pytest.mark.parametrize("name", ["霧城 葵", "霧城　葵", "霧城葵", "葵 霧城", "Aoi Kirishiro"])
def test_either_script(club, name):
    club("player add 'Kirishiro, Aoi' --id K --native-name '霧城 葵'")
    assert club.games(game(name))["players_added"] == 0
    assert count(club, "K") == 1


def test_a_name_like_no_other_is_new_and_stored_as_typed(club):
    assert [each["name"] for each in club.games(game("de la Ñ, éva"))["new_players"]] == ["de la Ñ, éva"]


@pytest.mark.parametrize(
    "name", ["Ann Adler", "Anne Alder", "Alder, A.", "Alder", "Ann Marie Alder", "Nan Alder", "AlderAnn", "Ann Elder"]
)
def test_a_near_miss_is_a_question_and_its_answer_is_remembered(club, name):
    assert "It is Alder, Ann (A): --answer" in club.refusal("import", club.file(game(name)))
    club.games(game(name), f"--match '{name}=A'")
    assert club.games(game(name, day=20, event="Shield"))["players_added"] == 0
    assert count(club, "A") == 2


def test_all_questions_come_at_once(club):
    message = club.refusal("import", club.file(game("Ann Adler", "Bo Burch")))
    assert answer(message, "It is Alder, Ann (A)") != answer(message, "It is Birch, Bo (B)")
    assert '--match "Bo Burch=ID"' in message
    assert "--all-new" not in message
    assert club.games(game("Ann Adler", "Bo Burch"), "--all-new")["players_added"] == 2


@pytest.mark.parametrize("flag", ["", "--match 'Eva Elmsted=Eva Elmstead'", "--match 'Eva Elmstead=Eva Elmsted'"])
def test_two_spellings_of_one_newcomer(club, flag):
    sheet = game("Eva Elmstead") + "\nCup,2026-01-11,Eva Elmsted,C,1-0"
    same = answer(club.refusal("import", club.file(sheet)), 'It is the same person as "Eva Elmstead"')
    assert club.games(sheet, flag or same)["players_added"] == 1
    assert count(club, "Eva Elmsted") == count(club, "Eva Elmstead") == 2


def test_like_names_that_play_each_other_are_two_people(club):
    assert club.games(game("John Smith", "Joan Smith"))["players_added"] == 2


def test_namesakes_are_asked_about_for_each_event_but_not_twice(club):
    club("player add 'Ann Alder' --id A2 --namesake")
    assert "It is Ann Alder (A2)" in club.refusal("import", club.file(game("Ann Alder")))
    club.games(game("Ann Alder"), "--match 'Ann Alder=A2'")
    assert club.games(game("Ann Alder"))["games"] == 0
    assert "more than one" in club.refusal("import", club.file(game("Ann Alder", event="Shield", day=20)))
    assert (count(club, "A"), count(club, "A2")) == (0, 1)


def test_new_makes_a_namesake_once_that_is_confirmed(club):
    confirmed = answer(club.refusal("import --new 'Ann Alder'", club.file(game("Ann Alder"))), "It is a new player")
    assert club.games(game("Ann Alder"), f"--new 'Ann Alder' {confirmed}")["players_added"] == 1
    assert club.games(game("Ann Alder"), "--new 'Ann Alder'")["players_added"] == 0
    assert count(club, "A") == 0


def test_a_mistyped_id_is_no_new_player(club):
    club("player add 'Eva Elm' --id 007")
    assert "It is Eva Elm (007)" in club.refusal("import", club.file(game("7")))


@pytest.mark.parametrize(
    "row",
    [
        ("Alder, Ann", 9900021, 1990),
        ("Alder, Ann", 9900012, 1991),
        ("Alder, Ann", 9900013, 1990),
        ("Alder, Amy", 9900012, 1990),
    ],
)
def test_a_contradiction_is_a_question(club, row):
    report = trf(row, ("Dogwood, Di", "", 1970))
    assert "It is Alder, Ann (A)" in club.refusal("import", club.file(report))
    club.games(report, f"--match '{row[0]}=A'")
    assert club.games(trf(row, ("Cedar, Cy", "", ""), event="Later", day=20))["games"] == 1
    assert (count(club, "A"), count(club, "B")) == (2, 0)


def test_an_id_beside_a_shortened_name_is_enough(club):
    assert club.games(trf(("Alder,A", 9900012, ""), ("Cedar, Cy", 9900077, 1985)))["players_added"] == 0
    assert club.json("player show 9900077")["id"] == "C"


def test_namesakes_in_one_report_stay_two_people(club):
    report = trf(("Elm, Eva", "", ""), ("Alder, Ann", "", ""), ("Elm, Eva", "", ""), ("Birch, Bo", "", ""))
    receipts = [club.games(report), club.games(report)]
    assert [(each["games"], each["players_added"]) for each in receipts] == [(2, 2), (0, 0)]


class TestMemberLists:
    def test_different_ids_are_different_people(self, club):
        assert club.players("id,name\nX1,Ann Alder\nX2,Ann Alder\nX3,Ann Adler", "")["players_added"] == 3

    @pytest.mark.parametrize(("rows", "code"), [(5000, 1), (5001, 0)])
    def test_only_a_long_list_is_not_compared_with_like_names(self, club, rows, code):
        club.games(game("Eva Elm"))
        sheet = "\n".join(["id,name", "X,Eva Elms", *(f"X{number}," for number in range(1, rows))])
        assert club.attempt("player import", club.file(sheet)).code == code

    def test_updates_and_repeats(self, club):
        sheet = 'id,name,club\nA,"Rowan, Ann",North\nB,,South'
        assert [club.players(sheet, "")["players_updated"] for _ in range(2)] == [2, 0]
        assert [club.rows()["A"][key] for key in ("name", "club", "rating")] == ["Rowan, Ann", "North", "1800"]
        assert club.json("player show 'Ann Alder'")["id"] == "A"

    def test_a_stranger_under_a_known_id_is_a_question(self, club):
        assert "belongs to Alder, Ann" in club.refusal("player import", club.file("id,name\nA,Eva Elm"))

    def test_a_player_from_a_report_takes_the_club_s_id(self, club):
        club.games(game("Eva Elm"))
        assert club.players("id,name,birth_year\n042,Elm Eva,2001", "")["players_added"] == 0
        assert count(club, "042") == 1

    def test_ratings_need_a_flag_and_one_value(self, club):
        assert "--starting" in club.refusal("player import", club.file("name,rating\nEva Elm,1500"))
        assert "line 2" in club.refusal("player import --starting", club.file("id,name,rating\nE,Eva,1500\nE,Eva,1600"))
        assert "floor" in club.refusal("player import --starting", club.file("name,rating\nEva Elm,1399"))
        club("publish 2026-01")
        assert "2025-12" in club.refusal("player import --list 2026-01", club.file("name,rating\nEva Elm,1500"))


class TestRatingsFromReports:
    REPORT = trf(("Alder, Ann", 9900012, 1990, 2200), ("Elm, Eva", 9900099, 1980, 1800))

    @pytest.mark.parametrize(
        ("flag", "ann", "eva"), [("", 1800, None), ("--ratings guest", 1810, None), ("--ratings start", 1810, 1780)]
    )
    def test_under_fide_s_rules(self, club, flag, ann, eva):
        club.games(self.REPORT, flag)
        club("publish 2026-02")
        assert (club.ratings()["A"], club.ratings().get("9900099")) == (ann, eva)

    def test_under_the_club_s(self, bare):
        bare("init --rules club")
        bare.games(self.REPORT)
        bare("publish 2026-02")
        assert bare.ratings() == {"9900012": 2203, "9900099": 1797}


@pytest.mark.parametrize("text", ["A", "ann", "ALDER ann", "Älder", "Ann Adler", "aldr", "9900012"])
def test_find(club, text):
    assert club.json("player find", text)[0] | {"name": "Alder, Ann", "rating": 1800} == club.json("player find A")[0]
    assert club.json("player find", text)[0]["id"] == "A"


class TestRelativesAndNamesakes:
    GAME = "date,white,black,result,white_fide_id\n2026-01-08,{},A,1-0,{}"

    def test_a_swapped_id_is_not_taken_for_a_short_form_of_the_name(self, club):
        club.players("id,name,fide_id\nG1,Alex Green,3000012\nG2,Alexandra Green,3000021", "")
        assert "It is Alexandra Green (G2)" in club.refusal(
            "import", club.file(self.GAME.format("Alexandra Green", 3000012))
        )

    def test_another_form_of_the_first_kanji_is_a_question(self, club):
        club("player add '髙橋 一郎' --id T")
        assert "It is 髙橋 一郎 (T)" in club.refusal("import", club.file(self.GAME.format("高橋一郎", "")))

    def test_a_national_id_does_not_become_a_fide_id(self, club):
        club("player add 'Elm, Eva' --id 4400123")
        club.games(trf(("Elm, Eva", 4400123, ""), ("Cedar, Cy", "", "")))
        assert club.json("player show 4400123")["fide_id"] is None

    def test_a_sheet_of_games_cannot_be_answered_line_by_line(self, club):
        club.players("id,name\nJ1,John Smith\nJ2,John Smith", "")
        file = club.file("date,white,black,result\n2026-01-08,John Smith,A,1-0\n2026-01-08,John Smith,B,1-0")
        assert "id in place of the name" in club.refusal(
            "import --match 'John Smith@2=J1' --match 'John Smith@3=J2'", file
        )

    def test_a_number_given_to_a_new_member_does_not_bring_the_old_ones_games(self, club):
        club.games(self.GAME.format("C", ""))
        assert "belongs to Cedar, Cy (C)" in club.refusal("player import", club.file('id,name\nC,"Cedar, Peter"'))
        assert club.players('id,name,birth_year\nC,"Rowan, Cy",1985', "")["players_updated"] == 1

    def test_ids_that_lost_their_zeros_make_no_second_members(self, club):
        club.players("id,name\n007,Eva Elm", "")
        assert "It is Eva Elm (007)" in club.refusal("player import", club.file("id,name\n7,Eva Elm"))
        assert club.players("id,name\n7,Finn Fir", "")["players_added"] == 1

    def test_namesakes_without_ids_survive_sorting(self, club):
        rows = ["John Smith,North,1900", "John Smith,South,1500"]
        club.players("\n".join(["name,club,rating", *rows]), "--list 2025-12 --all-new")
        before = club.rows()
        club.players("\n".join(["name,club,rating", *reversed(rows)]))
        assert club.rows() == before
