"""What elobook writes, elobook reads."""

import pytest

from tests.readers.reading import games

MEMBERS = """
    id,name,fide_id,birth_year,sex,federation,club,title,rating,k,peak,inactive,rapid_rating
    007,"Ålder, Ann",,1990,F,JPN,=Quay,WFM,2146,20,2200,,2080
    17,=1+1,,2012,M,NOR,@home,,1500,40,1500,,
    -B,山田 太郎,9900021,1961,M,,"Quay; ""East"" side",GM,2500,10,2600,yes,2400
"""
IN_ASCII = {"Ålder, Ann": "Alder, Ann", "山田 太郎": "ShanTian TaiLang"}
SHARED = ("name", "birth_year", "federation", "title", "rating", "k")


@pytest.mark.parametrize(
    ("layout", "more"),
    [
        ("csv", ("id", "club", "peak", "inactive", "fide_id", "sex")),
        ("xlsx", ("id", "club", "peak", "inactive", "fide_id", "sex")),
        ("fide-txt", ("inactive", "fide_id", "sex")),
        ("fide-xml", ("inactive", "fide_id", "sex")),
        ("vega", ("id", "fide_id", "sex")),
        ("swiss-manager", ("id", "club", "fide_id")),
    ],
)
@pytest.mark.parametrize("speed", ["standard", "rapid"])
def test_a_list(bare, layout, more, speed):
    bare("init")
    bare.players(MEMBERS)
    bare(f"list --speed {speed} --birth-years --format {layout} --output exported")
    other = bare.at(bare.folder / "other.db")
    other("init")
    other("player import exported --list 2025-12" + f" --speed {speed}" * (layout == "vega"))

    def listed(ledger):
        return [[row[key] for key in (*SHARED, *more)] for row in ledger.json(f"list --speed {speed} --birth-years")]

    expected = listed(bare)
    if layout == "fide-txt":
        expected = [[IN_ASCII.get(name, name), *rest] for name, *rest in expected]
    assert listed(other) == expected
    assert len(listed(bare)) == (3 if speed == "standard" else 2)


def test_an_event(bare):
    bare("init")
    bare.games("""
        event,date,round,white,black,result,time_control
        Cup,2026-03-07,1,"Ålder, Ann",山田 太郎,1-0,15+10
        Cup,2026-03-07,1,"Cedar, Cy",bye,1,15+10
        Cup,2026-03-08,2,山田 太郎,"Cedar, Cy",1/2-0,15+10
        Cup,2026-03-09,3,"Cedar, Cy","Ålder, Ann",-/+,15+10
    """)
    bare("event show 1 --format trf --output cup.trf")
    assert set(games((bare.folder / "cup.trf").read_bytes())) == {
        "Ålder, Ann 1-0 山田 太郎",
        "Cedar, Cy bye",
        "山田 太郎 1/2-0 Cedar, Cy",
        "Cedar, Cy -/+ Ålder, Ann",
    }
    other = bare.at(bare.folder / "other.db")
    other("init")
    (event,) = other.json("import cup.trf")["events"]
    assert [event[key] for key in ("name", "speed", "start", "end")] == ["Cup", "rapid", "2026-03-07", "2026-03-09"]
    again = bare.json("import cup.trf")
    assert (again["games"], again["players_added"], again["warnings"]) == (0, 0, [])
