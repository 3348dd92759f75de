"""The master's ships and aircraft."""

import pytest

from empire import Game, Simulation

from .drawn import drawn, told, unit


def played(drawing, level="master", **settings):
    game = drawn(drawing, **settings)
    game.stand_in("red", level)
    return game


def attacks(game):
    return [(item["unit"], item["type"]) for item in told(game, "attacked")]


def test_a_fighter_strikes_a_transport_in_the_turn_that_it_finds_it():
    drawing = """
        OF ~ ~ ~ ~ ~ ~ ~ ~ ~
        ~  ~ ~ ~ ~ ~ ~ ~ ~ ~
        ~  ~ ~ ~ t ~ ~ ~ ~ ~
    """
    assert attacks(played(drawing)) == [("F1", "transport")]


def test_a_fighter_leaves_a_transport_to_a_destroyer_that_can_reach_it():
    assert attacks(played("OF ~ t ~ D")) == [("D1", "transport")]
    assert attacks(played("OF ~ t ~ ~")) == [("F1", "transport")]


def test_a_fighter_strikes_troops_only_to_save_a_city():
    assert attacks(played("OF i . .")) == [("F1", "infantry")]
    assert attacks(played("OF i . .", "expert")) == []
    assert attacks(played("O . . . . F i")) == []


def test_a_fighter_makes_no_strike_that_it_could_not_come_home_from():
    drawing = "O ~ ~ ~ ~ F ~ t"
    assert attacks(played(drawing, fuel={"F1": 12})) == [("F1", "transport")]
    game = played(drawing, fuel={"F1": 6})
    assert (attacks(game), unit(game, "F1")["at"]) == ([], [0, 0])


@pytest.mark.parametrize(("fighters", "width", "rows"), [(80, 40, 4), (80, 40, 10), (120, 60, 15)])
def test_no_fighter_is_crowded_out_of_its_way_home(fighters, width, rows):
    sea = ["~" * width] * rows
    strait = {
        "map": [*sea, f".{'~' * (width - 2)}.", *sea],
        "cities": [{"at": [0, rows], "owner": "red"}, {"at": [width - 1, rows], "owner": "blue"}],
        "units": [{"type": "fighter", "owner": "red", "at": [0, rows]}] * fighters,
    }
    sim = Simulation.create("deluxe", ["red:master", "blue"], "1", scenario=strait)
    for _ in range(9):
        assert "fuel" not in [item.get("cause") for item in sim.play_ai(watcher="red")["news"]]
        sim.order("blue", "end")


def test_spare_troops_wait_on_the_shore_that_faces_their_goal():
    drawing = "~ O . . I . . H ~ * ~"
    assert unit(played(drawing), "I1")["at"][0] == 5


def test_a_transport_that_has_just_filled_sails_with_the_move_it_has_left():
    drawing = """
        OI ~      ~ ~ ~ ~ * ~ H
        ~  TIIIII ~ ~ ~ ~ ~ ~ ~
    """
    game = played(drawing)
    assert len(unit(game, "T1")["cargo"]) == 6
    assert unit(game, "T1")["at"][0] > 1


def test_a_transport_shelters_in_port_from_a_warship():
    drawing = """
        . OTII ~ d ~ ~ ~
        . .    ~ ~ ~ ~ ~
    """
    assert unit(played(drawing), "T1")["at"] == [1, 0]


def test_no_aircraft_runs_dry_unless_a_city_has_just_fallen():
    players, options, fighters = ["a:master", "b:expert"], {"size": "40x30"}, 0
    for seed in range(6):
        game = Game.create(None, players=players, seed=f"fuel{seed}", options=options)
        news = game.play_ai(turns=150, watcher="a")["news"]
        falls = [item["turn"] for item in news if item["kind"] == "city-lost"]
        fighters += sum(item["kind"] == "built" and item["type"] == "fighter" for item in news)
        for item in news:
            if item["kind"] == "lost" and item["cause"] == "fuel":
                assert any(0 <= item["turn"] - turn <= 6 for turn in falls), item["text"]
    assert fighters > 10
