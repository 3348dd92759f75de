"""Seats can be told apart by every eye, on any terminal, and with no colour at all."""

from itertools import combinations, product

import pytest

from empire import Game
from empire.deluxe.known import TERRAIN
from empire.reading.options import COLORS
from empire_cli.deluxe.marks import NEUTRAL_COLORS, ground, things
from empire_cli.viewport import OWNER_COLORS

from ..scenes import skirmish
from .eyes import contrast, difference
from .keyboard import PATH, client, driven

PLAINLY = 15  # in CIELAB
OWNERS = OWNER_COLORS | {"neutral": NEUTRAL_COLORS}
GROUNDS = [
    ground({"map": [symbol], "sight": [sight]}, 0, 0).colors
    for symbol, sight in product(set(TERRAIN) - {" "}, "+ ")
]


def test_the_simulation_confuses_what_colour_blind_people_do():
    red, green, sky, orchid = 160, 64, 75, 177
    assert difference(red, green) < PLAINLY
    assert difference(sky, orchid) < PLAINLY


def test_every_two_owners_differ_to_every_eye():
    assert tuple(OWNER_COLORS) == COLORS
    for one, other in combinations(OWNERS, 2):
        (bright, dim), (their_bright, their_dim) = OWNERS[one], OWNERS[other]
        assert difference(bright[1], their_bright[1]) > PLAINLY, (one, other)
        assert difference(dim[0], their_dim[0]) > PLAINLY, (one, other)


@pytest.mark.parametrize("owner", OWNERS)
def test_an_owner_is_legible_and_stands_out_from_the_ground(owner):
    bright, dim = OWNERS[owner]
    assert contrast(*bright) > 4.5
    assert contrast(*dim) > 3
    assert min(difference(bright[1], paper) for _, paper in GROUNDS) > PLAINLY
    # A terminal's theme sets only the first 16 colours, and the default ink and paper.
    assert min(*bright, *dim) >= 16


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_the_characters_alone_say_whose_a_thing_is(seats):
    names = list(COLORS[:seats])
    scenario = {
        "map": ["." * 12] * 3,
        "cities": [{"at": [2 * x, 0], "owner": name} for x, name in enumerate(names)],
        "units": [
            {"type": "armor", "owner": name, "at": [2 * x, 1]} for x, name in enumerate(names)
        ],
    }
    with Game.create(None, players=names, scenario=scenario) as game:
        whole = game.referee_view()
    own, rivals = whole["units"][:1], whole["units"][1:]
    views = [whole] + [
        whole | {"seat": "red", "units": own, "contacts": [u | {"visible": seen} for u in rivals]}
        for seen in (True, False)
    ]
    for view in views:
        marks = things(view).values()
        assert len({mark.wide.text for mark in marks}) == 2 * seats
        assert len({mark.narrow.text for mark in marks}) == 2 * seats


@driven
async def test_the_client_paints_every_cell_itself():
    skirmish(PATH).close()
    async with client("red") as keys:
        styles = [(each.text, each.style) for strip in keys.strips for each in strip if each.text]
    assert all(style.bgcolor and not style.bgcolor.is_system_defined for _, style in styles)
    assert all(not style.color.is_system_defined for text, style in styles if text.strip())
