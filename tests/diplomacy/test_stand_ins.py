"""A computer that plays for a person leaves that person's vote as it was."""

import pytest

from empire import Game, Simulation

from .cases import scene

PEOPLE = ["france", "italy"]


@pytest.mark.parametrize("rules", ["diplomacy", "calhamer"])
@pytest.mark.parametrize("is_public", [False, True])
def test_a_stand_in_keeps_an_offer_turn_after_turn(rules, is_public):
    with Game.create(None, rules, PEOPLE, seed="1") as game:
        game.order("france", "draw")
        if is_public:
            game.advance()
        for _ in range(6):
            game.stand_in("france", "easy")
            game.advance()
        assert game.view("italy")["draw_offers"] == ["FRANCE"]


def test_a_stand_in_lets_the_others_complete_the_draw():
    with scene("F: A PAR | I: A ROM", "F: PAR | I: ROM") as game:
        game.order("france", "draw", "end")
        game.advance()
        assert "draw no" not in game.hint("france")
        game.order("italy", "draw", "end")
        game.stand_in("france")
        assert game.status(None)["outcome"] == {"winners": PEOPLE, "reason": "draw"}


def test_an_imagined_computer_still_reconsiders_its_own_offer():
    with Game.create(None, "diplomacy", ["france", "italy:easy"], seed="1") as game:
        game.order("italy", "draw", "end")
        game.advance()
        world = Simulation.imagine(game.view("france"))
    world.play_ai()
    world.order("france", "end")
    assert world.view("france")["draw_offers"] == []
