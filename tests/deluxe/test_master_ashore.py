"""The master's troops and production."""

from .drawn import city, drawn, told, unit


def played(drawing, level="master", **settings):
    game = drawn(drawing, **settings)
    game.stand_in("red", level)
    return game


def test_damaged_armor_goes_back_to_a_city_that_is_near():
    drawing = "O . A . . H *"
    assert unit(played(drawing, hits={"A1": 1}), "A1")["at"] == [0, 0]
    assert unit(played(drawing), "A1")["at"][0] > 2


def test_one_goes_to_each_neutral_city_before_two_go_to_any():
    drawing = """
        . . . . . . . . . . .
        . * . . I . . . . * H
        H . . . I . . H . . .
    """
    east = {
        level: [unit(played(drawing, level), name)["at"][0] > 4 for name in ("I1", "I2")]
        for level in ("expert", "master")
    }
    assert east["expert"] == [False, False]
    assert sorted(east["master"]) == [False, True]


def test_infantry_beside_a_city_is_not_passed_over_for_armor_far_away():
    game = played("""
        A . . H . . . H . . . I . * H
        . . . . . . . . . . . I . . .
        . . . . . . . . . . . . . . .
    """)
    assert [unit(game, name)["at"][0] for name in ("I1", "I2")] == [12, 12]


def test_a_full_island_begins_several_transports_at_once():
    game = played("~ O O O O ~\n~ O O O O ~")
    assert len([item for item in told(game, "building") if item["type"] == "transport"]) > 1


def test_nothing_is_begun_that_the_turn_limit_would_cut_short():
    drawing = "~ O O O O ~"
    building = {
        limit: {city(played(drawing, max_turns=limit), [x, 0])["building"] for x in range(1, 5)}
        for limit in (12, 200)
    }
    assert building[12] == {"infantry"}
    assert "transport" in building[200]


def test_a_city_behind_mountains_falls_though_the_march_is_long_enough_for_armor():
    game = drawn("O O O O O O O " + ". " * 20 + "^ o ^", max_turns=200)
    while game.status(None)["awaiting"]:
        game.stand_in("red", "master")
        game.advance()
    assert game.status(None)["outcome"] == {"winners": ["red"], "reason": "conquest"}
