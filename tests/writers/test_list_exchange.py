"""The lists for pairing programs, cut up as those programs do it: by byte, and with ids as integers."""

import io
from xml.etree import ElementTree

import pytest

from ledger.views.rating_list import RatingList
from ledger.writers.list_formats import write_list
from tests.readers.reading import members

PLAYER = {"rank": 1, "id": "1", "name": "Alder, Ann", "title": "", "federation": "GER", "rating": 1900, "games": 3}
PLAYER |= {"k": 20, "inactive": False, "fide_id": None, "sex": "M", "birth_year": 1990}
# From FIDE's combined list.
OFFSETS = {"id": 0, "name": 15, "fed": 76, "sex": 80, "title": 84, "other titles": 89}
OFFSETS |= {"standard": 113, "standard games": 119, "standard k": 123, "rapid": 126, "rapid games": 132, "rapid k": 136}
OFFSETS |= {"blitz": 139, "blitz games": 145, "blitz k": 149, "born": 152, "flag": 158}
ROW_BYTES = 162


def exported(layout, *players, speed="standard"):
    columns = {name: [(PLAYER | player)[name] for player in players] for name in PLAYER}
    listing = RatingList("", "2026-03", speed, "", "published", len(players), columns)
    write_list(listing, layout, stream := io.BytesIO())
    return stream.getvalue()


def sliced(data):
    """Each row's cells that are not blank."""
    rows = data.split(b"\r\n")[:-1]
    assert {len(row) for row in rows} == {ROW_BYTES}
    spans = dict(zip(OFFSETS, map(slice, OFFSETS.values(), [*list(OFFSETS.values())[1:], None]), strict=True))
    return [
        {name: row[span].decode("ascii").rstrip() for name, span in spans.items() if row[span].strip()}
        for row in rows[1:]
    ]


def id_numbers(layout, *players):
    data = exported(layout, *players)
    if layout == "fide-txt":
        return [int(row["id"]) for row in sliced(data)]
    return [int(element.text) for element in ElementTree.fromstring(data).iter("fideid")]


@pytest.mark.parametrize("speed", ["standard", "rapid", "blitz"])
def test_fide_txt_has_fide_s_offsets(speed):
    player = {"name": "Müller, Jörg", "fide_id": 9900012, "title": "WFM", "sex": "F", "inactive": True}
    expected = {"id": "9900012", "name": "Muller, Jorg", "fed": "GER", "sex": "F", "title": "WFM"}
    expected |= {speed: "1900", f"{speed} games": "3", f"{speed} k": "20", "born": "1990", "flag": "wi"}
    assert sliced(exported("fide-txt", player, speed=speed)) == [expected]


@pytest.mark.parametrize(
    ("player", "column", "written"),
    [
        ({"name": "n" * 200}, "name", "n" * 60),
        ({"name": "ß" * 60}, "name", "s" * 60),
        ({"name": "Line\r\nBreak\u2028"}, "name", "Line  Break"),
        ({"name": "Иванов, Пётр"}, "name", "Ivanov, Petr"),
        ({"federation": "Scotland"}, "fed", None),
        ({"federation": "日本"}, "fed", None),
        ({"title": "CLUB MASTER"}, "title", None),
        ({"k": 100}, "standard k", None),
        ({"games": 1000}, "standard games", None),
        ({"birth_year": None}, "born", "0000"),
    ],
)
def test_no_value_shifts_a_row(player, column, written):
    data = exported("fide-txt", player)
    (row,) = sliced(data)
    assert (row.get(column), row["standard"]) == (written, "1900")
    assert members(data)[0].ratings[0].rating == 1900


@pytest.mark.parametrize("layout", ["fide-txt", "fide-xml"])
def test_ids_are_integers_that_never_collide(layout):
    # The last two have the same CRC.
    ids = ["007", "7", "9900012", "0", "A3", "７", "²", "9" * 40, "-5", "plumless", "buckeroo"]
    players = [{"id": own_id} for own_id in ids] + [{"id": "F", "fide_id": 9900012}]
    numbers = id_numbers(layout, *players)
    assert len(set(numbers)) == len(players)
    assert [number for number in numbers if number < 10**9] == [7, 9900012]
    assert (numbers[1], numbers[-1]) == (7, 9900012)
    assert max(numbers) < 2**31
    assert id_numbers(layout, *reversed(players)) == numbers[::-1]


@pytest.mark.parametrize("layout", ["fide-txt", "fide-xml"])
def test_a_stand_in_reads_back_as_no_id(layout):
    read = members(exported(layout, {"id": "A3"}, {"id": "007"}, {"fide_id": 9900012}))
    assert [(member.id, member.fide_id) for member in read] == [("", 0), ("007", 0), ("", 9900012)]


def test_fide_xml_keeps_names_whole():
    names = ["Müller, Jörg", "霧城 葵", "<b>A & B</b>", "n" * 200]
    data = exported("fide-xml", *[{"name": name, "sex": "F", "inactive": True} for name in names], speed="rapid")
    players = ElementTree.fromstring(data).findall("player")
    assert data.isascii()
    assert [player.findtext("name") for player in players] == names
    assert [players[0].findtext(tag) for tag in ("rating", "rapid_rating", "rapid_k", "flag")] == [
        "0",
        "1900",
        "20",
        "wi",
    ]


def test_vega():
    data = exported(
        "vega",
        {"id": "N0000001", "name": "Müller, Jörg", "fide_id": 9900012, "title": "FM"},
        {"id": "N00000002", "name": 'Birch; "Bo"', "birth_year": None},
        {"id": "A;3", "name": "=1+1", "sex": "F"},
    )
    assert data.decode().split("\r\n") == [
        "NAME;COUNTRY;BIRTHDAY;GENDER;TITLE;IDFIDE;ELOFIDE;IDNAT;ELONAT;KCOEFF",
        "Müller, Jörg;GER;19900000;m;FM;9900012;0;N0000001;1900;20",
        "Birch, 'Bo';GER;00000000;m;;0;0;0;1900;20",
        "'=1+1;GER;19900000;f;;0;0;0;1900;20",
        "",
    ]
    assert [(member.id, member.birth_year) for member in members(data)] == [("N0000001", 1990), ("", 0), ("", 1990)]
