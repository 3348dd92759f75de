"""One order for many units, and handing units and cities to the computer."""

import pytest

from empire import Game

from .drawn import city, drawn, is_already_so, pass_turns, refusal, told, unit, units

ARMY = """
    I  I . A .
    OF . . I .
    T  D ~ ~ ~
"""


def standing(game, order):
    return [name for name, each in units(game).items() if each["standing"] == order]


@pytest.mark.parametrize(
    ("group", "names"),
    [
        ("I1,I3", "I1 I3"),
        ("i3, a01,I3", "A1 I3"),
        ("all infantry", "I1 I2 I3"),
        ("Troops", "I1 I2 A1 I3"),
        ("all ships", "T1 D1"),
        ("aircraft", "F1"),
        ("all", "I1 I2 A1 F1 I3 T1 D1"),
        ("idle infantry", "I1 I3"),
        ("all idle units in 0,0-1,1", "I1 F1"),
        ("idle in (4, 2) - (1, 0)", "A1 I3 D1"),
    ],
)
def test_a_group_is_a_list_or_a_description(group, names):
    game = drawn(ARMY)
    game.order("red", "skip I2", f"sentry {group}")
    assert standing(game, "sentry") == names.split()


def test_a_column_moves_foremost_first():
    game = drawn("I I I .")
    game.order("red", "move I1,I2,I3 e")
    assert [each["at"][0] for each in units(game).values()] == [1, 2, 3]
    game.undo("red")
    assert [each["at"][0] for each in units(game).values()] == [0, 1, 2]


def test_every_unit_that_is_named_must_be_able_to_obey():
    game = drawn(ARMY)
    assert "T1 cannot move e" in refusal(game, "move A1,T1 e").message
    assert refusal(game, "sentry I1,I9").code == "unknown-unit"


def test_of_a_described_group_those_that_can_obey_do():
    game = drawn(ARMY)
    game.order("red", "goto idle in 1,0-4,2 4,0")
    assert unit(game, "A1")["at"] == [4, 0]
    assert is_already_so(game, "sentry all bombers")
    assert refusal(game, "move all ships ne").code == "illegal-move"


def test_a_unit_that_another_of_its_group_blocks_says_so():
    game = drawn("OII . .")
    news = game.order("red", "move I1,I2 e")["news"]
    assert [item["text"] for item in news] == [
        "I1 moves to 1,0.",
        "I2 wakes at 0,0: its way is blocked.",
    ]


def test_load_and_unload_may_name_their_cargo():
    game = drawn("OTIIA ~ ~")
    game.order("red", "load T1 I2, A1", "unload T1 I2")
    assert [name for name, each in units(game).items() if each["aboard"]] == ["A1"]


def test_a_delegated_unit_fights_and_the_others_stay_put():
    game = drawn("I . * . A")
    game.order("red", "delegate A1")
    assert game.view("red")["idle"] == ["I1"]
    pass_turns(game, 3)
    assert len(told(game, "captured") + told(game, "repulsed")) == 1
    assert unit(game, "I1")["at"] == [0, 0]


def test_a_delegated_city_builds_and_delegates_until_it_is_taken_back():
    game = drawn("O . . . . . . . O o\n" + ". " * 10 + "\n" + ". " * 10)
    game.order("red", "delegate 0,0")
    pass_turns(game, 6)
    assert (standing(game, "delegate"), game.view("red")["idle"]) == (["I1"], ["I2"])
    game.order("red", "reclaim 0,0")
    assert (city(game, [0, 0])["delegated"], standing(game, "delegate")) == (False, ["I1"])
    assert is_already_so(game, "reclaim cities")


@pytest.mark.parametrize("order", ["move I1 e", "wake I1", "reclaim I1", "reclaim all"])
def test_a_direct_order_takes_a_unit_back(order):
    game = drawn("OI . .")
    game.order("red", "delegate all", order)
    assert standing(game, "delegate") == []


def test_reclaim_leaves_other_standing_orders_and_build_takes_a_city_back():
    game = drawn("OII . .")
    game.order("red", "delegate all", "sentry I1", "build 0,0 armor")
    assert not city(game, [0, 0])["delegated"]
    game.order("red", "reclaim all")
    assert [each["standing"] for each in units(game).values()] == ["sentry", None]


def test_a_person_who_delegates_everything_wins_against_one_who_does_nothing():
    game = Game.create(None, players=["red", "blue"], seed="3", options={"size": "30x20"})
    game.order("red", "delegate all")
    pass_turns(game, 300)
    assert game.status(None)["outcome"] == {"winners": ["red"], "reason": "conquest"}
    assert told(game, "loaded") + told(game, "boarded")
    assert game.audit()["ok"]


def test_the_reply_to_a_large_group_is_one_line(empire):
    drawn("I I I I I I I").fork("empire.db").close()
    assert empire("sentry", "all", "--as", "red").out.startswith(
        "I1, I2, I3, I4, I5, I6, I7 stand sentry.\nTurn 1"
    )
