"""Copies of a state, and of the position."""

from itertools import islice

from empire.drake.ruleset import RULESET

from ..bare import begin, check_copy, check_rehearsal, give, walk
from .tables import scenario

SEATS = ["red", "blue", "green"]


def test_a_copy_shares_nothing_that_changes():
    state = begin("drake", SEATS)
    for _ in islice(walk(RULESET, state, 150, "expert", 0.1), 0, None, 97):
        check_copy(RULESET, state)


def test_a_copied_passenger_sails_in_the_copied_ship():
    start = scenario("w+~~+w ~~~~~~ ~~~~~~", red="@0,0 P1,0>M1 M1,0", blue="@5,0")
    state = begin("drake", SEATS[:2], scenario=start)
    state.play(-1, *state.due())
    twin = state.copy()
    give(RULESET, twin, 0, "move M1 e")
    assert [unit.square for unit in twin.position.units] == [2, 2]
    assert [unit.square for unit in state.position.units] == [1, 1]


def test_a_rehearsal_follows_the_game_and_stops_before_a_throw():
    state = begin("drake", SEATS)
    check_rehearsal(RULESET, state, 0)
    for seat in islice(walk(RULESET, state, 150, "expert", 0.1), 0, None, 29):
        if state.awaits(seat) and not state.due():
            check_rehearsal(RULESET, state, seat)
