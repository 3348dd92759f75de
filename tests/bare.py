"""Play on a bare state, with no service, and checks that hold in any game that has no fog."""

import random

from empire._core import EVERYONE, Dice
from empire.play.start import new_setup
from empire.ruleset import Briefing, find_ruleset

from .games import RARE


def begin(rules, players=(), seed="bare", options=None, scenario=None, max_turns=None):
    setup = new_setup(rules, players, seed, options or {}, scenario, None, max_turns)
    return find_ruleset(rules).begin(setup)


def computer(ruleset, knowledge, level, turn):
    briefing = Briefing(level, [], None, Dice(b"", str(turn)))
    return (step for step in ruleset.computer(knowledge, briefing) if step.kind != "memo")


def give(ruleset, state, seat, text):
    knowledge = ruleset.knowledge(state, seat)
    for step in ruleset.steps(knowledge, ruleset.parse(knowledge, text)):
        state.play(seat, *step)


def walk(ruleset, state, turns, level="easy", whims=0.3):
    """Yields the seat that acted, after each step. `whims` is the share of random orders."""
    dice = random.Random(turns)
    while state.winners is None and state.turn <= turns:
        seat = dice.choice(state.awaiting())
        knowledge = ruleset.knowledge(state, seat)
        if due := state.due():
            state.play(EVERYONE, *due)
            yield seat
        elif dice.random() < whims:
            orders = [text for text in ruleset.legal(knowledge, None) if not text.startswith(RARE)]
            give(ruleset, state, seat, dice.choice(orders))
            yield seat
        else:
            for step in computer(ruleset, knowledge, level, state.turn):
                state.play(seat, *step)
                yield seat


def check_copy(ruleset, state):
    """A copy is equal, and plays on as the original then does, with no effect on it."""
    before, twin, turns = state.save(), state.copy(), state.turn + 1
    assert twin.save() == before
    assert ruleset.referee_view(twin) == ruleset.referee_view(state)
    spare = twin.copy()
    future = [twin.save() for _ in walk(ruleset, twin, turns)]
    assert state.save() == spare.save() == before
    assert [spare.save() for _ in walk(ruleset, spare, turns)] == future


def check_rehearsal(ruleset, state, seat):
    """Each step leaves the rehearsal as it leaves a real game, until the turn ends."""
    before, real = state.save(), state.copy()
    stage = ruleset.rehearsal(ruleset.knowledge(state, seat))
    for step in computer(ruleset, stage.knowledge, "standard", state.turn):
        if not stage.act(step):
            break
        real.play(seat, *step)
        assert ruleset.view(stage.knowledge) == ruleset.view(ruleset.knowledge(real, seat))
    assert step.kind in ("end", "capital")
    assert state.save() == before
