"""Conquering, attacking at a distance and flying, by keys."""

from empire import Game

from ..deluxe.drawn import scenario
from .keyboard import PATH, client, driven, units, view


def start(drawing, **settings):
    position = scenario(drawing, **settings)
    Game.create(PATH, players=["red", "blue"], seed="1", scenario=position).close()


@driven
async def test_a_unit_and_every_city_are_told_to_conquer():
    start("O . . O . . . . . . I . . . . ~ ~ ~ o")
    async with client("red") as keys:
        await keys.press("C", "a", "e", "c", "a", "e", "p", "a")
        assert units()["I1"]["standing"] == "conquer"
        assert {(city["rally"], city["building"]) for city in view()["cities"]} == {
            ("conquer", "armor")
        }
        await keys.press("c", "enter")
        assert "rally conquer" in await keys.press("escape")


@driven
async def test_an_attack_shows_the_odds_of_each_target_and_then_closes_on_it():
    start("OF . * . i H")
    async with client("red") as keys:
        await keys.press("colon")
        assert "chance 3/4" in await keys.enter("odds armor city")
        await keys.press("A")
        assert "F1 beats the blue infantry at 4,0" in await keys.press("tab")
        assert "F1 attacks blue infantry at 4,0" in await keys.press("enter")


@driven
async def test_a_step_past_the_point_of_no_return_needs_a_second_key():
    start("O . . F . .", fuel={"F1": 4})
    async with client("red") as keys:
        assert "point of no return" in await keys.press("right")
        assert units()["F1"]["at"] == [3, 0]
        assert "F1 is past the point of no return" in await keys.press("right")
