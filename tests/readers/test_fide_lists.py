import pytest

from ledger.readers.files import text as text_files
from ledger.readers.members import fide_txt
from ledger.readers.members.fixed_width import cut_columns
from ledger.records import Speed
from tests.readers.reading import Rating, Row, member_refusal, members, refusal, zipped

START = f"{'ID Number':15}{'Name':61}Fed Sex Tit  WTit OTit           FOA "
ANN, BO = f"{9900012:<15}{'Alder, Ann':61}JPN F   WFM  WFM{'':21}", f"{9900021:<15}{'Birch, Bo':61}NOR M{'':32}"
COMBINED = f"""\
{START}SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag
{ANN}2146  7   20 2080  0   40              1990  wi
{BO}0     0   0                            0000
"""
SINGLE = f"{START}OCT26 Gms K  B-day Flag\n{ANN}2146  7   20 1990  w\n"
XML = """\
<?xml version="1.0" encoding="utf-8"?>
<playerslist>
<player><fideid>9900012</fideid><name>Alder, Ann</name><country>JPN</country><sex>F</sex><title>WFM</title>
<rating>2146</rating><games>7</games><k>20</k><rapid_rating>2080</rapid_rating><rapid_k>40</rapid_k>
<blitz_rating/><birthday>1990</birthday><flag>wi</flag></player>
<player><fideid>9900021</fideid><name>Birch, Bo</name><country>NOR</country><sex>M</sex><rating>0</rating></player>
</playerslist>
"""
RATINGS = (
    Rating(Speed.STANDARD, 2146, 20, inactive=True, games=7),
    Rating(Speed.RAPID, 2080, 40, inactive=True),
)
PLAYERS = [
    Row("Alder, Ann", 0, "", 9900012, 1990, sex="F", federation="JPN", title="WFM", ratings=RATINGS),
    Row("Birch, Bo", 0, "", 9900021, sex="M", federation="NOR"),
]


def players(*arguments, **options):
    return [each._replace(line=0) for each in members(*arguments, **options)]


@pytest.mark.parametrize(
    "saved",
    [
        COMBINED,
        COMBINED.replace("\n", "   \r\n").encode("utf-8-sig"),
        "".join(row[:109] + row[113:] for row in COMBINED.splitlines(keepends=True)),
        COMBINED.replace("WFM  WFM" + " " * 21, "WFM  WFM  IA,IO,FT,NA,FA,SI,DI "),
        zipped({"players_list.txt": COMBINED}),
        XML,
        zipped({"players_list.xml": XML}),
    ],
    ids=["txt", "windows", "no FOA", "pushed along", "zipped txt", "xml", "zipped xml"],
)
def test_layouts(saved):
    assert players(saved) == PLAYERS


@pytest.mark.parametrize("saved", [COMBINED.replace("\n", "\r\n"), XML], ids=["txt", "xml"])
def test_a_list_is_read_in_pieces(saved, monkeypatch):
    monkeypatch.setattr(fide_txt, "BATCH", 1)
    for size in range(150, 170):
        monkeypatch.setattr(text_files, "_PIECE", size)
        assert players(saved) == PLAYERS


def test_cells_that_differ_in_any_script_are_told_apart():
    titles = ["日本国際師", "中本国際師", "日本国際士", "GM   ", "日本国際師"]
    columns = cut_columns([f"1 {title}x" for title in titles], {"title": slice(2, 7)})
    assert list(columns["title"]) == titles


def test_a_name_that_holds_the_wanted_code_is_not_of_that_federation():
    assert players(COMBINED.replace("Alder", "Norén"), federation="nor") == PLAYERS[1:]


def test_one_federation():
    assert players(COMBINED, federation="NOR") == players(XML, federation="NOR") == PLAYERS[1:]


def test_a_single_speed_list_takes_its_speed_from_its_name_or_the_flag():
    assert members(SINGLE, "blitz_rating_list.txt")[0].ratings == (Rating(Speed.BLITZ, 2146, 20, games=7),)
    assert members(zipped({"rapid_rating_list.txt": SINGLE}), "list.zip")[0].ratings[0].speed == Speed.RAPID
    assert members(SINGLE, "blitz.txt", speed=Speed.STANDARD)[0].ratings[0].speed == Speed.STANDARD
    assert "--speed" in member_refusal(SINGLE, "list.txt")


def test_a_federation_with_a_full_stop():
    assert players(COMBINED.replace("NOR ", "NOR."), federation="NOR") == PLAYERS[1:]
    assert members("name,federation\nAnn,FRA.", federation="FRA")[0].federation == "FRA"


def test_a_short_number_is_a_ledger_s_own_id():
    ann = members(COMBINED.replace("9900012", "17     "))[0]
    assert (ann.id, ann.fide_id) == ("17", 0)


def test_damage():
    assert "2: the columns of" in member_refusal(COMBINED.replace("2146  7", "21 46 x"))
    assert "2: the columns of" in member_refusal(SINGLE.replace("     2146", "2146"), speed=Speed.RAPID)
    assert "cut short" in member_refusal(XML[:-30])
    assert "holds 2 files" in member_refusal(zipped({"a.txt": COMBINED, "b.txt": COMBINED}))


@pytest.mark.parametrize("saved", [COMBINED, XML], ids=["txt", "xml"])
def test_a_list_is_not_results(saved):
    assert "elobook player import" in refusal(saved)
