"""Our own decisions, where the source is silent."""

import pytest

from empire import Game, OrderRefused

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

FIELD = """
    w..w...w
    .s......
    ........
"""
COAST = """
    w..+~~+.w~
    ...+~~~..~
    w...~~~..~
"""


def test_a_capital_leaves_free_wheat_on_its_landmass():
    game = table("""
        w.w~w~
        ~~~~~~
        w.w~~~
    """)
    refused(game, "end", "capital-first")
    refused(game, "capital 4,0", "bad-capital")
    game.order("red", "capital 0,0")
    assert game.legal("blue") == ["capital 0,2", "capital 2,2", "resign"]


def test_the_world_wraps_east_to_west_only():
    game = table(FIELD, red="@3,0 P0,2", blue="@7,0")
    refused(game, "move P1 s", "off-map")
    game.order("red", "move P1 w")
    assert units(game, "red") == {"P1": (7, 2)}


def test_forts_close_an_edge_on_the_date_line():
    game = table(FIELD, red="@3,0 P0,2", blue="@7,0 ne7,2 se7,2")
    refused(game, "move P1 w", "fortified")


def test_corners_of_two_seats_close_nothing():
    game = table(FIELD, red="@0,0 P2,1", blue="@7,0 nw3,1", green="@3,0 sw3,1")
    game.order("red", "move P1 e")
    assert (units(game, "red")["P1"], game.view("red")["walls"]) == ((3, 1), [])


@pytest.mark.parametrize(
    ("order", "left"), [("e", [5]), ("e e", [5]), ("e e e", [2]), ("e with 5", [2]), ("e " * 7, [])]
)
def test_a_move_takes_the_smallest_die_that_will_do(order, left):
    game = table(FIELD, [(5, 2)], red="@0,0 P0,2", blue="@7,0")
    game.order("red", f"move P1 {order}")
    assert dice(game) == left


@pytest.mark.parametrize(
    ("order", "code", "reason"),
    [
        ("move P1 w w e e w w", "too-far", "6 squares, and the 2 and 3 can take it only 5"),
        ("move P1 w with 6", "no-such-die", "Use the 2 or the 3"),
        ("move P1 e e", "wrong-ground", "4,0 is sea"),
        ("move M1 w", "wrong-ground", "2,0 is inland"),
        ("move P1 s s", "blocked", "blue's population or army at 2,1"),
        ("move M1 e e", "blocked", "blue's battleship at 4,0"),
        ("move B1 e", "blocked", "blue's battleship at 4,0"),
        ("move P1 w carry gold", "missing-goods", "no gold at 2,0"),
        ("move M1 s carry oil", "cannot-carry", "Only population"),
        ("move P9 w", "unknown-unit", "no unit P9"),
        ("build 2,0 airplane", "missing-goods", "you lack steel and chemicals"),
        ("build 3,0 merchant", "no-population", "no population at 3,0"),
        ("build 30,0 army", "off-map", "0,0 to 9,2"),
        ("fortify 2,0 nw", "corner-taken", "blue already has"),
        ("scrap 2,0 nw gold", "no-fort", "no fort on the nw corner"),
        ("scrap P1 oil", "cannot-scrap", "Only what was built"),
        ("steal 5,0", "no-population", "no population at 5,0"),
        ("permit red", "unknown-rival", "Name blue"),
        ("goto P1 8,2", "no-route", "no way to 8,2"),
        ("goto P1 weat", "unknown-place", "Did you mean wheat?"),
    ],
)
def test_a_refusal_gives_its_reason_and_spends_no_die(order, code, reason):
    game = table(COAST, red="@0,0 P2,0 M3,0 B3,0 oil2,0", blue="@8,0 P2,1 B4,0 nw2,0")
    assert reason in refused(game, order, code)


def test_a_mine_may_be_crossed_before_the_second_wheat():
    game = table(FIELD, red="@@0,0 P0,1", blue="@7,0")
    game.order("red", "move P1 e e")
    assert units(game, "red") == {"P1": (2, 1)}


def test_nobody_starves_and_an_army_farms_but_does_not_eat():
    game = table(FIELD, [SEVEN], red="@0,0 A3,0 P1,0 P1,0 P1,0", blue="@7,0" + " P6,0" * 9)
    assert standing(game, "red")["population"] == standing(game, "red")["support"] == 5
    end_turns(game, 4)
    assert len(units(game, "blue")) == 9


def test_a_capitals_counter_cannot_enlist_or_be_destroyed():
    red = "@0,0 steel0,0 oil0,0 chemicals0,0 F7,0!"
    game = table(FIELD, [DOUBLES], red=red, blue="@7,0 P7,0")
    refused(game, "build capital army", "no-population")
    game.order("red", "bomb F1")
    assert (units(game, "blue"), game.view("red")["scores"]["blue"]) == ({}, 1)


def test_passengers_occupy_nothing_and_go_ashore_only_in_a_free_port():
    game = table(COAST, [(1, 2)], red="@0,0 M4,0 P4,0>M1", blue="@8,0 P6,0")
    refused(game, "unload M1", "not-a-seaport")
    game.order("red", "move M1 e e")
    assert game.view("red")["scores"]["red"] == 1
    refused(game, "unload M1", "blocked")
    refused(game, "move P1 e", "aboard")
    refused(game, "scrap M1 oil", "cannot-scrap")


def test_part_of_a_cargo_can_be_moved():
    game = table(COAST, red="@0,0 M3,0 P3,0 P3,0 oil3,0 oil3,0 oil3,0", blue="@8,0")
    refused(game, "load M1 4 oil", "missing-goods")
    game.order("red", "load M1 P2 3 oil", "unload M1 oil")
    assert [unit(game, "red", id)["aboard"] for id in ("P1", "P2")] == [None, "M1"]
    assert (unit(game, "red", "M1")["goods"], goods(game, "red")) == (
        {"oil": 2},
        {("oil", 3, 0): 1},
    )


def test_a_carried_army_destroys_nothing_until_it_lands_and_then_spares_its_fleet():
    game = table(COAST, red="@0,0 B3,0 A3,0>B1 A3,0>B1 M6,0", blue="@8,0 P6,0")
    game.order("red", "move B1 e e e")
    assert units(game, "blue") == {"P1": (6, 0)}
    refused(game, "unload B1 A1 A2", "one-army")
    news = game.order("red", "unload B1")["news"]
    assert news[-1]["text"] == "red A1 enters 6,0 and destroys blue's P1; red's M1."
    assert (units(game, "red").keys(), unit(game, "red", "A2")["aboard"]) == (
        {"B1", "A1", "A2"},
        "B1",
    )


def test_an_army_leaves_forts_standing():
    game = table(FIELD, red="@0,0 A4,1", blue="@7,0 ne5,1 se5,1")
    game.order("red", "move A1 e")
    assert len(game.view("red")["forts"]) == 2


def test_the_petrified_block_nobody_and_score_nothing():
    game = table(COAST, red="@0,0 P8,0 P1,1 M3,0", blue="@8,0 P2,1 B4,0 nw2,1 sw2,1")
    game.order("red", "move P2 e", "move M1 e")
    assert game.view("red")["scores"] == {"red": 3, "blue": 0}


def test_the_petrified_still_hold_a_capital():
    game = table(FIELD, red="@0,0 P3,1", blue="@3,0 P7,0", green="@7,0")
    game.order("red", "move P1 n")
    assert [seat["state"] for seat in game.view("red")["seats"]][1:] == ["petrified"] * 2


def test_a_stolen_ship_keeps_its_goods_and_loses_its_passengers():
    game = table(COAST, blue="@8,0 M6,0 P6,0 oil6,0", red="@0,0 P7,1 P7,0")
    game.order("blue", "load M1", "end")
    game.order("red", "move P1 e n", "move P2 w", "steal P2")
    assert (unit(game, "red", "M1")["goods"], units(game, "blue")) == ({"oil": 1}, {})


def test_ten_turns_of_petrifaction_win_and_a_break_starts_the_count_again():
    game = table(FIELD, red="@0,0 P7,0", blue="@7,0")
    end_turns(game, 9)
    game.order("red", "move P1 w", "move P1 e")
    end_turns(game, 9)
    assert game.view("red")["outcome"] is None
    end_turns(game, 1)
    assert game.view("red")["outcome"] == {"winners": ["red"], "reason": "conquest"}


def test_resigning_clears_the_board_and_frees_captives():
    game = table(FIELD, red="@0,0 P3,0 oil1,1 nw1,1", blue="@3,0", green="@7,0")
    game.order("red", "resign")
    view = game.view("blue")
    assert (mover(game), view["units"], view["goods"], view["forts"]) == ("blue", [], [], [])
    game.order("blue", "resign")
    assert game.view("red")["outcome"]["winners"] == ["green"]


def test_a_game_in_which_nobody_can_move_has_no_winner():
    game = table(FIELD, red="@0,0", blue="@3,0 P7,0", green="@7,0 P3,0")
    game.order("red", "resign")
    assert game.view("red")["outcome"] == {"winners": [], "reason": "stalemate"}


def test_a_tie_is_shared():
    game = table(FIELD, max_turns=1, red="@0,0", blue="@7,0")
    end_turns(game, 2)
    assert game.view("red")["outcome"]["winners"] == ["red", "blue"]


def test_goto_goes_round_and_as_far_as_the_dice_allow():
    game = table(FIELD, [(1, 2)], red="@0,0 P2,2 oil2,2", blue="@7,0 P3,2 P1,2")
    game.order("red", "goto P1 5,2 carry oil")
    assert (units(game, "red"), goods(game, "red")) == ({"P1": (4, 1)}, {("oil", 4, 1): 1})


def test_goto_finds_the_nearest_free_resource_and_keeps_the_other_die():
    game = table(FIELD, [(6, 3)], red="@@0,0 P0,0", blue="@7,0")
    game.order("red", "goto P1 wheat")
    assert (units(game, "red"), dice(game)) == ({"P1": (3, 0)}, [6])


def test_goto_never_marches_an_army_over_its_own_side():
    game = table(COAST, [PLAIN] * 3, red="@0,0 A1,1 P2,1 A8,2 P8,1 P7,2", blue="@8,0")
    assert "would destroy" in refused(game, "goto A2 blue", "no-route")
    game.order("red", "goto A1 3,1")
    end_turns(game, 2)
    game.order("red", "goto A1 3,1")
    assert (units(game, "red")["A1"], len(units(game, "red"))) == ((3, 1), 5)


def test_the_throw_is_logged_and_no_undo_or_other_order_changes_it():
    game = Game.create(None, "drake", ["red", "blue"], "throws", undo="free")
    game.order("red", "capital 9,6")
    game.order("blue", "capital 38,7")
    thrown = []
    for _ in range(12):
        seat = mover(game)
        game.order(seat, "end")
        thrown.append(game.referee_view()["throw"])
        game.undo(seat)
        game.order(seat, next(order for order in game.legal(seat) if "move" in order), "end")
        assert game.referee_view()["throw"] == thrown[-1]
    logged = [row for row in game.log(None) if row["kind"] == "throw" and not row["undone"]]
    replayed = [item for frame in game.replay("red") for item in frame["news"]]
    assert [row["data"]["dice"] for row in logged[1:]] == thrown
    assert [item["dice"] for item in replayed if item["kind"] == "throw"][1:] == thrown
    assert len({tuple(throw) for throw in thrown}) > 6


def test_fair_undo_takes_back_a_move_but_not_the_end_of_a_turn():
    game = Game.create(None, "drake", ["red", "blue"], "fair")
    game.order("red", "capital 9,6")
    game.order("blue", "capital 38,7")
    game.order("red", "move P1 n")
    assert game.undo("red")["orders"] == ["move P1 n"]
    game.order("red", "end")
    with pytest.raises(OrderRefused, match="ended the turn"):
        game.undo("red")
