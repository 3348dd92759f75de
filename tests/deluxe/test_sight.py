"""Sight and memory: ruling 15."""

import pytest

from .drawn import CAPTURED, city, contacts, drawn, fought, pass_turns, told


@pytest.mark.parametrize(
    ("watcher", "radius"), [*((each, 1) for each in "IATDSRBC"), *((each, 2) for each in "HFMO")]
)
def test_sight_is_a_square(watcher, radius):
    sea = "~ ~ ~ ~ ~ ~ ~\n" * 3
    view = drawn(f"{sea}~ ~ ~ {watcher} ~ ~ ~\n{sea}").view("red")
    square = {(x, y) for x in range(3 - radius, 4 + radius) for y in range(3 - radius, 4 + radius)}
    for rows in (view["map"], view["sight"]):
        assert {(x, y) for x in range(7) for y in range(7) if rows[y][x] != " "} == square


@pytest.mark.parametrize(
    ("watchers", "seen"),
    [
        ("IAFMTC", ["destroyer", "infantry", "fighter"]),
        ("HDRBO", ["submarine", "destroyer", "infantry", "fighter"]),
        ("S", ["submarine", "destroyer"]),
    ],
)
def test_what_each_piece_is_blind_to(watchers, seen):
    for watcher in watchers:
        game = drawn(f"""
            s d i
            ~ {watcher} ~f
        """)
        assert [each[0] for each in contacts(game)] == seen, watcher


def test_a_seat_sees_during_the_turns_of_others():
    game = drawn("I . . . f")
    game.order("red", "end")
    game.order("blue", "move F1 w w w e e e")
    assert [item["at"] for item in told(game, "sighted")] == [[1, 0]]
    assert contacts(game) == []


def test_pieces_aboard_see():
    assert contacts(drawn("CF ~ d")) == [("destroyer", 2, 0, True)]


def test_a_sighted_enemy_shows_its_damage_and_no_id():
    game = drawn("D b ~", hits={"b1": 5})
    assert game.view("red")["contacts"] == [
        {"type": "battleship", "owner": "blue", "at": [1, 0], "hits": 5, "seen": 1, "visible": True}
    ]


def test_nobody_sees_inside_a_city_ship_or_airbase():
    full = drawn("oia tii ~\nF hfm cf")
    empty = drawn("o t ~\nF h c")
    assert full.view("red") == empty.view("red")
    assert city(full, [0, 0])["building"] is None


def test_an_enemy_is_remembered_until_the_third_turn_after():
    game = drawn(". A i . .")
    game.order("red", "move A1 w", "end")
    game.order("blue", "move I1 e")
    pass_turns(game, 2)
    game.order("red", "end")
    assert (game.view("red")["turn"], game.view("red")["contacts"][0]["seen"]) == (3, 1)
    assert contacts(game) == [("infantry", 2, 0, False)]
    game.order("blue", "end")
    assert contacts(game) == []


def test_a_memory_goes_when_the_square_is_found_empty():
    game = drawn(". A i . .")
    game.order("red", "move A1 w", "end")
    game.order("blue", "move I1 e", "end")
    game.order("red", "move A1 e")
    assert contacts(game) == []


def test_a_piece_blind_to_an_enemy_does_not_clear_its_memory():
    game = drawn("""
        ~ D s ~ ~
        ~ ~ T ~ ~
    """)
    game.order("red", "move D1 w", "end")
    game.order("blue", "move S1 e e", "end")
    assert contacts(game) == [("submarine", 2, 0, False)]
    game.order("red", "move T1 n")
    assert contacts(game) == []


def test_a_city_is_remembered_as_last_seen():
    game = drawn(". A * oiiiiiiii")
    game.order("red", "move A1 w", "end")
    game.order("blue", *(f"move I{number} w" for number in range(1, 9)))
    pass_turns(game, 5)
    assert (city(game, [2, 0])["owner"], city(game, [2, 0])["seen"]) == (None, 1)
    game.order("red", "move A1 e")
    assert (city(game, [2, 0])["owner"], city(game, [2, 0])["seen"]) == ("blue", 6)


def test_a_lost_city_stops_seeing():
    game = fought("I o . . . i", "move I1 e", until=CAPTURED)
    assert game.view("blue")["sight"][0] == "    ++"
    assert city(game, [1, 0], "blue")["owner"] == "red"
