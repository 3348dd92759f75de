"""Copies of a state, and of one power's knowledge."""

from itertools import islice

import pytest

from empire.ruleset import find_ruleset

from ..bare import begin, check_copy, check_rehearsal, give, walk

pytestmark = pytest.mark.parametrize("rules", ["diplomacy", "calhamer"])


def test_a_copy_shares_nothing_that_changes(rules):
    ruleset, state = find_ruleset(rules), begin(rules)
    for _ in islice(walk(ruleset, state, 12), 0, None, 61):
        check_copy(ruleset, state)


def test_a_copy_keeps_sealed_offers_and_resignations(rules):
    ruleset, state = find_ruleset(rules), begin(rules)
    give(ruleset, state, 0, "draw")
    give(ruleset, state, 1, "resign")
    check_copy(ruleset, state)
    assert not state.copy().accepts(1)


def test_a_rehearsal_follows_the_game_and_leaves_it_alone(rules):
    ruleset, state = find_ruleset(rules), begin(rules)
    for seat in islice(walk(ruleset, state, 12), 0, None, 23):
        if state.awaits(seat):
            check_rehearsal(ruleset, state, seat)
