import pytest

from ledger.records import Speed
from tests.readers.reading import Rating, Row, member_refusal, members, refusal, zipped

WITH_BIRTHDAYS = """\
 ID_NUMBER NAME                             TITLE COUNTRY JAN05 GAMES BIRTHDAY FLAG
   9900012  Ålder, Ann                       wf    JPN     2146    0   25.06.67  wi
   9900021  Birch, Bo M                            NOR     2371   12   01.02.00
   9900030  Cedar, Cy                        g     ENG     2501    4     .  .
"""
WITH_YEARS = """\
ID number Name                              TitlFed  Jan08 GamesBorn  Flag
 9900012  Ålder, Ann                        wf  JPN  2146    0  1967  wi
 9900021  Birch, Bo M                           NOR  2371   12  2000
 9900030  Cedar, Cy                         g   ENG  2501    4
"""
ANN = Rating(Speed.STANDARD, 2146, inactive=True)
BO = Rating(Speed.STANDARD, 2371, games=12)
CY = Rating(Speed.STANDARD, 2501, games=4)
PLAYERS = [
    Row("Ålder, Ann", 2, "", 9900012, 1967, sex="F", federation="JPN", title="WFM", ratings=(ANN,)),
    Row("Birch, Bo M", 3, "", 9900021, 2000, federation="NOR", ratings=(BO,)),
    Row("Cedar, Cy", 4, "", 9900030, federation="ENG", title="GM", ratings=(CY,)),
]


@pytest.mark.parametrize(
    "saved",
    [
        WITH_BIRTHDAYS,
        WITH_YEARS,
        WITH_BIRTHDAYS.replace("\n", "   \r\n") + "\x1a",
        WITH_YEARS.replace("NOR ", "NOR."),
        WITH_YEARS.replace("  ", "\xa0 "),
        zipped({"JAN05FRL.TXT": WITH_BIRTHDAYS}),
    ],
    ids=["birthdays", "years", "dos", "full stop", "pasted", "zipped"],
)
def test_layouts(saved):
    assert members(saved) == PLAYERS


def test_a_dos_code_page():
    assert members(WITH_YEARS.encode("cp850"), encoding="cp850") == PLAYERS


def test_a_birth_year_is_not_taken_for_a_missing_rating():
    bo = members(WITH_YEARS.replace("2371   12", " " * 9))[1]
    assert (bo.birth_year, bo.ratings) == (2000, ())


def test_what_is_refused():
    assert "3: the columns of" in member_refusal(WITH_YEARS.replace("2371", "23 71 x"))
    assert "elobook player import" in refusal(WITH_YEARS)
