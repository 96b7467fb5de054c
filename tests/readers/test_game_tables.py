from datetime import date

import pytest

from ledger.dates import day_name, parse_month
from ledger.records import Speed
from tests.readers.reading import attempt, dates, games, refusal, remarks, report, reports

HEADER = "date,white,black,result\n"


def one(result):
    return f'{HEADER}2026-03-07,Ann,Bo,"{result}"\n'


def on(*days):
    return HEADER + "".join(f'"{day}",Ann,Bo,1-0\n' for day in days)


def test_events_casual_games_and_every_column():
    cup, casual = reports("""
        event,date,round,white,black,result,speed,time_control,list
        Club Cup,2026-03-07,1,A,"Birch, Bo",1-0,,90+30,
        ,2026-03-10,,C,D,0-1,blitz,,2026-05
        club  cup,2026-03-14,R2,"Birch, Bo",C,,,90+30,
    """)
    assert (cup.name, day_name(cup.start), day_name(cup.end)) == ("Club Cup", "2026-03-07", "2026-03-14")
    assert cup.pairings[["round", "seconds", "line"]].tolist() == [(1, 7200, 2), (2, 7200, 4)]
    assert (casual.name, casual.pairings[["speed", "list"]].tolist()) == ("", [(Speed.BLITZ, parse_month("2026-05"))])


@pytest.mark.parametrize(
    ("spellings", "result"),
    [
        ("1-0|1 - 0|1:0|1 x 0|1–0|１－０|1|1.0|White|○|'1-0|Jan-00", "1-0"),
        ("½-½|1/2-1/2|1/2|0.5|0,5:0,5|.5-.5|draw|=|Remis|引き分け", "1/2-1/2"),
        ("0-1|0|black wins|●-○|0:01", "0-1"),
        ("+/-|+ - -|+:-|1-0F|1:0K|1-0 (forfeit)|不戦勝", "+/-"),
        ("-/+|- - +|0-1 ff", "-/+"),
        ("-/-|0-0F", "-/-"),
        ("|*|-|postponed", "*"),
    ],
)
def test_results(spellings, result):
    for spelling in spellings.split("|"):
        assert games(one(spelling)) == [f"Ann {result} Bo"], spelling


@pytest.mark.parametrize(
    ("result", "message"),
    [("2-0", '"2-0" is not a result'), ("1-1", "is not a result"), ("2-Jan", "a spreadsheet turned the result")],
)
def test_what_is_no_result(result, message):
    assert refusal(one(result)).startswith("file:2: ")
    assert message in refusal(one(result))


@pytest.mark.parametrize(
    "spelling",
    [
        *("2026/3/17", "17.03.2026", "3/17/2026", "17 Mar 2026", "Tuesday, March 17, 2026", "17. März 2026"),
        *("2026年3月17日(火)", "令和8年3月17日", "２０２６－０３－１７", "2026-03-17T19:30:00", "20260317", "46098"),
    ],
)
def test_dates(spelling):
    assert dates(on(spelling))[0] == "2026-03-17"


def test_the_order_of_day_and_month_is_the_file_s_and_never_a_guess():
    assert dates(on("03/04/2026", "13/04/2026"))[0] == "2026-04-03"
    assert dates(on("03/04/2026", "04/13/2026"))[0] == "2026-03-04"
    (question,) = attempt(on("03/04/2026"))[0].problems
    assert dates(on("03/04/2026"), answers={question.id: "dmy"})[0] == "2026-04-03"
    assert dates(on("03/04/2026"), answers={question.id: "mdy"})[0] == "2026-03-04"
    assert "Read it as 2013-10-26" in refusal(on("13/10/26"))
    assert dates(on("13/10/26", "20/10/26")) == ("2026-10-13", "2026-10-20")
    assert dates(on("26/10/13", "26/10/20")) == ("2026-10-13", "2026-10-20")
    assert "Read it as 2020-03-01" in refusal(on("01/03/2020", "01/06/2026"))
    assert "Read it as 2025-12-05" in refusal(on("05/12/25", "05/01/26"))
    assert dates(on("03/04/2026"), date_order="dmy")[0] == "2026-04-03"
    assert "--date-order" in refusal(on("13/04/2026", "04/14/2026"))


@pytest.mark.parametrize(
    ("spelling", "message"),
    [
        ("3月7日", "have no year. Which is it?"),
        ("7-Mar", "have no year. Which is it?"),
        ("2026-02-30", "is not a date"),
        ("7. marraskuuta 2026", "is not a date"),
        ("", "--date"),
    ],
)
def test_what_is_no_date(spelling, message):
    assert message in refusal(on("2026-03-01", spelling))


def test_the_date_flag_fills_only_gaps():
    assert dates(on("2026-03-01", ""), date=date(2026, 3, 5)) == ("2026-03-01", "2026-03-05")


def test_ditto_marks():
    event = report("大会,日付,白,黒,結果\n春季,2026/3/7,山田,鈴木,1-0\n〃,同上,佐藤,田中,0-1\n")
    assert (event.name, list(map(day_name, event.pairings["day"]))) == ("春季", ["2026-03-07"] * 2)


def test_next_year_s_event_of_the_same_name():
    text = "event,date,white,black,result\nCup,2025-03-07,Ann,Bo,1-0\nCup,2026-03-07,Cy,Ann,1-0\n"
    assert [[who.name for who in each.entrants] for each in reports(text)] == [["Ann", "Bo"], ["Cy", "Ann"]]


@pytest.mark.parametrize(
    "text",
    [
        " RESULT ;Black;　White　;Date (y-m-d)\n0-1;Bo;Ann;2026-03-07",
        "Club night\n\n,,,\nDate\tWhite\tBlack\tResult\n\n2026-03-07\t Ann \tBo\t0-1\nTotal\t\t\t1\n",
        "sep=;\nDatum;Weiß;Schwarz;Ergebnis\n07.03.2026;Ann;Bo;0:1\nDatum;Weiß;Schwarz;Ergebnis\n",
        "対局日,白番,黒番,結果\n2026/3/7,Ann,Bo,黒勝ち",
        "Дата;Белые;Чёрные;Результат\n07.03.2026;Ann;Bo;0:1",
        "Date,White,Black,White points,Black points\n2026-03-07,Ann,Bo,0,1",
        "Date,White,Score,Black,Score\n2026-03-07,Ann,0,Bo,1",
        "Date,Black,Score,White,Score\n2026-03-07,Bo,1,Ann,0",
        "Date,White,Result,,,Black\n2026-03-07,Ann,0,-,1,Bo",
        "Date,White,Black,Winner\n2026-03-07,Ann,Bo,bo",
        "Date         White   Black   Result\n2026-03-07   Ann     Bo      0 - 1\n",
    ],
)
def test_layouts(text):
    assert games(text) == ["Ann 0-1 Bo"]


def test_a_winner_whose_id_looks_like_a_score():
    assert games("Date,White,Black,Winner\n2026-03-07,7,1,1\n2026-03-07,7,2,7") == ["7 0-1 1", "7 1-0 2"]


def test_a_forfeit_split_over_three_cells():
    assert games("Date,White,Result,,,Black\n2026-03-07,Ann,-,-,+,Bo") == ["Ann -/+ Bo"]


@pytest.mark.parametrize(
    ("white", "black", "encoding"),
    [
        ("髙木 浩", "山田 さくら", "cp932"),
        ("Muñoz Iñaki", "Müller Jörg", "cp1252"),
        ("Иванов Иван", "Петров Пётр", "cp1251"),
        ("Ålder Ann", "山田 さくら", "utf-16"),
    ],
)
def test_encodings(white, black, encoding):
    assert games(f"{HEADER}2026-03-07,{white},{black},1-0\n".encode(encoding)) == [f"{white} 1-0 {black}"]


def test_the_encoding_can_be_named():
    saved = f"{HEADER}2026-03-07,Šťastný,Bo,1-0\n".encode("cp1250")
    assert games(saved, encoding="cp1250") == ["Šťastný 1-0 Bo"]
    assert "--encoding" in refusal(saved, encoding="utf-8")
    assert "is not an encoding" in refusal(saved, encoding="czech")


def test_columns_by_heading_or_by_number():
    text = "Päivä,Valkea,Musta,Tulos\n2026-03-07,Ann,Bo,1-0\n"
    assert "--columns" in refusal(text)
    assert games(text, columns="date=Päivä,white=valkea,black=Musta,result=Tulos") == ["Ann 1-0 Bo"]
    for saved in (text, text.partition("\n")[2]):
        assert games(saved, columns="date=1,white=2,black=3,result=4") == ["Ann 1-0 Bo"]
    assert "--columns" in refusal(text, columns="white=2,black=3")
    assert '"Tulo"' in refusal(text, columns="white=Valkea,black=Musta,result=Tulo")


def test_a_row_typed_twice_is_left_for_the_import_to_judge():
    text = "date,round,white,black,result\n" + "2026-03-07,1,Ann,Bo,1-0\n" * 2
    assert len(games(text)) == 2
    assert remarks(text) == ""


def test_events_whose_names_differ_only_in_a_sign_are_two():
    text = f"event,{HEADER}Open 1700+,2026-03-07,Ann,Bo,1-0\nOpen 1700-,2026-03-07,Cy,Di,1-0\n"
    assert [event.name for event in reports(text)] == ["Open 1700+", "Open 1700-"]


def test_players_without_colours():
    assert not report("Date,Player 1,Player 2,Result\n2026-03-07,Ann,Bo,1-0").pairings["colours"].any()


def test_byes():
    text = HEADER + "2026-03-07,Ann,bye,1\n2026-03-07,BYE,Bo,0-1\n2026-03-07,Cy,,half bye\n2026-03-07,Di,bye,0\n"
    assert games(text) == ["Ann bye", "Bo bye", "Cy half bye"]
    assert games(HEADER + "2026-03-07,Ann,Frei,1-0") == ["Ann 1-0 Frei"]


PAIRINGS = """
    Frühlings-Open
    1. Runde am 07.03.2026 um 10:00
    Br.;Nr.;;Name;Elo;Pkt.;Ergebnis;Pkt.;;Name;Elo;Nr.
    1;1;GM;Alder Ann;2500;0;1 - 0;0;;Birch Bo;1700;3
    2;2;;Cedar Cy;1800;0;½;;;nicht ausgelost;;
    2. Runde am 08.03.2026 um 10:00
    Br.;Nr.;;Name;Elo;Pkt.;Ergebnis;Pkt.;;Name;Elo;Nr.
    1;2;;Cedar Cy;1800;½;- - +;1;GM;Alder Ann;2500;1
"""


def test_a_pairing_program_s_list_of_rounds():
    assert games(PAIRINGS) == ["Alder Ann 1-0 Birch Bo", "Cedar Cy half bye", "Cedar Cy -/+ Alder Ann"]
    assert (report(PAIRINGS).name, dates(PAIRINGS)) == ("Frühlings-Open", ("2026-03-07", "2026-03-08"))
    assert report(PAIRINGS).pairings["round"].tolist() == [1, 1, 2]


def test_not_paired_in_an_unknown_language_is_no_player():
    assert '"nenasazen" stands in an opponent\'s place' in refusal(PAIRINGS.replace("nicht ausgelost", "nenasazen"))


def test_other_columns_can_say_that_a_game_does_not_count():
    text = """
        Date,White,Black,Result,Notes,Rated,Opening
        2026-03-07,Ann,Bo,1-0,by default,yes,
        2026-03-07,Cy,Di,1-0,a long game,,Ruy Lopez
        2026-03-07,Ed,Fi,1-0,,no,
    """
    assert games(text) == ["Ann +/- Bo", "Cy 1-0 Di"]
    for remark in ('not read: "Opening"', 'file:4: this game has "no"'):
        assert remark in remarks(text)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("2026-03-07,Alder, Ann,Bo,1-0", "file:2: the row has more cells than the header"),
        ('2026-03-07,"Ann,Bo,1-0\n2026-03-07,Cy,Di,1-0', "file:2: a quotation mark in this row is not closed"),
        ("2026-03-07,Ann,,1-0", "file:2: this game has no black player"),
        ("2026-03-07,Ann,#REF!,1-0", "file:2: this game has no black player"),
        ("2026-03-07,Ann,Bo,1-0\nCy - Di 1-0", 'file:3: "Cy - Di 1-0" looks like a game'),
    ],
)
def test_a_damaged_row_loses_no_game(rows, message):
    assert message in refusal(f"{HEADER}{rows}\n")


def test_every_problem_is_listed_from_the_top():
    reading, _ = attempt(HEADER + "2026-03-07,Ann,Bo,2-0\nsoon,Cy,Di,1-0\n2026-03-07,Ed,Fi,3-0\n")
    assert [problem.line for problem in reading.problems] == [2, 3, 4]


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b"", "the file is empty"),
        (b"%PDF-1.7", "this is a PDF"),
        (b"<html><table>", "a web page"),
        (b"id,name,rating\nA,Ann,1800\n", "elobook player import"),
    ],
)
def test_other_kinds_of_file_are_named(saved, message):
    assert message in refusal(saved)
