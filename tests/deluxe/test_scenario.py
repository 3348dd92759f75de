"""Scenario files."""

import orjson
import pytest

from empire import Game
from empire.errors import BadInput

from ..scenes import computer_war
from .drawn import drawn, scenario, units

HARBOUR = """
    O . ^ o
    T A . .
    ~ . . *
"""


def start(position):
    return Game.create(None, players=["red", "blue"], seed="1", scenario=position)


def red(kind, at, **fields):
    return {"type": kind, "owner": "red", "at": at, **fields}


def fault(position):
    with pytest.raises(BadInput) as caught:
        start(position)
    assert caught.value.code == "bad-scenario"
    return caught.value.message


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"map": None}, "lacks 'map'"),
        ({"map": "..."}, "map must be a list"),
        ({"map": ["..", ".."]}, "map is 2x2"),
        ({"map": ["." * 201] * 3}, "map is 201x3"),
        ({"map": ["....", "...", "...."]}, "map[1]"),
        ({"map": ["....", ". ..", "...."]}, "' ' at 1,1"),
        ({"cities": {}}, "cities must be a list"),
        ({"units": [3]}, "units[0] must be an object"),
        ({"unit": []}, "did you mean units"),
    ],
)
def test_a_malformed_scenario_names_its_field(change, named):
    assert named in fault(scenario(HARBOUR) | change)


@pytest.mark.parametrize(
    ("entry", "named"),
    [
        ({}, " lacks 'at'"),
        ({"at": [4, 0]}, ".at"),
        ({"at": [1.5, 0]}, ".at"),
        ({"at": [True, 0]}, ".at"),
        ({"at": [0, 0]}, " is named"),
        ({"at": [0, 0], "name": "Twin"}, " is on another city"),
        ({"at": [2, 0]}, " is on mountain"),
        ({"at": [2, 1], "owner": "pink"}, ".owner"),
        ({"at": [2, 1], "efficiency": 0}, ".efficiency"),
        ({"at": [2, 1], "name": "1,2"}, ".name"),
        ({"at": [2, 1], "name": "\x1b[2J"}, ".name"),
        ({"at": [2, 1], "building": "airbase"}, ".building"),
        ({"at": [2, 1], "owner": "red", "building": "cruiser"}, " builds a ship"),
    ],
)
def test_a_bad_city_is_named(entry, named):
    position = scenario(HARBOUR)
    position["cities"].append(entry)
    assert f"cities[3]{named}" in fault(position)


@pytest.mark.parametrize(
    ("entry", "named"),
    [
        ({"type": "armor", "at": [1, 0]}, " lacks 'owner'"),
        (red("tank", [1, 0]), ".type"),
        (red("armor", [1, 0], hits=3), ".hits"),
        (red("armor", [1, 0], fuel=3), ".fuel"),
        (red("fighter", [1, 0], fuel=0), ".fuel"),
        (red("armor", [1, 0], aboard=7), ".aboard"),
        (red("armor", [1, 0], aboard="T1"), " is aboard T1, which is not there"),
        (red("armor", [1, 0], speed=1), " has an unknown field"),
        (red("armor", [2, 0]), " is on mountain"),
        (red("armor", [0, 2]), " is on sea"),
        (red("cruiser", [1, 0]), " is on clear"),
        (red("armor", [1, 1]), " shares a square"),
        (red("fighter", [0, 1]), " shares a square"),
        (red("armor", [0, 1], owner="blue"), " shares a square"),
        (red("armor", [3, 0]), " cannot be in"),
        (red("armor", [3, 2]), " cannot be in"),
        (red("airbase", [0, 0]), " cannot be in"),
    ],
)
def test_a_bad_unit_is_named(entry, named):
    position = scenario(HARBOUR)
    position["units"].append(entry)
    assert f"units[2]{named}" in fault(position)


def test_too_much_cargo_is_named():
    assert "units[3] does not fit aboard T1" in fault(scenario("TAAI ~ ~", hits={"T1": 2}))


def test_ids_follow_the_list_and_in_a_city_only_aboard_embarks():
    position = scenario(HARBOUR)
    position["units"] = [
        red("infantry", [0, 1]),
        red("infantry", [0, 0]),
        red("infantry", [0, 0], aboard="T2"),
        red("transport", [0, 1]),
        red("transport", [0, 0]),
    ]
    holders = {name: each["aboard"] for name, each in units(start(position)).items()}
    assert holders == {"I1": "T1", "I2": None, "I3": "T2", "T1": None, "T2": None}


def position_of(game):
    view = game.referee_view()
    cities = [
        (each["at"], each["name"], each["owner"], each["building"]) for each in view["cities"]
    ]
    fields = ("type", "owner", "at", "hits", "fuel")
    pieces = [([each[field] for field in fields], bool(each["aboard"])) for each in view["units"]]
    return view["map"], cities, pieces


def test_a_referees_view_is_a_scenario(tmp_path):
    game = computer_war(turns=70)
    path = tmp_path / "view.json"
    path.write_bytes(orjson.dumps(game.referee_view()))
    assert position_of(start(path)) == position_of(game)


def test_cargo_finds_its_ship_though_a_views_ids_have_gaps():
    game = drawn("OTTTI ~F hm o", fuel={"F1": 3})
    game.order("red", "disband T1", "load T2")
    again = start(game.referee_view())
    assert position_of(again) == position_of(game)
    assert units(again)["I1"]["aboard"] == "T1"
