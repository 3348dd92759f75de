"""Automation that can be left alone: no aircraft is lost, and no piece stops without a word."""

import pytest

from . import errands
from .drawn import drawn, pass_turns, told, unit, units


def sea(width, **things):
    """One row, with something on each square that is named as `x12`."""
    return " ".join(things.get(f"x{x}", "~") for x in range(width))


def open_sea(width, **things):
    return "\n".join([sea(width), sea(width, **things), sea(width)])


@pytest.mark.parametrize("seed", range(6))
def test_random_standing_orders_lose_no_aircraft_and_stop_no_piece_in_silence(seed):
    assert list(errands.faults(seed, turns=25)) == []


# Aircraft


@pytest.mark.parametrize(("base", "piece"), [("O", "F"), ("H", "F"), ("C", "F"), ("H", "M")])
def test_a_long_goto_refuels_on_the_way(base, piece):
    game = drawn(open_sea(48, x0=f"O{piece}", x7="O", x16=base, x31=base, x46="O"))
    game.order("red", f"goto {piece}1 46,1")
    pass_turns(game, 13)
    assert [item["at"] for item in told(game, "woke")] == [[46, 1]]
    assert told(game, "turned-back") == []


def test_an_explorer_moves_on_to_a_base_that_has_more_to_see():
    game = drawn(open_sea(44, x0="OF", x16="H", x32="O"))
    game.order("red", "explore F1")
    pass_turns(game, 40)
    assert " " not in game.view("red")["map"][1][:42]
    assert [item["cause"] for item in told(game, "woke")] == ["explored"]


def test_goto_says_at_once_that_an_aircraft_will_turn_back():
    news = drawn(sea(30, x0="OF")).order("red", "goto F1 25,0")["news"]
    assert "will turn back" in news[-1]["text"]


@pytest.mark.parametrize("order", ["goto F1 14,1", "explore F1", "patrol F1 21,1"])
def test_an_aircraft_allows_for_a_carrier_that_sails_on(order):
    game = drawn(open_sea(60, x25="CF"))
    game.order("red", "goto C1 59,1", order)
    pass_turns(game, 9)
    assert (told(game, "lost"), unit(game, "C1")["at"][0]) == ([], 43)


@pytest.mark.parametrize("order", ["goto C1 39,1", "explore C1", "delegate C1"])
def test_a_carrier_waits_for_an_aircraft_that_left_before_it_was_ordered_off(order):
    game = drawn(open_sea(40, x8="F", x20="C"), fuel={"F1": 12})
    game.order("red", order)
    pass_turns(game, 3)
    assert unit(game, "F1")["aboard"] == "C1"


@pytest.mark.parametrize("orders", [["home F1,F2"], ["home F2", "home F1"], ["goto F1 17,1"], []])
def test_a_last_place_goes_to_the_aircraft_that_has_no_other(orders):
    drawing = open_sea(30, x0="O", x9="F", x17="C", x24="F")
    game = drawn(drawing, hits={"C1": 1}, fuel={"F1": 10, "F2": 10})
    game.order("red", *orders)
    pass_turns(game, 3)
    assert (unit(game, "F1")["at"], unit(game, "F2")["aboard"]) == ([0, 1], "C1")


def test_places_are_shared_out_so_that_every_aircraft_has_one():
    drawing = open_sea(20, x0="F", x5="C", x7="F", x12="C")
    game = drawn(drawing, hits={"C1": 1, "C2": 1}, fuel={"F1": 6, "F2": 6})
    game.order("red", "home F2,F1")
    assert [unit(game, name)["aboard"] for name in ("F1", "F2")] == ["C1", "C2"]


def test_no_standing_order_takes_the_one_square_that_an_aircraft_needs():
    rows = [["."] * 10 for _ in range(10)]
    rows[0][0], rows[6][5], rows[8][8] = "O", "I", "F"
    game = drawn("\n".join(map(" ".join, rows)), fuel={"F1": 12})
    game.order("red", "move F1 w e w e", "goto I1 6,6", "end")
    pass_turns(game, 2)
    assert unit(game, "F1")["at"] == [0, 0]


@pytest.mark.parametrize("ending", ["end", "end force", "advance"])
@pytest.mark.parametrize("middle", [".", "I", "i"])
def test_an_aircraft_that_waiting_would_doom_flies_home(ending, middle):
    game = drawn(f"O {middle} F\n. . .", fuel={"F1": 6})
    game.advance() if ending == "advance" else game.order("red", ending)
    assert (unit(game, "F1")["at"], game.view("red")["awaiting"]) == ([0, 0], ["blue"])
    assert "flies home" in told(game, "turned-back")[0]["text"]


def test_an_aircraft_that_can_wait_or_is_told_to_stays_where_it_is():
    game = drawn("O . F . F", fuel={"F1": 8, "F2": 6})
    assert game.order("red", "skip F2")["news"][-1]["kind"] == "stranded"
    game.order("red", "end")
    assert (list(units(game)), unit(game, "F1")["at"]) == (["F1"], [2, 0])


@pytest.mark.parametrize(("order", "warned"), [("F1 w", False), ("F1 e", True), ("C1 w", True)])
def test_a_step_past_the_point_of_no_return_is_pointed_out(order, warned):
    game = drawn(sea(9, x1="C", x6="F"), fuel={"F1": 5})
    news = game.order("red", f"move {order}")["news"]
    assert ("F1 is past the point of no return" in news[-1]["text"]) == warned


def test_lists_show_how_far_an_aircraft_is_from_a_base(empire):
    drawn(sea(12, x0="O", x4="F", x5="CF", x11="F"), hits={"C1": 1}, fuel={"F3": 9}).fork(
        "empire.db"
    ).close()
    rows = empire("units", "--as", "red").out.splitlines()
    assert ["4 away" in rows[1], "away" in rows[3], "11 away, too far" in rows[4]] == [1, 0, 1]
    assert "fuel 18, base 4 away" in empire("status", "--as", "red").out


# Queues


def columns(game):
    return [each["at"][0] for each in units(game).values()]


@pytest.mark.parametrize(
    "orders", [["goto all 9,0"], ["goto I2,I1,I3 9,0"], [f"goto I{n} 9,0" for n in (1, 2, 3)]]
)
def test_a_column_marches_whatever_the_order_of_its_ids(orders):
    game = drawn("I I I . . . . . . .")
    game.order("red", *orders, "end")
    assert (columns(game), told(game, "woke")) == ([1, 2, 3], [])
    pass_turns(game, 9)
    assert (columns(game), game.view("red")["idle"]) == ([7, 8, 9], ["I1", "I2", "I3"])


def test_a_group_that_turns_a_corner_moves_in_an_order_that_lets_all_move():
    game = drawn(". . .\n. A .\nA . .")
    game.order("red", "move A2,A1 e n")
    assert [each["at"] for each in units(game).values()] == [[2, 0], [1, 1]]


def test_a_piece_waits_for_a_friend_in_its_way_and_says_so():
    game = drawn("I I . . .")
    game.order("red", "goto I1 3,0")
    assert "I1 waits at 0,0 for I2" in game.order("red", "end")["news"][0]["text"]
    pass_turns(game)
    game.order("red", "goto I2 4,0")
    pass_turns(game, 3)
    assert columns(game) == [3, 4]


@pytest.mark.parametrize(("order", "woken"), [("sentry I2", 1), ("goto I2 0,0", 1), ("skip I2", 0)])
def test_one_piece_wakes_where_time_would_never_clear_the_way(order, woken):
    game = drawn(". I I . .")
    game.order("red", order, "goto I1 4,0", "end")
    assert [item["cause"] for item in told(game, "woke")] == ["blocked"] * woken


# Sentries


@pytest.mark.parametrize("drawing", ["OTII ~ ~ ~ O", "O TII ~ ~ O"])
def test_a_ferry_takes_the_sentries_in_its_port_or_aboard(drawing):
    game = drawn(drawing)
    game.order("red", "sentry all troops", "ferry T1 0,0 4,0")
    pass_turns(game, 6)
    assert [unit(game, name)["at"] for name in ("I1", "I2")] == [[4, 0]] * 2
    assert told(game, "delayed")[-1]["text"].startswith("T1 waits at 0,0 for troops")


def test_troops_wait_for_a_ferry_in_a_port_that_is_all_of_its_island():
    game = drawn("OI ~ ~ ~ ~ ~ ~ T O")
    game.order("red", "ferry T1 0,0 8,0")
    pass_turns(game, 10)
    assert [(item["cause"], item["at"]) for item in told(game, "woke")] == [("arrived", [8, 0])]


def test_a_ship_that_waits_until_full_takes_sentries_too():
    game = drawn("OTIICF ~ ~")
    game.order("red", "sentry I1,I2,F1", "wait ships full")
    assert [unit(game, name)["aboard"] for name in ("I1", "I2", "F1")] == ["T1", "T1", "C1"]
