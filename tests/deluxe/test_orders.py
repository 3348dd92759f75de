"""Order text, and options as they are typed."""

import pytest

from empire import Game
from empire.errors import BadInput, MalformedOrder

from .drawn import drawn, refusal, scenario

COAST = """
    OTI . . .
    ~   . A .
    ~   . . .
"""


def coast():
    position = scenario(COAST)
    position["cities"][0]["name"] = "Port Émile"
    return Game.create(None, players=["red", "blue"], seed="1", scenario=position)


def given(game):
    return [item["text"] for item in game.log("red") if item["kind"] == "order" and not item["by"]]


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("MOVE a1 NE", "move A1 ne"),
        ("  move\tA01  n,  e ", "move A1 n e"),
        ("move A1 North-East southwest", "move A1 ne sw"),
        ("goto A1 (3, 2)", "goto A1 3,2"),
        ("goto A1 [3,2]", "goto A1 3,2"),
        ("goto A1 3 , 2", "goto A1 3,2"),
        ("goto A1 port ÉMILE", "goto A1 0,0"),
        ("build Port Émile Armour", "build 0,0 armor"),
        ("build (0, 0) sub", "build 0,0 submarine"),
        ("build 0,0 M", "build 0,0 bomber"),
        ("unload a1", "airbase A1"),
        ("End Force", "end"),
    ],
)
def test_an_order_may_be_typed_in_many_ways(typed, plain):
    game = coast()
    game.order("red", typed)
    assert given(game) == [plain]


def test_every_legal_order_is_accepted_and_logged_as_listed():
    for order in coast().legal("red"):
        game = coast()
        game.order("red", order)
        assert given(game) == [order]


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("", "is not an order"),
        ("mvoe A1 n", "Did you mean move?"),
        ("move A1", "something is missing"),
        ("move A1 up", "none of the directions"),
        ("move tank n", "not a unit's id"),
        ("move A" + "9" * 5000 + " n", "not a unit's id"),
        ("goto A1", "something is missing"),
        ("build 0,0", "something is missing"),
        ("build 0,0 armr", "did you mean armor"),
        ("sentry A1 I1", "too much"),
        ("end now", "Write `end [force]`"),
        ("resign now", "Write `resign`"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistyped_order_says_how_to_write_it(typed, advice):
    error = refusal(coast(), typed)
    assert (type(error), error.code) == (MalformedOrder, "bad-syntax")
    assert advice in error.message


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("move A2 n", "unknown-unit"),
        ("skip Z1", "unknown-unit"),
        ("goto A1 Atlantis", "unknown-city"),
        ("goto A1 -1,0", "off-map"),
        ("build 99,0 armor", "off-map"),
        ("load A1", "illegal-order"),
    ],
)
def test_an_order_that_reads_well_may_still_be_refused(typed, code):
    error = refusal(coast(), typed)
    assert error.code == code
    assert not isinstance(error, MalformedOrder)


def test_options_may_be_typed_in_many_ways():
    options = {"Touch-And-Go": "YES", "victory_share": "90%", "combat.RED": 200}
    view = drawn(COAST + "* * * o", options=options | {"colour.blue": "Red"}).view("red")
    assert (view["terms"]["touch_and_go"], view["terms"]["victory_share"]) == (True, 90)
    assert [(seat["color"], seat["combat"]) for seat in view["seats"]] == [
        ("blue", 200),
        ("red", 100),
    ]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("combat.green", "high"),
        ("combat.red", "tough"),
        ("victory_share", 101),
        ("airbase_capacity", 0),
        ("garrison_defends", "maybe"),
        ("color.red", "beige"),
        ("size", "40x30"),
    ],
)
def test_a_bad_option_is_named(name, value):
    with pytest.raises(BadInput, match=name) as caught:
        drawn(COAST, options={name: value})
    assert caught.value.code == "bad-option"
