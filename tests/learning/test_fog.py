"""Two worlds that differ only in what a seat has not seen give it the same bytes."""

import random
from itertools import groupby

import pytest

from empire.env import env
from empire.ruleset import find_ruleset

from ..test_layout import GAMES, LIBRARY, imports
from .episodes import city, open_actions, piece


def islands(far_shore, *far_units):
    """Red's troops cannot see across the sea, nor see a submarine beside them."""
    return {
        "map": [f"...~~~~~~~{row}" for row in far_shore],
        "cities": [city("red", 0, 0), {"at": [0, 3]}, city("blue", 12, far_shore.index("..."))],
        "units": [piece("red", "infantry", 2, 1), piece("red", "armor", 2, 2), *far_units],
    }


TWINS = [
    islands(["...", "^^.", "&&.", "~~."], piece("blue", "armor", 12, 2)),
    islands(
        ["~~.", "~:.", "=..", "..."],
        piece("blue", "infantry", 11, 2),
        piece("blue", "infantry", 12, 0),
        piece("blue", "submarine", 3, 1),
    ),
]


def seen_by(made, watcher, others_seed, until):
    """All that one agent is shown, in its own decisions and between them, with repeats dropped."""
    made.reset(seed=1)
    own, others, shown = random.Random(0), random.Random(others_seed), []
    while not until(made):
        agent, observation = made.agent_selection, made.observe(watcher)
        assert observation["action_mask"].any() == (agent == watcher)
        shown.append(
            ([array.tobytes() for array in observation.values()], str(made.infos[watcher]))
        )
        actions = open_actions(made.observe(agent))
        actions = [each for each in actions if made.action_names[each] != "airbase"]  # it sees all
        made.step((own if agent == watcher else others).choice(actions))
    return [each for each, _ in groupby(shown)]


def deluxe_twins():
    return [
        seen_by(env(scenario=world), "red", seed, lambda made: made.view("red")["turn"] > 5)
        for seed, world in enumerate(TWINS)
    ]


def sealed_twins(rules):
    """The powers before Russia give other orders in each, and the phase is not yet closed."""
    return [
        seen_by(env(rules), "russia", seed, lambda made: made.agent_selection == "turkey")
        for seed in range(2)
    ]


CASES = {
    "deluxe": deluxe_twins,
    "diplomacy": lambda: sealed_twins("diplomacy"),
    "calhamer": lambda: sealed_twins("calhamer"),
}


@pytest.mark.parametrize("rules", CASES)
def test_twin_worlds_give_the_same_observations_and_masks(rules):
    one, other = CASES[rules]()
    assert len(one) > 3
    assert one == other


class Leaky:
    """A decider that lets one byte of the whole state show."""

    def __init__(self, decider, state):
        self.decider, self.state = decider, state

    def __getattr__(self, name):
        return getattr(self.decider, name)

    def observe(self, *arguments):
        return self.decider.observe(*arguments)[:-1] + bytes([sum(self.state.save()) % 256])


@pytest.mark.parametrize("rules", CASES)
def test_a_planted_leak_is_caught(rules, monkeypatch):
    ruleset, states = type(find_ruleset(rules)), []
    begin, decider = ruleset.begin, ruleset.decider
    monkeypatch.setattr(ruleset, "begin", lambda *a: states.append(begin(*a)) or states[-1])
    monkeypatch.setattr(ruleset, "decider", lambda *a: Leaky(decider(*a), states[-1]))
    one, other = CASES[rules]()
    assert one != other


@pytest.mark.parametrize("game", sorted(GAMES))
def test_a_decider_imports_nothing_of_its_game_but_what_a_seat_may_know(game):
    modules = imports(LIBRARY / game / "decisions.pyx")
    assert {module[2] for module in modules if module[:2] == ["empire", game]} == {"known"}
