"""There is no fog, but the dice to come and other seats' messages are hidden."""

import pytest

from empire import Game
from empire._core import Dice
from empire.drake.ruleset import RULESET
from empire.ruleset import LEVELS, Briefing

from ..bare import reached

SEATS = ["red", "blue", "green"]


def shown(game, seat):
    looks = (game.view, game.status, game.legal, game.news)
    return [*(look(seat) for look in looks), list(game.log(seat)), list(game.replay(seat))]


def play(game, turns, level="standard"):
    for _ in range(turns):
        game.stand_in(game.status(None)["awaiting"][0], level)


@pytest.mark.parametrize("level", LEVELS)
def test_nothing_depends_on_dice_not_yet_thrown(level):
    source = Dice(b"throws", "past")
    past = [[1 + source.below(6), 1 + source.below(6)] for _ in range(90)]
    board = Game.create(None, "drake").referee_view()["map"]
    one, other = (
        Game.create(None, "drake", SEATS, "same", None, {"map": board, "throws": past + future})
        for future in ([[6, 6]] * 9, [[1, 2]] * 9)
    )
    for game in (one, other):
        play(game, len(SEATS) + len(past) - 1, level)
    for seat in SEATS:
        assert shown(one, seat) == shown(other, seat)
    [mover] = one.status(None)["awaiting"]
    assert one.hint(mover) == other.hint(mover)
    for game in (one, other):
        play(game, 1, level)
    assert one.referee_view()["units"] == other.referee_view()["units"]
    assert (one.referee_view()["dice"], other.referee_view()["dice"]) == ([6, 6], [1, 2])


@pytest.mark.parametrize("level", LEVELS)
def test_nothing_depends_on_the_secret_from_which_the_dice_come(level):
    game, stranger = (Game.create(None, "drake", SEATS, seed) for seed in ("one", "other"))

    def outputs(state):
        knowledge = RULESET.knowledge(state, state.position.mover)
        briefing = Briefing(level, [], None, Dice(b"whims", "ai"))
        choice = next(RULESET.computer(knowledge, briefing))
        return RULESET.view(knowledge), RULESET.legal(knowledge, None), choice

    for _ in range(30):
        play(game, 4, level)
        twin = stranger._table.history.first_state()
        twin.load(game._table.now().state.save())
        assert outputs(twin) == outputs(game._table.now().state)


def test_nothing_depends_on_what_others_say_in_private():
    quiet, chatty = (Game.create(None, "drake", SEATS, "talk") for _ in range(2))
    for _ in range(20):
        chatty.say("blue", ["green"], "March on red.")
        play(quiet, 3)
        play(chatty, 3)
    assert shown(quiet, "red") == shown(chatty, "red")
    assert shown(quiet, "green") != shown(chatty, "green")


@pytest.mark.parametrize("layer", ["known", "orders", "ai"])
def test_what_serves_a_seat_cannot_import_the_truth(layer):
    assert reached("drake", layer) <= {"known", "orders", "ai", "world"}
