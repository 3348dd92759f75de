"""The map of Europe agrees with the board, and orders are drawn where they happen."""

from itertools import combinations, pairwise
from math import dist
from pathlib import Path

import orjson
import pytest

from empire import Game
from empire.diplomacy.world.atlas import province_of, standard_atlas
from empire_cli.diplomacy.arrows import CROSS
from empire_cli.diplomacy.europe import borders, europe
from empire_cli.diplomacy.geography import diagram, neighbours
from empire_cli.diplomacy.picture import paint
from empire_cli.pictures.painting import Layer

from ..games import POWERS
from .reading import notes, words

PROVINCES = standard_atlas().document["provinces"]


def inside(spot, ring):
    x, y = spot
    edges = pairwise([*ring, ring[0]])
    crossed = (a + (y - b) * (c - a) / (d - b) for (a, b), (c, d) in edges if (b > y) != (d > y))
    return sum(x < crossing for crossing in crossed) % 2 == 1


def test_provinces_touch_on_the_map_just_where_they_do_on_the_board():
    drawn = {frozenset(pair) for *pair, _ in borders() if "-" not in pair}
    beside = neighbours(PROVINCES)
    assert drawn == {frozenset((one, other)) for one in beside for other in beside[one]}


def test_every_unit_stands_in_its_own_province_and_no_other():
    land = europe()
    coasts = {f"{code}/{coast}" for code, it in PROVINCES.items() for coast in it.get("coasts", ())}
    assert land.sites.keys() == PROVINCES.keys() | coasts
    assert all(ring[0] == ring[-1] for ring in land.outlines.values())
    for site, spot in land.sites.items():
        holders = [code for code, ring in land.outlines.items() if inside(spot, ring)]
        assert holders == [province_of(site)], site
        assert all(15 < spot[axis] < land.size[axis] - 30 for axis in (0, 1)), site


def test_orders_are_arrows_and_only_failures_are_crossed():
    orders = {
        "france": ["A PAR - BUR", "A MAR S A PAR - BUR"],
        "germany": ["A MUN - BUR"],
        "england": ["F NTH C A YOR - NWY", "A YOR - NWY"],
    }
    units = {power.upper(): [order[:5] for order in given] for power, given in orders.items()}
    scenario = {"phase": "S1901M", "units": units}
    with Game.create(None, "diplomacy", POWERS, scenario=scenario) as game:
        for power, given in orders.items():
            game.order(power, *given)
        sealed = paint(game.view("germany"), [])
        game.advance()
        judged = paint(game.view("germany"), game.news("germany"))

    def arrows(painting):
        return [mark.note for mark in painting.marks if mark.layer == Layer.TRAILS]

    assert arrows(sealed) == ["Germany: A MUN - BUR, not yet judged"]
    assert (sealed.phase, judged.phase) == ("Spring 1901 moves", "after Spring 1901 moves")
    assert len(arrows(judged)) == 5
    [cross] = [mark for mark in judged.marks if mark.shape == CROSS]
    assert cross.note.startswith("Germany: A MUN - BUR, bounced")
    start, end = europe().spot("MUN"), europe().spot("BUR")
    assert dist(start, cross.at) + dist(cross.at, end) < 1.1 * dist(start, end)


def test_a_stack_and_a_dislodged_unit_show(empire):
    scenario = {
        "phase": "S1901R",
        "units": {"FRANCE": ["A PAR", "A PAR", "A BUR", "A/F MAO"]},
        "dislodged": {"GERMANY": ["A BUR"]},
        "retreats": {"A BUR": ["MUN", "RUH"]},
    }
    Game.create("empire.db", "calhamer", POWERS, scenario=scenario).close()
    empire("map", "--all", "--svg", "map.svg")
    assert set(notes("map.svg")) >= {
        "France: A PAR, A PAR",
        "France: A/F MAO",
        "Germany: A BUR, dislodged; may go to MUN, RUH",
    }
    assert "France: centres 3, forces 5" in words("map.svg")


def test_a_board_of_ones_own_is_a_diagram(empire):
    board = {
        "name": "standard",
        "victory": 2,
        "powers": {
            "NORTH": {"home": "UP", "units": ["F UP"]},
            "SOUTH": {"home": "LOW", "units": ["A LOW"]},
        },
        "provinces": {
            "UP": {"name": "<b>Up</b> & away", "center": True, "army": "", "fleet": "SND"},
            "LOW": {"name": "Lowland", "center": True, "army": "", "fleet": "SND"},
            "SND": {"name": "The Sound", "fleet": "UP LOW"},
            "FAR": {"name": "Faraway", "army": ""},
        },
    }
    Path("board.json").write_bytes(orjson.dumps(board))
    empire("new", "--rules", "diplomacy", "--set", "board=board.json", "-p", "north")
    assert empire("order", "F UP - SND", "end").code == 0
    assert empire("map", "--svg", "map.svg").code == empire("replay", "--html", "p.html").code == 0
    assert {"UP", "LOW", "SND", "FAR"} <= set(words("map.svg"))
    assert {"<b>Up</b> & away (UP), a centre of North\nbeside SND", "North: F UP - SND."} <= set(
        notes("map.svg")
    )


@pytest.mark.parametrize("grid", [True, False])
def test_the_discs_of_a_diagram_are_apart_and_on_the_sheet(grid):
    provinces = {
        code: {field: value for field, value in entry.items() if grid or field != "at"}
        for code, entry in PROVINCES.items()
    }
    land = diagram(provinces)
    across = dist(land.outlines["PAR"][0], land.outlines["PAR"][16])
    assert min(dist(*pair) for pair in combinations(land.sites.values(), 2)) > across
    corners = [corner for ring in land.outlines.values() for corner in ring]
    assert all(0 < corner[axis] < land.size[axis] for corner in corners for axis in (0, 1))
