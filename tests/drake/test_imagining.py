"""A whole game from one seat's view."""

import random
from itertools import islice

import pytest

from empire.drake.ruleset import RULESET

from ..bare import begin, blamed, check_imagined, check_mutants, give, imagine, seen, walk
from .tables import scenario

ADDED = ("numbered", "unit_order")
SEATS = ["red", "blue", "green"]


def siege():
    """Red has lost an id and a die, and stands on blue's capital."""
    start = scenario(
        "w.+~~+w.w ..s~~.... ...~~....",
        red="@0,0 P1,0 M2,0 P2,0>M1 F3,1! P6,0 F1,1 oil1,0 nw1,1 ne1,1",
        blue="@@6,0 B5,0",
        green="@8,0 P8,1",
    )
    state = begin("drake", SEATS, scenario=start)
    state.play(-1, *state.due())
    for order in ("scrap F2 oil", "move P1 s", "permit green"):
        give(RULESET, state, 0, order)
    return state


def test_a_game_is_kept_whole_from_the_capitals_to_its_end():
    state = begin("drake", SEATS, options={"board": "random"}, max_turns=200)
    for count, seat in enumerate(walk(RULESET, state, 200, "expert", 0.1)):
        if state.winners is None and (count < 8 or count % 53 == 0):
            assert check_imagined(RULESET, state, seat, ADDED).save() == state.save()
    assert state.winners is not None
    check_imagined(RULESET, state, 0, ADDED)


def test_passengers_lost_ids_permits_and_a_petrified_seat():
    state = siege()
    for seat in islice(walk(RULESET, state, 3), 12):
        for each in (seat, 1):
            twin = check_imagined(RULESET, state, each, ADDED)
            assert twin.save()[5:] == state.save()[5:]  # after the count of staged throws


@pytest.mark.parametrize("founded", [0, 1, 3])
def test_seats_that_resign(founded):
    state = begin("drake", SEATS)
    steps = walk(RULESET, state, 9, whims=0)
    for _ in range(founded):
        next(steps)
    while state.winners is None:
        if due := state.due():
            state.play(-1, *due)
        give(RULESET, state, *state.awaiting(), "resign")
        for seat in range(3):
            check_imagined(RULESET, state, seat, ADDED)


def test_the_dice_to_come_are_from_the_secret_alone():
    state = siege()
    give(RULESET, state, 0, "end")
    view = seen(RULESET, state, 0)
    throws = [imagine(RULESET, state, 0, view, bytes([n % 9])).due()[1]["dice"] for n in range(18)]
    assert throws[:9] == throws[9:] != [throws[0]] * 9


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"map": "earth.json"}, "map"),
        ({"throw": [2]}, "throw"),
        ({"dice": [6]}, "dice"),
        ({"produced": True}, "produced"),
        ({"scores": {}}, "scores"),
        ({"capitals": []}, "units[0]"),
        ({"numbered": {}}, "numbered"),
        ({"unit_order": [0]}, "unit_order"),
        ({"seats": []}, "seats"),
    ],
)
def test_a_fault_is_named(changes, field):
    assert blamed(RULESET, siege(), 0, **changes) == field


def test_a_mutated_view_is_refused_or_kept():
    dice = random.Random(1)
    for state in (siege(), begin("drake", SEATS)):
        for seat in islice(walk(RULESET, state, 3), 5):
            check_mutants(RULESET, state, seat, dice, 60)
