"""Holds the typed path of a move to the general one: the same verdict, news and state.

`python -m tests.deluxe.typed_fuzz FIRST_SEED SEEDS` runs a long one, as `.ci/sanitize` does.
"""

import random
import sys
from collections import Counter

import orjson

from empire import DamagedGame
from empire._core import TypedStep, canonical, fold
from empire.deluxe.known import DIRECTIONS
from empire.deluxe.ruleset import RULESET
from empire.play.setup import new_setup
from empire.ruleset import LEVELS, Briefing

from .drawn import scenario

MELEE = """
    OTIF A  .  &i ^  oda .  ~  ~
    CF   ~M s  I  =a .   :  ~d ~
    TAI  D  ~f *  hm tii .  ~  ~m
    S    B  r  HF .  cf  ~  ~  ~
"""
HOUSE_RULES = [{}, {"touch_and_go": "on", "garrison_defends": "on"}]
CHOOSERS = ["expert", "standing", "referee", "", "standin", "standingx", "x" * 17, "Bot 1", 'é"\\']
WORDS = [*DIRECTIONS, "", "N", "nn", "en", "nee", "up", None, 0, ["n"]]
IDS = ["I0", "I01", "i1", "I", "1", "X1", "I99", "I999999999", "I4294967297", "É1", "I1 ", None]
PATCHES = ["", "", " ", '"', ",", "0", "1", "n", "e", "}", "]", "\\", "\0", "é", '","', "\\u006e"]
STEPS = 60


def melee(seed):
    options = HOUSE_RULES[seed % 2]
    setup = new_setup("deluxe", ["red", "blue"], str(seed), options, scenario(MELEE), None, None)
    return RULESET.begin(setup)


def outcome(state, act, *arguments):
    """All that comes of doing something to a copy of a state, and that copy."""
    state = state.copy()
    state.reports, state.exposed, fault = [], None, None
    try:
        act(state, *arguments)
    except DamagedGame as damage:
        fault = str(damage), str(damage.__cause__)
    return (fault, state.reports, state.exposed, state.save()), state


def fold_row(state, seat, text):
    fold(state, [(2, state.turn, state.seats[seat], "move", text)])


def fold_generally(state, seat, text):
    """A space in front means the same to JSON, and is not the usual form."""
    fold_row(state, seat, " " + text)


def first_step(state, seat, dice):
    briefing = Briefing(dice.choice(LEVELS), [], None, state.dice("fuzz"))
    return next(RULESET.computer(state.sides[seat], briefing))


def some_row(state, seat, dice):
    """A move in the usual form, or nearly."""
    side = state.sides[seat]
    ready = [unit.id for unit in side.units.values() if unit.moves or dice.random() < 0.1]
    data = {
        "unit": dice.choice(ready if ready and dice.random() < 0.9 else IDS),
        "steps": dice.choices(
            DIRECTIONS if dice.random() < 0.9 else WORDS, k=dice.choice([1, 1, 1, 2, 3, 0, 7, 9])
        ),
    }
    if dice.random() < 0.4 and (step := first_step(state, seat, dice)).kind == "move":
        data = step.data  # since few moves at random are legal
    if dice.random() < 0.8:
        data["by"] = dice.choice(CHOOSERS[: dice.choice([2, len(CHOOSERS)])])
    text = canonical(data)
    if dice.random() < 0.3:
        start = dice.randint(0, len(text))
        end = start + dice.choice([0, 1, 1, 2, len(text)])
        text = text[:start] + dice.choice(PATCHES) + text[end:]
    return text


def try_row(state, seat, dice):
    text = some_row(state, seat, dice)
    (fault, *effects), after = outcome(state, fold_row, seat, text)
    (expected, *general), _ = outcome(state, fold_generally, seat, text)
    if fault and not is_json(text):  # the parser's message counts the space
        fault, expected = fault[0], expected[0]
    assert (fault, effects) == (expected, general), text
    return after, "refused" if fault else "folded"


def is_json(text):
    try:
        orjson.loads(text)
    except orjson.JSONDecodeError:
        return False
    return True


def try_computer(state, seat, dice):
    step = first_step(state, seat, dice)
    if not isinstance(step, TypedStep):
        state.play(seat, *(("end", {}) if step.kind in ("memo", "resign") else step))
        return state, "general"
    for by in CHOOSERS:
        assert step.logged(by) == canonical(step.data | {"by": by})
    typed, after = outcome(state, type(state).play_typed, seat, step)
    assert typed == outcome(state, type(state).play, seat, *step)[0]
    assert typed == outcome(state, fold_row, seat, step.logged("expert"))[0]
    return after, "typed"


def trial(seed):
    dice, state, tally = random.Random(seed), melee(seed), Counter()
    for _ in range(STEPS):
        for seat in state.awaiting():
            if state.sides[seat].units and dice.random() < 0.2:  # for a move to lift, or not
                state.play(seat, "delegate", {"unit": dice.choice(list(state.sides[seat].units))})
            state, result = dice.choice([try_row, try_row, try_computer])(state, seat, dice)
            tally[result] += 1
    return tally


if __name__ == "__main__":
    first, seeds = map(int, sys.argv[1:])
    tally = sum(map(trial, range(first, first + seeds)), Counter())
    sys.stdout.write(f"{tally.total():,} steps agreed: {dict(sorted(tally.items()))}\n")
