"""The compiled state takes its steps and snapshots from a file, so it must survive any."""

import random
from contextlib import suppress

import pytest

from empire import OrderRefused
from empire.deluxe.known import DIRECTIONS
from empire.deluxe.ruleset import RULESET
from empire.play.setup import new_setup
from empire.ruleset import UNTOLD, Step

from .drawn import scenario

MELEE = """
    OTIF A  .  &i ^  oda
    CF   ~M s  I  =a .
    TAI  D  ~f *  hm tii
    S    B  r  HF .  cf
"""
# What the fold turns into a report of a damaged game.
REJECTED = (OrderRefused, AttributeError, LookupError, OverflowError, TypeError, ValueError)
KINDS = ["move"] * 12 + ["end", "goto", "build", "load", "unload", "airbase", "sentry", "skip"]
KINDS += ["wake", "disband", "auto", "", None]
JUNK = [None, True, -1, 2**31, -(2**63), 1.5, "", "I", "\0", "e", [], {}, [None], [[]], ["up"]]
JUNK += [[0], [0, 0, 0], [-1, -1], [2**40, 0], [0.5, 0.5], ["0", "0"], {"a": 1, "b": 2}, ["e"] * 99]


def melee():
    return RULESET.begin(new_setup("deluxe", ["red", "blue"], "1", {}, scenario(MELEE), None, None))


def hostile_step(state, dice):
    (seat,) = state.awaiting()
    data = {
        "unit": dice.choice([*state.sides[seat].units, "I99"]),
        "steps": dice.choices(DIRECTIONS, k=dice.randint(1, 3)),
        "to": [dice.randint(-1, 6), dice.randint(-1, 4)],
        "city": dice.choice([[0, 0], [5, 0]]),
        "type": dice.choice(["armor", "carrier", "airbase"]),
    }
    if dice.random() < 0.5:
        data[dice.choice([*data, "by", "cause"])] = dice.choice(JUNK)
    if dice.random() < 0.1:
        del data[dice.choice(list(data))]
    if dice.random() < 0.05:
        seat = dice.choice([-2, -1, 1 - seat, 2, 2**31])
    return seat, dice.choice(KINDS), None if dice.random() < 0.01 else data


@pytest.mark.parametrize("seed", range(8))
def test_a_hostile_step_is_taken_whole_or_raises_and_changes_nothing(seed):
    dice, state, taken = random.Random(seed), melee(), 0
    for _ in range(1500):
        if not state.awaiting():
            state = melee()
        seat, kind, data = hostile_step(state, dice)
        before, awaited, state.reports = state.save(), state.awaiting(), []
        try:
            state.play(seat, kind, data)
        except REJECTED:
            assert (state.save(), state.reports) == (before, [])
            continue
        taken += 1
        assert [seat] == awaited
        assert RULESET.phrase(Step(kind, data)).startswith(kind)
        told = (news for to, news in state.reports if to != UNTOLD)
        assert all(RULESET.tell(news) for news in told if news["kind"] != "game-over")
        if taken % 10 == 0:
            copy = melee()
            copy.load(state.save())
            views = [[RULESET.view(side) for side in each.sides] for each in (copy, state)]
            assert views[0] == views[1]
    assert taken > 100


@pytest.mark.parametrize("square", [[0.5, 0.5], [1.0, 1.0], [True, True], None])
def test_a_square_is_two_whole_numbers(square):
    with pytest.raises(TypeError):
        melee().play(0, "goto", {"unit": "A1", "to": square})


def test_a_damaged_snapshot_raises_or_gives_a_state_that_survives_play():
    dice, whole, loaded = random.Random(0), melee().save(), 0
    for _ in range(600):
        damaged, state = bytearray(whole), melee()
        damaged[dice.randrange(len(whole))] = dice.choice([0, 1, 2, 3, dice.randrange(256)])
        try:
            state.load(bytes(damaged))
        except ValueError:
            continue
        loaded += 1
        assert all(state.in_play(seat) for seat in state.awaiting())
        for _ in range(20):
            with suppress(*REJECTED):
                state.play(*hostile_step(state, dice))
    assert 0 < loaded < 600


def test_a_snapshot_in_which_no_seat_can_move_is_refused():
    state = melee()
    state.play(0, "resign", {})
    ended = state.save()
    # The turn, one winner, and the reason: without the last two, the game is not over.
    unended = ended[:1] + b"\x01\x01" + ended[4 + len("conquest") :]
    with pytest.raises(ValueError, match="seat that is out"):
        melee().load(unended)
