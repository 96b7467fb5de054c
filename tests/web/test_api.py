"""The JSON API, and that its manual is true."""

import json
import re
from pathlib import Path

import pytest

from tests.web.reading import Visitor

MANUAL = Path(__file__).parents[2] / "docs" / "api.md"


def test_the_index(reader):
    assert reader.json("/api/lists") == {
        "name": "Quay & Mill",
        "lists": ["2026-02", "2026-01", "2025-12"],
        "coming": "2026-03",
        "speeds": ["standard", "rapid", "blitz"],
    }


def test_following_next_gives_the_list_of_the_command_line(tangled, reader):
    url, rows, pages = "/api/lists/2026-02?per_page=3", [], 0
    while url:
        found = reader.json(url)
        url, rows, pages = found["next"], rows + found["players"], pages + 1
    assert (pages, found["total"], found["edition"]) == (3, 8, "revised")
    assert [(row["id"], row["rating"]) for row in rows] == list(tangled.ratings("2026-02").items())


def test_a_long_list_of_ties_is_in_order_on_every_page(bare, serve):
    rows = [(1500 + at % 3, f"Player {at * 37 % 700:03}", f"P{at:04}") for at in range(1400)]
    bare("init")
    bare.players("rating,name,id\n" + "\n".join(",".join(map(str, row)) for row in rows))
    reader, expected = Visitor(serve(bare)), sorted(rows, key=lambda row: (-row[0], *row[1:]))
    for page in (1, 5, 4, 2, 3):
        found = reader.json(f"/api/lists/current?per_page=300&page={page}")["players"]
        assert [(row["rating"], row["name"], row["id"]) for row in found] == expected[(page - 1) * 300 : page * 300]


def test_the_current_and_the_coming_list(reader):
    assert reader.json("/api/lists/current?women=1")["gains"][0]["change"] == 27
    assert reader.json("/api/lists/current?women=false")["total"] == 8
    assert reader.json("/api/lists/coming")["edition"] == "unofficial"


@pytest.mark.parametrize(
    ("url", "who"),
    [("007", "007"), ("a%2Fb", "a/b"), ("K%209", "K 9"), ("棋士1", "棋士1"), ("?id=..", ".."), ("M2", "M1")],
)
def test_ids_stay_as_typed(reader, url, who):
    assert reader.json(f"/api/players/{url}")["id"] == who


def test_a_player_with_the_working_and_a_head_to_head(reader):
    found = reader.json("/api/players/007?versus=a/b")
    working = found["statement"]["workings"][0]
    assert (working["before"], working["total"], working["after"]) == (1800, 27.2, 1827)
    assert [game["change"] for game in working["games"]] == [10, 10, 10, -2.8]
    assert [found["versus"][key] for key in ("wins", "draws", "losses")] == [1, 0, 0]


def test_events_and_search(reader):
    first = reader.json("/api/events?per_page=2")
    assert [each["name"] for each in first["events"]] == ["February Cup", "Quick Night"]
    (last,) = reader.json(first["next"])["events"]
    assert reader.json(f"/api/events/{last['id']}")["players"][0]["performance"] == 2111
    assert reader.json("/api/search?q=birch")["players"][0]["rating"] == 1790


@pytest.mark.parametrize(
    ("url", "status"),
    [("players/nobody", 404), ("lists/2020-01", 404), ("nothing", 404), ("lists/current?per_page=1001", 400),
     ("calculator", 400), ("players/007?versus=nobody", 404)],
)  # fmt: skip
def test_errors_are_json_that_any_site_may_read(reader, url, status):
    assert reader.json(f"/api/{url}", status)["error"]
    assert reader.client.get(f"/api/{url}").headers["Access-Control-Allow-Origin"] == "*"


def test_only_the_desk_takes_anything_but_get(app):
    methods = {method for rule in app.url_map.iter_rules() if rule.rule[:6] != "/desk/" for method in rule.methods}
    assert methods == {"GET", "HEAD", "OPTIONS"}


def is_part_of(shown, real):
    if isinstance(shown, dict):
        return all(is_part_of(value, real[key]) for key, value in shown.items())
    if isinstance(shown, list):
        return len(shown) <= len(real) and all(map(is_part_of, shown, real))
    return shown == real


def test_the_manual_has_every_route_and_its_examples_are_true(demo, serve):
    app, manual = serve(demo), MANUAL.read_text(encoding="utf-8")
    routes = {rule.rule.partition("<")[0] for rule in app.url_map.iter_rules() if rule.rule.startswith("/api/")}
    assert [route for route in routes if f"`{route}" not in manual] == []
    examples = re.findall(r"curl '?http://127.0.0.1:8000(\S+?)'?\n```\s*```json\n(.*?)```", manual, re.DOTALL)
    assert len(examples) == manual.count("```json") > 0
    for url, shown in examples:
        assert is_part_of(json.loads(shown), Visitor(app).json(url)), url
