"""`attack`, the odds at a place or of a what-if, and what `legal` and `goto` add."""

import pytest

from empire import MalformedOrder, OrderRefused, what_if

from .drawn import WON, drawn, fought, pass_turns, refusal, told, unit


def fighters(game):
    kinds = ("attacked", "captured", "repulsed", "bombed")
    return [item["unit"] for item in game.log("red") if item["kind"] in kinds]


@pytest.mark.parametrize(
    ("drawing", "order"),
    [
        ("A . i H", "attack A1 2,0"),
        ("A . * H", "attack A1 2,0"),
        ("I o .", "attack I1 east"),
        ("F I I . o . i H\n" + "~ " * 8, "attack F1 6,0"),
        ("M I . o H", "attack M1 3,0"),
        ("D . t H\n~ ~ ~ ~", "attack D1 2,0"),
    ],
)
def test_attack_closes_on_its_target_and_logs_plain_moves(drawing, order):
    game = drawn(drawing)
    game.order("red", order)
    assert fighters(game) == [order.split()[1]]
    assert {row["kind"] for row in game.log(None) if row["seat"]} == {"move"}


@pytest.mark.parametrize(
    ("drawing", "order", "code"),
    [
        ("A . . i H", "attack A1 3,0", "no-route"),
        ("A & i H", "attack A1 2,0", "no-route"),
        ("A . . H", "attack A1 2,0", "no-target"),
        ("A . O", "attack A1 2,0", "no-target"),
        ("A . i", "attack A1 2,0", "no-target"),  # which it does not see
        ("D ~ i H", "attack D1 2,0", "illegal-move"),
        ("F . *", "attack F1 2,0", "illegal-move"),
        ("I . i A", "attack A1,I1 2,0", "no-route"),
    ],
)
def test_an_attack_that_cannot_be_made_moves_nothing(drawing, order, code):
    assert refusal(drawn(drawing), order).code == code


def test_a_group_that_is_too_far_off_is_refused_by_its_nearest():
    assert refusal(drawn("I . I . i H"), "attack troops 4,0").message.startswith("I2 cannot reach")


def test_a_group_attacks_one_by_one_until_the_target_is_gone():
    assert fighters(fought("I i I . . I", "attack all 1,0", until=WON | {"unit": "I1"})) == ["I1"]
    game = fought("I i I . . I", "attack all 1,0", until=WON | {"unit": "I2"})
    assert fighters(game) == ["I1", "I2"]


def test_the_odds_at_a_place_are_those_of_the_last_step():
    far, near = drawn("A . . . &i H *"), drawn("A &i ~")
    assert far.odds("red", "A1", "4,0")["fraction"] == near.odds("red", "A1", "e")["fraction"]
    assert far.odds("red", "A1", far.view("red")["cities"][0]["name"])["fraction"] == "3/4"


@pytest.mark.parametrize(
    ("drawing", "name", "fight"),
    [
        ("A &i", "A1", ("armor", "infantry", "forest")),
        ("I a", "I1", ("Infantry", "armour")),
        ("B ^i", "B1", ("battleship", "infantry", "mountain")),
        ("S b", "S1", ("sub", "battleship")),
        ("M o", "M1", ("bomber", "city")),
    ],
)
def test_a_what_if_gives_the_odds_of_the_real_fight(drawing, name, fight):
    assert what_if(*fight)["fraction"] == drawn(f"{drawing} ~").odds("red", name, "e")["fraction"]


@pytest.mark.parametrize(
    ("fight", "error"),
    [
        (("destroyer", "infantry"), OrderRefused),
        (("armor", "infantry", "mountain"), OrderRefused),
        (("fighter", "cruiser", "forest"), OrderRefused),
        (("airbase", "infantry"), OrderRefused),
        (("tank", "infantry"), MalformedOrder),
        (("armor", "infantry", "swamp"), MalformedOrder),
    ],
)
def test_a_what_if_that_could_not_happen_is_refused(fight, error):
    with pytest.raises(OrderRefused) as caught:
        what_if(*fight)
    assert type(caught.value) is error


def test_a_what_if_needs_no_game(empire):
    assert empire("odds", "armor", "infantry", "in", "forest").out == (
        "Armor beats infantry on forest terrain with chance 5/9 (55.6%).\n"
    )
    assert empire("odds", "A", "I", "&").out == empire("odds", "armor", "infantry", "forest").out


def test_legal_shows_a_units_standing_orders_and_each_is_accepted():
    def game():
        return drawn("O A . i T ~ *\n. . . H ~ ~ D", hits={"T1": 2})

    verbs = {}
    for name in ("A1", "T1", "H1"):
        orders = game().legal("red", name)
        verbs[name] = {order.split()[0] for order in orders}
        assert all(game().order("red", order)["applied"] for order in orders)
    assert verbs["A1"] > {"attack", "goto", "conquer", "patrol", "escort", "home", "delegate"}
    assert {"ferry", "wait"} <= verbs["T1"] - verbs["A1"]
    assert verbs["H1"] == {"sentry", "disband", "delegate"}


@pytest.mark.parametrize(
    ("drawing", "name"),
    [
        ("I . . . . . . .", "I1"),
        ("A . & . & & . .\nH ~ ~ H ~ ~ H ~", "A1"),
        ("D" + " ~" * 10, "D1"),
        ("OF" + " ~" * 12 + " O" + " ~" * 15 + " O ~ ~", "F1"),
    ],
)
def test_goto_says_on_which_turn_the_piece_will_arrive(drawing, name):
    game = drawn(drawing)
    goal = len(game.view("red")["map"][0]) - 1
    due = game.order("red", f"goto {name} {goal},0")["news"][-1]
    pass_turns(game, 12)
    arrival = next(item for item in told(game, "woke") if item["at"] == [goal, 0])
    assert (due["kind"], due["arrives"]) == ("due", arrival["turn"])
    assert f"on turn {arrival['turn']}" in due["text"]


@pytest.mark.parametrize("level", ["standard", "master"])
def test_a_computer_that_stands_in_leaves_standing_orders_in_place(level):
    game = drawn("OI . I . A . . . . .\n. . . I . . . * . .\nT ~ D ~ ~ ~ ~ ~ ~ ~")
    orders = ["sentry I1", "conquer I3", "goto I2 9,0", "patrol D1 9,2", "delegate 0,0", "end"]
    game.order("red", *orders)
    game.order("blue", "end")
    before = {name: unit(game, name) for name in ("I1", "I2", "I3", "D1")}
    assert not any(order.startswith(("sentry", "patrol")) for order in game.hint("red"))
    game.stand_in("red", level)
    assert [unit(game, name)["standing"] for name in before] == [
        each["standing"] for each in before.values()
    ]
    assert unit(game, "I1")["at"] != before["I1"]["at"]
    assert game.view("red")["cities"][0]["delegated"]
