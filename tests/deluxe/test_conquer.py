"""`conquer`, and orders for many cities."""

import pytest

from empire import Game, Simulation
from empire_cli.deluxe import digest_news

from ..tampering import sql
from .conqueror import turns_to_conquer
from .drawn import (
    CAPTURED,
    city,
    drawn,
    fought,
    is_already_so,
    pass_turns,
    refusal,
    told,
    unit,
    units,
)


def assaults(game):
    return [item["at"] for item in game.log("red") if item["kind"] in ("captured", "repulsed")]


def test_troops_share_the_cities_out_whichever_is_nearer():
    game = drawn("""
        H . . . . . . . . H
        * . . . H . I I . *
        . . . . . . . . . .
    """)
    game.order("red", "conquer all")
    assert [unit(game, name)["at"][0] for name in ("I1", "I2")] == [5, 8]
    assert unit(game, "I1")["standing"] == "conquer"


def test_a_city_gets_no_more_than_enough_and_the_rest_explore():
    game = drawn("""
        H . . . I . . . . .
        * . H . I . . . . .
        . . . . I . . . . .
        . H . . I . . . . .
    """)
    game.order("red", "conquer troops")
    pass_turns(game, 2)
    assert sum(unit(game, f"I{number}")["at"][0] < 4 for number in range(1, 5)) == 2


@pytest.mark.parametrize("seed", range(4))
def test_they_explore_for_cities_and_go_on_to_the_next_until_none_is_left(seed):
    game = drawn(
        """
        O . . . . * . . . . .
        . . . . . . . ^ . . *
        . . * . . . . . . . .
        """,
        seed=str(seed),
    )
    game.order("red", "rally all conquer")
    pass_turns(game, 70)
    assert [each["owner"] for each in game.view("red")["cities"]] == ["red"] * 4
    assert {item["cause"] for item in told(game, "woke")} == {"conquered"}
    assert game.audit()["ok"]


def test_a_city_that_a_conqueror_takes_goes_on_with_its_work():
    game = fought("A * . . . *", "conquer A1", until={"kind": "occupied"})
    assert (city(game, [1, 0])["rally"], unit(game, "I1")["standing"]) == ("conquer", "conquer")
    assert city(fought("A * .", "move A1 e", until=CAPTURED), [1, 0])["rally"] is None


def test_a_conqueror_wakes_for_an_enemy_and_leaves_his_cities_alone():
    game = drawn("""
        I . o . ~ ~
        . . . . ~ ~
        ~ ~ ~ . . i
    """)
    game.order("red", "conquer I1")
    pass_turns(game, 8)
    assert [item["cause"] for item in told(game, "woke")] == ["enemy"]
    assert assaults(game) == []


@pytest.mark.parametrize("lookout", ["H", "."], ids=["known", "unknown"])
@pytest.mark.parametrize("home", ["I I . T", "I I OT ~"])
def test_a_conqueror_takes_a_ferry_that_would_help(home, lookout):
    game = drawn(f"{home} ~ ~ ~ . . . *\n. . . ~ ~ ~ ~ . . . {lookout}")
    game.order("red", "ferry T1 2,0 7,0", "conquer troops")
    pass_turns(game, 16)
    assert assaults(game)[:1] == [[10, 0]]


def test_conquerors_take_no_ferry_to_an_island_that_leads_nowhere():
    game = drawn("I OT ~ ~ ~ O ~ ~ * H")
    game.order("red", "ferry T1 1,0 5,0", "conquer I1")
    assert [item["cause"] for item in told(game, "woke")] == ["conquered"]


def test_a_conqueror_that_is_put_down_with_no_way_on_says_that_it_has_no_city_to_reach():
    game = drawn("O ~ ~ TI ~ ~ ~ ~ ~ O ~ ~ * H")
    game.order("red", "conquer I1", "ferry T1 0,0 9,0")
    pass_turns(game, 4)
    assert [(item["cause"], item["at"]) for item in told(game, "woke")] == [("conquered", [9, 0])]


def test_armor_counts_on_no_ferry_that_mountains_keep_it_from():
    game = drawn("A ^ OT ~ ~ ~ * H")
    game.order("red", "ferry T1 2,0 6,0", "conquer A1")
    assert [item["cause"] for item in told(game, "woke")] == ["conquered"]
    assert refusal(game, "goto A1 6,0").code == "no-route"


def test_conquerors_wait_aboard_a_ship_until_it_comes_to_land():
    game = drawn("TI ~ ~ ~ ~ . *")
    game.order("red", "conquer I1", "end")
    assert [item["cause"] for item in told(game, "delayed")] == ["shore"]
    pass_turns(game)
    game.order("red", "goto T1 4,0")
    pass_turns(game, 5)
    assert assaults(game) == [[6, 0]]


def test_a_run_of_turns_stops_for_a_capture_but_not_for_what_conquerors_see_to():
    for seed in range(4):
        game = drawn("O . . . . * . . ~ ~ ~ o . .", seed=str(seed), players=["red", "blue:easy"])
        game.order("red", "rally all conquer")
        assert game.end_turns("red", 60)["stopped"]["message"] == "you have a new city"


def test_many_that_wake_for_one_cause_are_one_line(empire):
    drawn("I I I I I I").fork("empire.db").close()
    lines = empire("conquer", "all", "--as", "red").out.splitlines()
    assert lines[1].startswith("I1, I2, I3, I4, I5, I6 wake: they can reach no neutral city")


@pytest.mark.parametrize(
    ("drawing", "orders", "line"),
    [
        ("O O O O O", ["build all armor"], " build armor."),
        ("O O O O O", ["rally all explore"], " send new units to explore."),
        ("O O O O O .", ["rally all 5,0"], " send new units to 5,0."),
        ("O O O O O", ["rally all conquer", "rally all off"], " keep new units."),
        ("OIIIII ~ ~ ~ ~ ~ ~ T O", ["ferry T1 0,0 8,0", "end"], "I4, I5 wait for a ferry."),
        ("O ~ TIIIII ~ O", ["ferry T1 0,0 4,0", "auto"], "I1, I2, I3, I4, I5 go ashore."),
    ],
)
def test_a_crowds_line_says_what_they_do(drawing, orders, line):
    news = drawn(drawing).order("red", *orders)["news"]
    assert any(item["text"].endswith(line) for item in digest_news(news, routine=True))


def test_only_troops_conquer():
    game = drawn("OF ~ D")
    assert "only infantry and armor" in refusal(game, "conquer D1").message
    assert is_already_so(game, "conquer all")


@pytest.mark.parametrize(
    ("order", "piece", "standing"),
    [
        ("conquer", "armor", "conquer"),
        ("conquer", "fighter", None),
        ("explore", "fighter", "explore"),
    ],
)
def test_a_rally_gives_its_order_to_the_new_pieces_that_it_suits(order, piece, standing):
    game = drawn("O . . . . . .")
    game.order("red", f"rally 0,0 {order}", f"build 0,0 {piece}")
    assert is_already_so(game, f"rally all {order}")
    pass_turns(game, 12)
    assert [each["standing"] for each in units(game).values()] == [standing]
    imagined = Simulation.imagine(game.view("red"), "1")
    assert imagined.view("red") == game.view("red")
    game.order("red", "rally 0,0 off")
    assert city(game, [0, 0])["rally"] is None


def towns():
    names = ["Avon", "New York", "New", "Paris, Texas"]
    cities = [{"at": [2 * x, 0], "owner": "red", "name": name} for x, name in enumerate(names)]
    scenario = {
        "map": [".........", "~........", "........."],
        "cities": [*cities, {"at": [8, 2], "owner": "blue"}],
        "units": [{"type": "infantry", "owner": "red", "at": each["at"]} for each in cities],
    }
    return Game.create(None, players=["red", "blue"], scenario=scenario)


def having(game, field, value):
    return [each["at"][0] for each in game.view("red")["cities"] if each[field] == value]


@pytest.mark.parametrize(
    ("words", "columns"),
    [
        ("all", [0, 2, 4, 6]),
        ("Avon,New York", [0, 2]),
        ("new, paris, texas", [4, 6]),
        ("0,0, 4,0", [0, 4]),
        ("(0, 0) (6, 0),New", [0, 4, 6]),
    ],
)
def test_build_and_rally_take_a_list_of_cities(words, columns):
    game = towns()
    game.order("red", f"build {words} armor", f"rally {words} to 3,2")
    assert having(game, "building", "armor") == having(game, "rally", [3, 2]) == columns
    game.order("red", f"rally {words} explore")
    assert having(game, "rally", "explore") == columns


def test_named_cities_must_all_obey_and_of_all_those_that_can_do():
    game = towns()
    assert "no port" in refusal(game, "build Avon,New transport").message
    assert "Did you mean Avon?" in refusal(game, "rally New,Avno conquer").message
    game.order("red", "build all transport", "rally all New York")
    assert having(game, "building", "transport") == [0]
    assert having(game, "rally", [2, 0]) == [0, 4, 6]


@pytest.mark.parametrize(
    ("order", "name"),
    [
        ("goto in New York Avon", "I2"),
        ("goto idle troops in new 3,2", "I3"),
        ("sentry in Paris, Texas", "I4"),
        ("patrol all in (0, 0) 3,2", "I1"),
        ("delegate in 2,0", "I2"),
    ],
)
def test_a_group_may_be_those_in_one_place(order, name):
    game = towns()
    game.order("red", order)
    assert [id for id, each in units(game).items() if each["standing"]] == [name]


def test_an_empty_group_stops_no_batch_but_an_unknown_place_does():
    game = towns()
    assert refusal(game, "sentry in Old Town").code == "unknown-city"
    orders = ["explore bombers", "goto in 3,2 Avon", "attack ships Avon", "delegate ships", "end"]
    assert game.order("red", *orders)["applied"] == 5


@pytest.mark.parametrize(
    ("order", "format"),
    [("conquer I1", 2), ("rally Avon explore", 2), ("rally all 3,2", 1), ("build all armor", 1)],
)
def test_only_a_new_standing_order_needs_the_later_format(tmp_path, order, format):
    with towns().fork(tmp_path / "war.db") as game:
        game.order("red", order, "end")
    assert sql(tmp_path / "war.db", "PRAGMA user_version") == [(format,)]


def test_a_scripted_person_takes_the_home_landmass_about_as_fast_as_the_computer():
    own, standard = (
        [turns_to_conquer(seed, level, "60x40") for seed in range(6)]
        for level in (None, "standard")
    )
    assert all(own)
    assert sum(own) < 1.2 * sum(standard)
