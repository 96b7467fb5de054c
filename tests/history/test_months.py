"""Files that say which lists they hold."""

import pytest

from ledger.dates import month_name
from ledger.readers.members.months import month_in_name
from tests.prepared import prepared_file

FIDE = """
ID Number      Name                Fed Sex Tit  WTit OTit           FOA {month} Gms K  B-day Flag
9900012        Alder, Ann          JPN F                                {rating}  7   20 1990  w
"""


@prepared_file
def ledger(bare):
    bare("init")


def history(desk):
    return {line["list"]: line["rating"] for line in desk.json("player show Ann")["history"]}


@pytest.mark.parametrize(
    "months",
    [
        "2019-04,2020-01",
        "Apr 19,Jan-20",
        "04/2019,1/2020",
        "04/19,01/20",
        "43556,43831",
        "01/04/2019,01/01/2020",
        "4/1/2019,1/1/2020",
        "2019年4月,令和2年1月",
        "Rating (April 2019),Rating (Januar 2020)",
    ],
)
def test_a_column_or_a_row_for_each_month(ledger, months):
    ledger.players(f"name,{months}\nAnn,1800,1850\nBo,1700,", "")
    assert (history(ledger), ledger.ratings()) == ({"2019-04": 1800, "2020-01": 1850}, {"EB1": 1850})
    if "Rating" not in months:
        first, second = months.split(",")
        long = ledger.players(f"name,month,rating\nAnn,{first},1800\nAnn,{second},1850\nBo,{first},1700", "")
        assert long["outcome"]["code"] == "nothing-new"


@pytest.mark.parametrize("years", ["2019,2020", "Rating 2019,Rating 2020", "2019年,2020-07"])
def test_a_column_for_each_year_is_asked_about(ledger, years):
    ledger.answering("player import", ledger.file(f"name,{years}\nAnn,1800,1850"), month_of_year="07")
    assert history(ledger) == {"2019-07": 1800, "2020-07": 1850}


def test_a_column_for_each_years_fee_is_no_list(ledger):
    ledger.answering("player import", ledger.file("name,2019,2020\nAnn,2000,2500"), month_of_year="none")
    assert history(ledger) == {}


def test_a_year_that_a_spreadsheet_took_for_a_day_is_asked_about(ledger):
    ledger.answering("player import", ledger.file("name,2026-04-19,2026-01-20\nAnn,1800,1850"), day_or_year="year")
    assert history(ledger) == {"2019-04": 1800, "2020-01": 1850}


@pytest.mark.parametrize("months", ["2019-04,2019-55,2019-06", "2019-04,Apr 19,2019-06", "04/11,05/11,06/11"])
def test_a_doubtful_heading_loses_no_list(ledger, months):
    assert "file.csv" in ledger.refusal("player import", ledger.file(f"name,{months}\nAnn,1800,1810,1820"))


def test_other_columns_by_date_are_no_lists(ledger):
    assert ledger.players("name,2026-04,2026-05\nAnn,paid,3", "")["ratings"] == 0


@pytest.mark.parametrize("seasons", ["2011/12,2012/13", "2011-2012,Rating 2012-13"])
def test_a_column_for_each_season_is_asked_about(ledger, seasons):
    ledger.answering("player import", ledger.file(f"name,{seasons}\nAnn,1800,1850"), month_of_year="18")
    assert history(ledger) == {"2012-06": 1800, "2013-06": 1850}


def test_a_date_names_a_list_only_if_it_is_a_first(ledger):
    assert "has ratings" in ledger.refusal("player import", ledger.file("name,date,rating\nAnn,2019-04-17,1800"))
    ledger.players("name,date,rating\nAnn,2019-04-01,1800\nAnn,2020-01-01,1850", "")
    assert history(ledger) == {"2019-04": 1800, "2020-01": 1850}


def test_fides_files_name_their_months(ledger):
    names = [
        ledger.file(FIDE.format(month="APR19", rating=1800), "standard_apr19frl.txt"),
        ledger.file(FIDE.format(month="JAN20", rating=1850), "standard_rating_list.txt"),
        ledger.file(FIDE.format(month="MAY19", rating=1820), "standard_jun19frl.txt"),
    ]
    ledger.answering("player import", *names, which_list="2019-05")
    assert history(ledger) == {"2019-04": 1800, "2019-05": 1820, "2020-01": 1850}
    assert ledger.rows("2019-04")["9900012"]["games"] == "7"


def test_a_fide_id_follows_a_player_through_a_change_of_name(ledger):
    old = FIDE.format(month="APR19", rating=1800).replace("Alder, Ann", "Ivanova, O").replace("1990", "1991")
    ledger("player import", ledger.file(FIDE.format(month="JAN20", rating=1850), "standard.txt"))
    ledger("player import", ledger.file(old, "standard.txt"))
    assert history(ledger) == {"2019-04": 1800, "2020-01": 1850}


def test_the_list_that_is_named_is_the_last_of_a_sheet(ledger):
    ledger.players("name,2019-04,2019-05,2019-06\nAnn,1800,1810,1820", "--list 2019-05")
    assert history(ledger) == {"2019-04": 1800, "2019-05": 1810}


def test_a_month_in_a_files_name():
    months = {"blitz_oct26frl_xml.zip": "2026-10", "JAN02FRL.TXT": "2002-01", "list_2019_04_01.xlsx": "2019-04"}
    assert {name: month_name(month_in_name(name)) for name in months} == months
    assert not any(map(month_in_name, ["juniors19.csv", "saved 2019-04-17.csv", "2019-04 to 2020-03.csv"]))
