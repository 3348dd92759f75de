"""Typed moves and direct copies are only quicker: they change no result."""

from collections import Counter

import pytest

from empire import OrderRefused, _core
from empire._core import TypedStep
from empire.deluxe.ruleset import RULESET
from empire.ruleset import Briefing

from . import typed_fuzz
from .typed_fuzz import fold_generally, fold_row, melee


def expert(state, seat):
    return RULESET.computer(state.sides[seat], Briefing("expert", [], None, state.dice("test")))


def play_turns(state, turns):
    for _ in range(turns):
        for seat in state.awaiting():
            for step in expert(state, seat):
                if step.kind != "memo" and state.awaiting() == [seat]:
                    state.play(seat, *step)


def test_the_typed_path_agrees_with_the_general_one():
    tally = sum(map(typed_fuzz.trial, range(40)), Counter())
    assert min(tally[result] for result in ("folded", "refused", "typed")) > 100


@pytest.mark.parametrize("by", ["", '"by":"expert",', '"by":"standing",'])
def test_only_a_row_in_the_usual_form_is_folded_with_no_json(monkeypatch, by):
    parsed, loads, text = [], _core.loads, "{" + by + '"steps":["e"],"unit":"A1"}'
    monkeypatch.setattr(_core, "loads", lambda text: parsed.append(text) or loads(text))
    fold_row(melee(0), 0, text)
    assert parsed == []
    fold_generally(melee(0), 0, text)
    assert parsed == [" " + text]


def test_a_typed_step_moves_nothing_in_the_state_that_it_was_chosen_for():
    state = melee(0)
    twin, before = state.copy(), state.save()
    step = next(expert(state, 0))
    assert isinstance(step, TypedStep)
    twin.play_typed(0, step)
    assert state.save() == before != twin.save()


def test_a_typed_step_cannot_move_another_seats_unit():
    state = melee(0)
    step = next(step for step in expert(state.copy(), 0) if isinstance(step, TypedStep))
    state.play(0, "end", {})
    if step.data["unit"] in state.sides[1].units:
        state.play(1, "disband", {"unit": step.data["unit"]})
    before = state.save()
    for seat, code in [(0, "not-your-turn"), (1, "unknown-unit")]:
        with pytest.raises(OrderRefused) as refusal:
            state.play_typed(seat, step)
        assert (refusal.value.code, state.save()) == (code, before)


@pytest.mark.parametrize("seed", range(4))
def test_a_copy_plays_on_as_its_original_would_and_leaves_it_alone(seed):
    state = melee(seed)
    for _ in range(6):
        twin, before = state.copy(), state.save()
        play_turns(twin, 1)
        assert state.save() == before
        play_turns(state, 1)
        assert state.save() == twin.save()


def test_a_rehearsal_leaves_the_seats_knowledge_alone():
    state = melee(0)
    before, (spare, act) = state.save(), RULESET.rehearsal(state.sides[0])
    steps = RULESET.computer(spare, Briefing("expert", [], None, state.dice("test")))
    assert all(act(step) for step in steps if step.kind == "move")
    assert state.save() == before
    assert RULESET.view(spare) != RULESET.view(state.sides[0])
