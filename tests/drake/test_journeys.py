"""A `goto` that lasts across turns."""

import random

import pytest

from empire import BadInput, Game, Simulation
from empire.play.table import PUBLIC

from ..tampering import sql
from .tables import PLAIN, dice, end_turns, goods, mover, refused, scenario, table, unit, units

ROAD = """
    w............w..s.~~~~~~~~~~~~~~~~~~~~~~ww~~~~~~~~~~~~~~~~~~~~~~
    ..................~~~~~~~~~~~~~~~~~~~~~~..~~~~~~~~~~~~~~~~~~~~~~
    ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
"""
BLUE = "@40,0 P41,0"


def road(red="@0,0 P0,0 P0,0 P0,0 oil0,0", blue=BLUE):
    return table(ROAD, red=red, blue=blue)


def bound(game, seat="red"):
    return {each["unit"]: each["to"] for each in game.view(seat)["journeys"]}


def told(game, seat="red"):
    return " ".join(item["text"] for item in game.news(seat))


def test_a_goto_goes_on_with_the_dice_that_are_left():
    game = road()
    game.order("red", "goto P1 12,0 carry oil")
    assert (units(game, "red")["P1"], bound(game)) == ((5, 0), {"P1": [12, 0]})
    end_turns(game, 2)
    assert game.view("red")["idle"] == ["P2", "P3"]
    game.order("red", "move P2 s", "end")
    assert units(game, "red")["P1"] == (8, 0)
    end_turns(game, 1)
    game.order("red", "auto")
    assert (goods(game, "red"), bound(game)) == ({("oil", 12, 0): 1}, {})
    assert "P1 has arrived at 12,0 with oil." in told(game)
    assert game.audit()["ok"]


def test_with_no_dice_a_goto_waits_its_turn_and_finds_what_is_free_by_then():
    game = road()
    game.order("red", "goto P1 wheat", "goto P2 free", "goto P3 free")
    assert (dice(game), bound(game)) == ([], {"P1": "wheat", "P2": "free", "P3": "free"})
    assert game.order("red", "goto P2 free")["news"] == []
    end_turns(game, 8)
    assert units(game, "red")["P1"] == (13, 0)
    assert (game.view("red")["scores"]["red"], bound(game)) == (4, {})


def test_a_hopeless_goto_is_refused_even_with_no_dice():
    game = road()
    game.order("red", "goto P1 5,0")
    refused(game, "goto P2 41,1", "no-route")
    refused(game, "goto P2 3,0 carry gold", "missing-goods")
    refused(game, "goto P2 3,0 with 2", "no-dice")


@pytest.mark.parametrize("order", ["wake P1", "goto P1 P1", "move P1 s", "goto P1 6,0"])
def test_another_order_ends_a_journey(order):
    game = road()
    game.order("red", "goto P1 wheat")
    end_turns(game, 2)
    game.order("red", order)
    assert bound(game) == {}
    game.undo("red")
    assert bound(game) == {"P1": "wheat"}


@pytest.mark.parametrize(
    ("red", "blue", "orders", "why"),
    [
        ("@0,0 P0,0", "@40,0 P9,1", ["goto P1 9,0", "end", "move P1 n"], "no way to 9,0"),
        ("@@0,0 P9,0", BLUE, ["goto P1 steel", "end", "end"], "no mine before"),
        ("@0,0 A1,1 P4,0", BLUE, ["goto A1 4,1 with 2", "move P1 s", "end", "end"], "no way"),
    ],
)
def test_a_journey_that_cannot_go_on_says_why(red, blue, orders, why):
    game = road(red, blue)
    for order in orders:
        game.order(mover(game), order)
    if mover(game) == "blue":
        end_turns(game, 1)
    before = units(game, "red")
    assert why in " ".join(item["text"] for item in game.order("red", "end")["news"])
    assert (bound(game), units(game, "red")) == ({}, before)


def test_a_deadline_carries_it_on_and_a_stand_in_says_what_it_lifts():
    game = road("@@0,0 P0,0")
    game.order("red", "goto P1 17,1")
    end_turns(game, 2)
    game.advance()
    assert sum(unit(game, "red", "P1")["at"]) == 10
    end_turns(game, 1)
    news = game.stand_in("red")["news"]
    assert any("P1 is no longer bound for 17,1" in item["text"] for item in news)


def test_a_run_of_turns_passes_a_settler_that_arrives_but_not_a_porter():
    start = scenario(ROAD, red="@0,0 P0,0 P1,0 oil1,0", blue=BLUE)
    game = Simulation.create("drake", ["red", "blue:easy"], scenario=start)
    game.order("red", "goto P1 12,1", "goto P2 12,0 carry oil")
    result = game.end_turns("red", 20)
    assert (result["ended"], result["stopped"]["message"]) == (5, "P2 needs orders")


def test_nobody_else_learns_where_a_piece_is_bound():
    shown = []
    for goal in ("9,0", "17,0"):
        game = road()
        game.order("red", f"goto P1 {goal}", f"goto P2 {goal}", "end")
        looks = (game.view, game.status, game.legal, game.news, game.hint)
        records = [list(game.log("blue")), list(game.replay("blue")), game.view(PUBLIC)]
        shown.append([*(look("blue") for look in looks), *records])
    assert shown[0] == shown[1]


def test_only_a_goto_that_falls_short_needs_format_2(tmp_path):
    start = scenario(ROAD, [PLAIN], red="@0,0 P0,0 P0,0", blue=BLUE)
    with Game.create(path := tmp_path / "war.db", "drake", ["red", "blue"], scenario=start) as game:
        game.order("red", "goto P1 2,0", "wake P1", "auto")
        assert sql(path, "PRAGMA user_version") == [(1,)]
        game.order("red", "goto P2 wheat", "end")
        game.order("blue", "end")
        assert sql(path, "PRAGMA user_version") == [(2,)]
    with Game.open(path) as game:  # from its snapshot
        assert bound(game) == {"P2": "wheat"}
        assert "goto P2 wheat" in str(list(game.log("red")))


def test_a_view_with_journeys_can_be_imagined():
    game = road()
    game.order("red", "goto P1 12,0 carry oil", "goto P2 wheat")
    view = game.view("red")
    assert Simulation.imagine(view).view("red") == view
    view["journeys"][0]["unit"] = "P9"
    with pytest.raises(BadInput, match=r"journeys\[0\].unit"):
        Simulation.imagine(view)


@pytest.mark.parametrize("seed", range(4))
def test_any_journeys_in_a_real_game_audit_and_survive_a_copy(seed):
    chance = random.Random(seed)
    with Game.create(None, "drake", ["red:easy", "blue:easy"], str(seed)) as game:
        game.play_ai(turns=30)
        for _ in range(40):
            if game.status(None)["outcome"]:
                break
            view = game.view(seat := mover(game))
            for _ in range(3):
                who, where = (chance.choice(view["units"]) for _ in range(2))
                place = chance.choice(["free", "oil", "seaport", "{},{}".format(*where["at"])])
                carry = chance.choice(["", "", " carry oil"])
                game.order(seat, f"goto {who['id']} {place}{carry}", keep_going=True)
            assert game.simulate().copy().view(seat) == game.view(seat)
            game.stand_in(seat) if chance.random() < 0.2 else game.order(seat, "end")
        assert {"goto", "wake"} <= {row["kind"] for row in game.log(None)}
        assert game.audit()["ok"]


def test_a_close_up_names_the_pieces(empire):
    start = scenario(ROAD, red="@0,0 P0,0 P0,0 P0,0 P1,0 A1,1 P1,1", blue=BLUE)
    Game.create("empire.db", "drake", scenario=start).close()
    shown = empire("map", "--around", "capital").out
    for text in ("1@P1+2  1 P4", "1 A1 P5", "0,0: 1@P1 P2 P3"):
        assert text in shown
