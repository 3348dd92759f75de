"""Play on a bare state, with no service, and checks that hold in any game that has no fog."""

import copy
import random

import orjson
import pytest

from empire._core import EVERYONE, Dice
from empire.play.setup import new_setup
from empire.reading.fields import BadField
from empire.ruleset import Briefing, Sighting, find_ruleset

from .games import RARE
from .test_layout import LIBRARY, imports

SOURCES = (".py", ".pyx", ".pxd", ".pxi")
HEAD = ("awaiting", "outcome", "players")
SOMETIMES = ("aliases", "capitals")  # fields that not every view has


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


def seen(ruleset, state, seat):
    return orjson.loads(orjson.dumps(ruleset.view(ruleset.knowledge(state, seat))))


def imagine(ruleset, state, seat, view, secret=b"imagined"):
    sighting = Sighting(view, state.seats, seat, state.turn, state.awaiting())
    twin = ruleset.imagine(sighting, secret)
    if state.winners is not None:
        twin.finish(state.winners, state.reason)
    return twin


def check_imagined(ruleset, state, seat, added):
    """Gives the imagined state. A view that lacks the `added` fields must serve too."""
    view = seen(ruleset, state, seat)
    legal = ruleset.legal(ruleset.knowledge(state, seat), None)
    older = {field: value for field, value in view.items() if field not in added}
    rough, twin = (imagine(ruleset, state, seat, given) for given in (older, view))
    assert view == seen(ruleset, state, seat) == seen(ruleset, twin, seat)
    assert older.items() <= seen(ruleset, rough, seat).items()
    assert ruleset.legal(ruleset.knowledge(twin, seat), None) == legal
    assert sorted(ruleset.legal(ruleset.knowledge(rough, seat), None)) == sorted(legal)
    assert (twin.turn, twin.max_turns) == (state.turn, state.max_turns)
    assert twin.awaiting() == state.awaiting()
    assert state.winners is not None or twin.accepts(seat) == state.accepts(seat)
    return twin


def blamed(ruleset, state, seat, **changes):
    """The field that is named when a view has these changes."""
    with pytest.raises(BadField) as caught:
        imagine(ruleset, state, seat, seen(ruleset, state, seat) | changes)
    return caught.value.where


JUNK = (None, True, False, 0, -1, 1, 2, 7, 2**31, 10**30, 1.5, "", "x", "\ud800", [], {}, [[]], [0])


def mutate(view, dice):
    """A copy with one part dropped, repeated, or replaced by junk or by another part."""

    def part():
        holder, key = view, dice.choice(list(view))
        while isinstance(inner := holder[key], dict | list) and inner and dice.random() < 0.75:
            keys = list(inner) if isinstance(inner, dict) else range(len(inner))
            holder, key = inner, dice.choice(keys)
        return holder, key

    view = copy.deepcopy(view)
    (holder, key), (other, its_key) = part(), part()
    match dice.randrange(5):
        case 0:
            del holder[key]
        case 1 if isinstance(holder, list):
            holder.insert(dice.randrange(len(holder)), copy.deepcopy(holder[key]))
        case 1:
            holder[str(its_key)] = copy.deepcopy(holder[key])
        case 2:
            holder[key] = copy.deepcopy(other[its_key])
        case _:
            holder[key] = copy.deepcopy(dice.choice(JUNK))
    return view


def check_mutants(ruleset, state, seat, dice, count):
    """Each is refused by a field's name, or gives a game that has that view and can go on."""
    sound, named = seen(ruleset, state, seat), []
    for _ in range(count):
        view, awaiting = mutate(sound, dice), state.awaiting()
        if dice.random() < 0.2:
            view, awaiting = sound, sorted(dice.sample(range(len(state.seats)), dice.randrange(3)))
        try:
            twin = ruleset.imagine(Sighting(view, state.seats, seat, state.turn, awaiting), b"")
        except BadField as fault:
            named.append(fault.where.replace("[", ".").partition(".")[0])
            continue
        assert all(view.get(name, got) == got for name, got in seen(ruleset, twin, seat).items())
        if awaiting:
            assert twin.awaiting() == awaiting
            twin.load(twin.save())
            assert list(walk(ruleset, twin, twin.turn))
    assert named
    assert set(named) <= {*sound, *HEAD, *SOMETIMES}


def reached(game, layer):
    """The parts of a game that one of its folders imports."""
    files = [path for path in (LIBRARY / game / layer).iterdir() if path.suffix in SOURCES]
    assert files
    return {name[2] for path in files for name in imports(path) if name[:2] == ["empire", game]}
