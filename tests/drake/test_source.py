"""One test for each sentence of Stillman Drake's summary that states a rule, in his order."""

import pytest

from .tables import (
    DOUBLES,
    PLAIN,
    SEVEN,
    dice,
    end_turns,
    goods,
    mover,
    refused,
    standing,
    table,
    unit,
    units,
)

FARMS = """
    w.w.w.~
    .s.s.o~
    ..c..w~
    ~~~~~~~
    ~w~s~~~
"""
COAST = """
    w..+~~+.w~
    ...+~~~..~
    ....~~~..~
"""
FIELD = """
    w......w~
    ........~
    ........~
"""


def test_each_player_puts_a_permanent_counter_on_any_wheat_square():
    game = table(FARMS)
    assert {"capital 0,0", "capital 2,0", "capital 4,0", "capital 5,2"} < set(game.legal("red"))
    refused(game, "capital 1,1", "bad-capital")
    game.order("red", "capital 2,0")
    game.order("blue", "capital 5,2")
    assert [capital["at"] for capital in game.view("red")["capitals"]] == [[2, 0], [5, 2]]
    refused(game, "capital 0,0", "bad-capital")


def test_four_more_counters_start_on_the_capital():
    game = table(FARMS)
    game.order("red", "capital 2,0")
    assert units(game, "red") == dict.fromkeys(["P1", "P2", "P3", "P4"], (2, 0))


def test_the_first_counters_are_population():
    game = table(FARMS)
    game.order("red", "capital 2,0")
    assert {each["type"] for each in game.view("red")["units"]} == {"population"}
    assert standing(game, "red")["population"] == 5


def test_every_turn_has_two_dice():
    game = table(FIELD, [(6, 1), (2, 5), (3, 3)], red="@0,0", blue="@7,0")
    thrown = []
    for _ in range(3):
        thrown.append((mover(game), dice(game)))
        end_turns(game, 1)
    assert thrown == [("red", [1, 6]), ("blue", [2, 5]), ("red", [3, 3])]


def test_the_dice_go_to_two_pieces_or_to_one():
    game = table(FIELD, red="@0,0 P0,1 P0,2", blue="@7,0")
    game.order("red", "move P1 e e", "move P2 e e e")
    assert units(game, "red") == {"P1": (2, 1), "P2": (3, 2)}
    refused(game, "move P1 e", "no-dice")
    end_turns(game, 2)
    game.order("red", "move P1 e e e e e")
    assert (units(game, "red")["P1"], dice(game)) == ((7, 1), [])


def test_a_seven_adds_population_on_the_capital():
    game = table(FARMS, [PLAIN, PLAIN, SEVEN], red="@0,0 P2,0", blue="@5,2")
    assert units(game, "red") == {"P1": (2, 0)}
    end_turns(game, 2)
    assert units(game, "red") == {"P1": (2, 0), "P2": (0, 0)}


@pytest.mark.parametrize(
    ("others", "grows"),
    [
        ("P1,0 P1,0", True),  # the fifth is fed
        ("P1,0 P1,0 P1,0", False),
        ("P1,0 P1,0 P4,0", True),  # on a second wheat square
        ("P1,0 P1,0 P1,0 P1,4", False),  # the island's wheat feeds nobody at home
        ("P1,0 P1,0 P3,4", True),  # nor does home feed the island
    ],
)
def test_each_wheat_square_on_the_landmass_feeds_five(others, grows):
    game = table(FARMS, [SEVEN], red=f"@0,0 P2,0 {others}", blue="@5,2")
    assert ((0, 0) in units(game, "red").values()) == grows


def test_a_second_wheat_square_comes_before_any_mine_and_replaces_the_capital():
    game = table(FARMS, red="@@0,0 P0,0 P0,1", blue="@5,2")
    assert standing(game, "red")["support"] == 5
    refused(game, "move P2 e", "wheat-first")
    game.order("red", "move P1 e e", "move P2 e")
    assert standing(game, "red")["support"] == 5
    end_turns(game, 2)
    game.order("red", "move P1 w")
    assert standing(game, "red")["support"] == 0


def test_doubles_allow_production():
    game = table(FARMS, [PLAIN, PLAIN, DOUBLES], red="@0,0 P1,1", blue="@5,2")
    refused(game, "produce steel", "no-doubles")
    end_turns(game, 2)
    game.order("red", "produce steel")
    assert goods(game, "red") == {("steel", 1, 1): 1}


@pytest.mark.parametrize("good", ["steel", "oil", "chemicals", "gold"])
def test_four_resources_produce_and_wheat_does_not(good):
    picture = """
        w..w
        socg
        ....
    """
    game = table(picture, [DOUBLES], red="@0,0 P0,1 P1,1 P2,1 P3,1", blue="@3,0")
    refused(game, "produce wheat", "bad-syntax")
    game.order("red", f"produce {good}")
    assert goods(game, "red") == {(good, "socg".index(good[0]), 1): 1}


def test_one_commodity_is_named_and_comes_anywhere_in_the_world():
    game = table(FARMS, [DOUBLES], red="@0,0 P1,1 P3,4 P5,1", blue="@5,2")
    game.order("red", "produce steel")
    assert goods(game, "red") == {("steel", 1, 1): 1, ("steel", 3, 4): 1}
    refused(game, "produce oil", "already-produced")


def test_each_occupied_square_of_that_kind_gives_just_one():
    picture = """
        w..w
        cccc
        ....
    """
    game = table(picture, [DOUBLES], red="@0,0 P0,1 P0,1 A1,1 F2,1", blue="@3,0 P3,1")
    game.order("red", "produce chemicals")
    assert goods(game, "red") == {("chemicals", 0, 1): 1, ("chemicals", 1, 1): 1}
    assert goods(game, "blue") == {}


def test_goods_stay_until_they_are_carried():
    game = table(FARMS, [DOUBLES], red="@0,0 P1,1", blue="@5,2")
    game.order("red", "produce steel", "move P1 s")
    end_turns(game, 4)
    assert goods(game, "red") == {("steel", 1, 1): 1}


def test_population_carries_one_good():
    game = table(FIELD, red="@0,0 P1,1 oil1,1 oil1,1 gold1,1", blue="@7,0")
    refused(game, "move P1 e carry oil carry gold", "bad-syntax")
    game.order("red", "move P1 e e carry oil")
    assert goods(game, "red") == {("oil", 1, 1): 1, ("gold", 1, 1): 1, ("oil", 3, 1): 1}


def test_goods_must_be_brought_together():
    game = table(COAST, red="@0,0 P3,0 P2,0 steel3,0 oil2,0", blue="@8,0")
    assert "you lack oil" in refused(game, "build 3,0 merchant", "missing-goods")
    game.order("red", "move P2 e carry oil", "build 3,0 merchant")
    assert goods(game, "red") == {}


@pytest.mark.parametrize(
    ("order", "good"),
    [
        ("scrap M1 steel", "steel"),
        ("scrap B1 oil", "oil"),
        ("scrap F2 chemicals", "chemicals"),
        ("scrap F1 bomb", "chemicals"),
        ("scrap A1 oil", "oil"),
        ("scrap 3,0 sw gold", "gold"),
    ],
)
def test_anything_built_can_be_scrapped_for_one_of_its_goods(order, good):
    game = table(COAST, red="@0,0 P3,0 M3,0 B3,0 F3,0! F3,0 A3,0 sw3,0", blue="@8,0")
    refused(game, "scrap M1 gold", "cannot-scrap")
    game.order("red", order)
    assert goods(game, "red") == {(good, 3, 0): 1}
    assert order not in game.legal("red")
    view = game.view("red")
    assert len(view["units"] + view["forts"]) + sum(u["bomb"] for u in view["units"]) == 7


def test_steel_and_oil_in_a_seaport_make_a_ship_for_no_move():
    game = table(COAST, red="@0,0 P3,0 steel3,0 oil3,0 P2,0 steel2,0 oil2,0", blue="@8,0")
    refused(game, "build 2,0 merchant", "not-a-seaport")
    game.order("red", "build 3,0 merchant")
    assert (units(game, "red")["M1"], dice(game)) == ((3, 0), [2, 3])


@pytest.mark.parametrize(("kind", "id"), [("merchant", "M1"), ("battleship", "B1")])
def test_a_ship_is_declared_merchant_or_battleship(kind, id):
    game = table(COAST, red="@0,0 P3,0 steel3,0 oil3,0", blue="@8,0")
    assert "merchant or a battleship" in refused(game, "build 3,0 ship", "bad-syntax")
    game.order("red", f"build 3,0 {kind}")
    assert unit(game, "red", id)["type"] == kind


def test_a_merchant_carries_any_amount_and_moves_by_the_die():
    game = table(COAST, red="@0,0 M3,0" + " P3,0 gold3,0" * 30, blue="@8,0")
    refused(game, "move M1 e e e with 2", "too-far")
    game.order("red", "load M1", "move M1 e e e", "unload M1")
    assert set(units(game, "red").values()) == {(6, 0)}
    assert goods(game, "red") == {("gold", 6, 0): 30}


def test_a_battleship_carries_no_population_or_goods():
    game = table(COAST, red="@0,0 B3,0 P3,0 oil3,0", blue="@8,0")
    refused(game, "load B1 P1", "cannot-carry")
    refused(game, "load B1 oil", "cannot-carry")
    refused(game, "load B1", "no-cargo")


def test_a_battleship_sinks_a_merchant_by_running_into_it():
    game = table(COAST, red="@0,0 B3,0 M4,0", blue="@8,0 M5,0 P5,0>M1")
    game.order("red", "move B1 e e")
    assert units(game, "blue") == {}
    assert units(game, "red") == {"M1": (4, 0), "B1": (5, 0)}


def test_steel_oil_and_chemicals_make_an_airplane():
    game = table(FIELD, red="@0,0 steel0,0 oil0,0 chemicals0,0", blue="@7,0")
    game.order("red", "build capital airplane")
    assert (units(game, "red"), goods(game, "red")) == ({"F1": (0, 0)}, {})
    assert not unit(game, "red", "F1")["bomb"]


def test_more_chemicals_give_it_a_bomb_for_one_explosion():
    game = table(FIELD, [DOUBLES], red="@0,0 F0,0 chemicals0,0 chemicals0,0", blue="@7,0")
    game.order("red", "build F1 bomb")
    refused(game, "build F1 bomb", "no-airplane")
    game.order("red", "move F1 s", "bomb F1")
    refused(game, "bomb F1", "no-bomb")


def test_a_bomb_destroys_everything_on_its_square_but_the_airplane():
    red, blue = "@0,0 F3,0! F3,0 oil3,0", "@8,0 P3,0 A3,0 B3,0 M3,0 gold3,0 se3,0 P3,1"
    game = table(COAST, [DOUBLES], red=red, blue=blue)
    game.order("red", "bomb F1")
    assert (units(game, "red"), units(game, "blue")) == ({"F1": (3, 0)}, {"P2": (3, 1)})
    assert game.view("red")["goods"] == game.view("red")["forts"] == []


def test_a_bomb_needs_doubles_and_costs_neither_moves_nor_production():
    game = table(FARMS, [PLAIN, PLAIN, DOUBLES], red="@0,0 P1,1 F3,0!", blue="@5,2")
    refused(game, "bomb F1", "no-doubles")
    end_turns(game, 2)
    game.order("red", "bomb F1", "produce steel")
    assert (dice(game), goods(game, "red")) == ([2, 2], {("steel", 1, 1): 1})


def test_gold_and_steel_fortify_a_corner():
    game = table(FIELD, red="@0,0 P2,1 gold2,1 steel2,1", blue="@7,0")
    game.order("red", "fortify 2,1 se")
    assert game.view("red")["forts"] == [{"owner": "red", "at": [3, 2], "corner": "nw"}]
    assert goods(game, "red") == {}


def test_two_adjacent_corners_close_an_edge_to_all_without_permission():
    game = table(FIELD, red="@0,0 P2,1 A2,1 F2,1 P2,2", blue="@7,0 nw3,1 sw3,1 se3,2")
    for id in ("P1", "A1", "F1"):
        assert "blue's forts" in refused(game, f"move {id} e", "fortified")
    game.order("red", "move P2 e e", "end")  # between two diagonal forts
    game.order("blue", "permit red", "end")
    game.order("red", "move P1 e", "end")
    game.order("blue", "revoke red", "end")
    refused(game, "move P1 w", "fortified")


def test_no_capital_is_fortified_on_all_four_corners():
    picture = """
        .....
        .w.w.
        .....
    """
    red = "@1,1 nw1,1 ne1,1 sw1,1 gold1,1 steel1,1 P4,2 gold4,2 steel4,2"
    game = table(picture, red=red, blue="@3,1 nw3,1 ne3,1 sw3,1")
    refused(game, "fortify 1,1 se", "capital-enclosed")
    assert "blue's capital" in refused(game, "fortify 4,2 nw", "capital-enclosed")


def test_an_army_takes_population_moves_one_square_a_die_and_destroys_all_it_enters():
    red = "@0,0 P1,1 steel1,1 oil1,1 chemicals1,1 P2,1 gold2,1"
    game = table(FIELD, [(6, 5)], red=red, blue="@7,0 P3,1 A3,1 F3,1 oil3,1")
    game.order("red", "build 1,1 army")
    assert units(game, "red") == {"P2": (2, 1), "A1": (1, 1)}
    refused(game, "move A1 e e with 6", "too-far")
    game.order("red", "move A1 e e")
    assert (units(game, "red"), units(game, "blue")) == ({"A1": (3, 1)}, {})
    assert game.view("red")["goods"] == dice(game) == []


def test_an_army_goes_by_battleship_only():
    game = table(COAST, red="@0,0 A3,0 B3,0 M3,0 F3,0", blue="@8,0")
    refused(game, "load M1 A1", "cannot-carry")
    refused(game, "load F1 A1", "cannot-carry")
    game.order("red", "load B1 A1", "move B1 e e e", "unload B1", "move A1 e")
    assert units(game, "red")["A1"] == (7, 0)


def test_the_most_squares_occupied_wins():
    red, blue = "@0,0 P1,1 P1,1 P1,1 P0,0 F2,2", "@7,0 P5,1 A5,2"
    game = table(FIELD, max_turns=1, red=red, blue=blue)
    end_turns(game, 2)
    assert game.view("red")["scores"] == {"red": 2, "blue": 3}
    assert game.view("red")["outcome"] == {"winners": ["blue"], "reason": "turn-limit"}


def test_taking_a_capital_petrifies_its_owner_and_lays_its_goods_open_to_theft():
    game = table(COAST, red="@0,0 P7,0 P6,0", blue="@8,0 M6,0 B6,0 F6,0! oil6,0 P8,2")
    refused(game, "steal 6,0", "nothing-to-steal")
    game.order("red", "move P1 e", "steal 6,0", "end")
    assert (mover(game), standing(game, "blue")["state"]) == ("red", "petrified")
    refused(game, "move P1 w", "petrified", seat="blue")
    assert units(game, "blue") == {"P1": (8, 2)}
    assert units(game, "red").keys() == {"P1", "P2", "M1", "B1", "F1"}
    assert (goods(game, "red"), unit(game, "red", "F1")["bomb"]) == ({("oil", 6, 0): 1}, True)


def test_a_freed_capital_brings_its_owner_to_life_at_once():
    game = table(FIELD, red="@0,0 P7,0 P4,1", blue="@7,0 P5,1")
    game.order("red", "move P1 s")
    refused(game, "move P2 e", "blocked")
    game.order("red", "end")
    assert mover(game) == "blue"
