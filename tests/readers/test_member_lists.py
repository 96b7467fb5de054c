from datetime import date

import pytest

from ledger.records import Speed
from tests.readers.reading import Rating, Row, attempt_members, member_refusal, members


def test_every_column():
    (ann,) = members("""
        id,name,native_name,fide_id,birth_year,sex,federation,club,title,guest,rating,k,career_games,peak,last_played,inactive,blitz_rating,blitz_k
        007,"Alder, Ann",榛木 杏,9900012,1990,f,jpn,Quay,wfm,yes,"2,146",20,0,2200,2025-11,yes,1900,40
    """)
    standard = Rating(Speed.STANDARD, 2146, 20, 0, 2200, date(2025, 11, 1).toordinal(), True)
    ratings = standard, Rating(Speed.BLITZ, 1900, 40)
    assert ann == Row("Alder, Ann", 2, "007", 9900012, 1990, "榛木 杏", "F", "JPN", "Quay", "WFM", True, ratings)


@pytest.mark.parametrize(
    "text",
    [
        "Name;Vorname;Geburtsjahr;Geschlecht;Elo\nAlder;Ann;1990;weiblich;1800",
        "Nom;Prénom;Né(e) le;Sexe;Elo\nAlder;Ann;25/06/1990;F;1800",
        "Name,Surname,DOB,Gender,Rating\nAnn,Alder,1990-06-25,Female,1800.0",
        'Name,Surname,Born,Sex,Rating\n"Alder, Ann",Alder,1990,F,1800',
        'Members\n\nID_No,Name,Sex,Birthday,Rtg_Nat,Rtg_Int\n,"Alder, Ann",f,00.00.1990,1800,2000\nAverage,,,,1800,',
        "NAME;COUNTRY;BIRTHDAY;GENDER;TITLE;IDFIDE;ELOFIDE;IDNAT;ELONAT;KCOEFF\nAlder, Ann;;1990;f;;0;0;;1800;",
        "氏名\t生年月日\t性別\tレーティング\nAlder, Ann\tH2.6.25\t女\t１８００",
    ],
)
def test_layouts(text):
    (ann,) = members(text)
    assert ann._replace(line=0) == Row("Alder, Ann", birth_year=1990, sex="F", ratings=(Rating(0, 1800),))


def test_the_japanese_national_list():
    (taro,) = members("ID,Name,氏名,Standard,Rapid\nN00000001,Yamada Taro,山田 太郎,1800,UR\n".encode("cp932"))
    assert taro == Row("Yamada Taro", 2, "N00000001", native_name="山田 太郎", ratings=(Rating(0, 1800),))


def test_the_speed_of_a_plain_rating():
    assert members("name,rating\nAnn,1800", speed=Speed.RAPID)[0].ratings[0].speed == Speed.RAPID
    assert members("name,rating,speed\nAnn,1800,blitz")[0].ratings[0].speed == Speed.BLITZ


def test_zero_for_several_players_is_no_id():
    assert [each.id for each in members("id,name\n0,Ann\n0,Bo\n1,Cy")] == ["", "", "1"]
    assert [each.id for each in members("id,name\n0,Ann\n1,Cy")] == ["0", "1"]


def test_a_total_is_no_player_but_a_player_may_be_called_sum():
    assert [each.name for each in members("name,rating\nSum Li,1500\nTotal,1500")] == ["Sum Li"]


def test_one_federation():
    assert [each.name for each in members("name,fed\nAnn,JPN\nBo,NOR", federation="jpn")] == ["Ann"]
    assert "no players of JAP" in member_refusal("name,fed\nAnn,JPN", federation="JAP")


def test_columns_that_are_not_read_are_named_and_can_be_chosen():
    text = "Spielerin,Name,DWZ\nx,Ann,1800"
    assert list(map(str, attempt_members(text)[0].assumptions)) == ['columns not read: "Spielerin", "DWZ"']
    assert members(text, columns="rating=DWZ")[0].ratings == (Rating(Speed.STANDARD, 1800),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,rating\nAnn,18OO", '2: "18OO" is not a rating'),
        ("name,rating\nAnn,18000", '2: "18000" is not a rating'),
        ("name,born\nAnn,25/06/10", '2: "25/06/10" is not a year of birth'),
        ("name,fide_id\nAnn,9.9E+06", '2: "9.9E+06" is not a FIDE id'),
        ("id,name\n1.23457E+11,Ann", "2: a spreadsheet cut the id down"),
        ("name,rating\n,1800", "2: this row has no name and no id"),
        ("name,rating\nAlder, Ann,1800", "2: the row has more cells than the header"),
        ("name,rating,rating\nAnn,1,2", "1: columns 2 and 3 are both headed as rating"),
        ("Ann,1800\nBo,1700", "--columns"),
        ("date,white,black,result\n2026-03-07,Ann,Bo,1-0", "elobook import"),
    ],
)
def test_refusals(text, message):
    assert message in member_refusal(text)


def test_a_row_of_punctuation_is_no_member():
    assert "3: this row has no name and no id" in member_refusal("id,name\nA,Ann\n```\n")


def test_a_page_is_read_in_the_charset_that_it_declares():
    page = '<meta charset="windows-1250"><table><tr><th>id<th>name<tr><td>A<td>Wrzos, Michał</table>'
    assert [member.name for member in members(page.encode("cp1250"), "members.html")] == ["Wrzos, Michał"]


def test_a_russian_row_number_is_not_a_french_name():
    assert [member.name for member in members("Ном.,Имя\n1,Ольхова Анна")] == ["Ольхова Анна"]
