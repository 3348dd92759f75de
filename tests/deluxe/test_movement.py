"""The board, one piece a square, and armor's going: rulings 1 to 3."""

import pytest

from empire import Game
from empire.errors import BadInput

from .drawn import WON, drawn, fought, pass_turns, refusal, told, unit, units

FIELD = """
    . . .
    . I .
    . . .
"""
COMPASS = {"n": [1, 0], "ne": [2, 0], "e": [2, 1], "se": [2, 2]}
COMPASS |= {"s": [1, 2], "sw": [0, 2], "w": [0, 1], "nw": [0, 0]}


@pytest.mark.parametrize(("direction", "square"), COMPASS.items())
def test_a_square_has_eight_neighbours_and_north_is_up(direction, square):
    game = drawn(FIELD)
    game.order("red", f"move I1 {direction}")
    assert unit(game, "I1")["at"] == square


@pytest.mark.parametrize("order", ["move I1 w", "move I1 n", "move I2 e", "move I2 ne"])
def test_the_map_does_not_wrap(order):
    assert "off the map" in refusal(drawn("I . I"), order).message


def test_each_seat_starts_with_one_city_building_infantry():
    game = Game.create(None, players=list("abcdef"), seed="1")
    world = game.referee_view()
    assert (len(world["map"][0]), len(world["map"]), world["units"]) == (100, 60, [])
    owned = [(city["owner"], city["building"]) for city in world["cities"] if city["owner"]]
    assert sorted(owned) == [(seat, "infantry") for seat in "abcdef"]


@pytest.mark.parametrize("size", ["19x20", "20x19", "201x150", "200x151"])
def test_a_world_is_from_20x20_to_200x150(size):
    with pytest.raises(BadInput, match="20x20 to 200x150"):
        Game.create(None, options={"size": size})


@pytest.mark.parametrize("seats", ["a", "abcdefg"])
def test_a_game_has_two_to_six_seats(seats):
    with pytest.raises(BadInput, match="2 to 6 seats"):
        Game.create(None, players=list(seats))


@pytest.mark.parametrize(
    ("letter", "moves"), list(zip("IAFMTDSRBC", [1, 2, 6, 4, 2, 3, 2, 2, 2, 2], strict=True))
)
def test_each_piece_has_its_moves_afresh_each_turn(letter, moves):
    game = drawn(letter + (" ." if letter in "IAFM" else " ~") * 7)
    game.order("red", f"move {letter}1" + " e" * moves)
    assert unit(game, f"{letter}1")["at"] == [moves, 0]
    assert refusal(game, f"move {letter}1 e").code == "no-moves"
    pass_turns(game)
    assert unit(game, f"{letter}1")["moves"] == moves


@pytest.mark.parametrize(
    ("drawing", "name"), [("I ~ .", "I1"), ("A ~ .", "A1"), ("D . .", "D1"), ("T = .", "T1")]
)
def test_troops_keep_to_land_and_ships_to_sea(drawing, name):
    assert refusal(drawn(drawing), f"move {name} e").code == "illegal-move"


@pytest.mark.parametrize("drawing", ["I A .", "I F .", "I H .", "D T ~", "C ~F ~"])
def test_a_square_holds_one_piece(drawing):
    assert "holds one piece" in refusal(drawn(drawing), f"move {drawing[0]}1 e").message


def test_a_city_holds_any_number():
    game = drawn("I OAAF D")
    game.order("red", "move I1 e", "move D1 w")
    assert [each["at"] for each in units(game).values()] == [[1, 0]] * 5


@pytest.mark.parametrize("name", ["F1", "M1"])
def test_aircraft_fly_over_friends_but_do_not_stop_on_them(name):
    game = drawn(f"{name[0]} I D ^")
    assert "not stop there" in refusal(game, f"move {name} e").message
    assert "not stop there" in refusal(game, f"move {name} e e").message
    game.order("red", f"move {name} e e e")
    assert [unit(game, each)["at"] for each in ("I1", "D1", name)] == [[1, 0], [2, 0], [3, 0]]
    assert "holds one piece" in refusal(game, "move I1 e").message


@pytest.mark.parametrize("drawing", ["F * .", "F o .", "M * .", "D * .", "B o ."])
def test_aircraft_and_ships_keep_out_of_a_city_that_is_not_theirs(drawing):
    assert "is not yours" in refusal(drawn(drawing), f"move {drawing[0]}1 e").message


@pytest.mark.parametrize("drawing", ["A ^ .", "A ^i .", "A ^f ."])
def test_armor_neither_enters_nor_attacks_mountains(drawing):
    assert "mountain" in refusal(drawn(drawing), "move A1 e").message


@pytest.mark.parametrize("ground", ":=&^")
def test_infantry_goes_on_any_land(ground):
    game = drawn(f"I {ground} .")
    game.order("red", "move I1 e")
    assert unit(game, "I1")["at"] == [1, 0]


@pytest.mark.parametrize("ground", ":=&")
def test_slow_ground_takes_both_of_armors_moves(ground):
    game = drawn(f"""
        A {ground} .
        A . {ground}
    """)
    game.order("red", "move A1 e", "move A2 e")
    assert (unit(game, "A1")["at"], unit(game, "A1")["moves"]) == ([1, 0], 0)
    assert "both of armor's moves" in refusal(game, "move A2 e").message


def test_armor_leaves_slow_ground_at_full_speed():
    game = drawn("&A . .")
    game.order("red", "move A1 e e")
    assert unit(game, "A1")["at"] == [2, 0]


def test_armor_that_advances_into_slow_ground_spends_both_moves():
    game = fought("A &i . o", "move A1 e", until=WON)
    assert (unit(game, "A1")["at"], unit(game, "A1")["moves"]) == ([1, 0], 0)


def test_armor_with_one_move_attacks_into_slow_ground_but_stays():
    game = fought("A . &i o", "move A1 e", "move A1 e", until=WON)
    assert (unit(game, "A1")["at"], unit(game, "A1")["moves"]) == ([1, 0], 0)


def test_a_ship_crippled_on_its_way_halts_and_says_so():
    game = fought("D d ~ ~", "move D1 e e", until=WON | {"hits": 1})
    (halt,) = told(game, "halted")
    assert (halt["at"], halt["cause"]) == ([1, 0], "damage")
    assert halt["text"] == "D1 halts at 1,0: it is too damaged to go on."
