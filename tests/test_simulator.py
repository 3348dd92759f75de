"""A short run of the simulator, and proof that it can fail."""

import pytest

from empire.game import Game
from empire.store import history, undo

from .simulator import ACTIONS, simulate


@pytest.mark.parametrize("seed", range(8))
def test_the_promises_hold_through_a_short_simulation(seed):
    assert len(simulate(seed, 800)) > len(ACTIONS) - 3


def trust_any_snapshot(patch):
    class Anything(str):
        def __eq__(self, other):
            return True

    patch.setattr(history, "digest_data", lambda snapshot: Anything())


def undo_one_event_too_few(patch):
    last_command = undo.last_command

    def late(story, seat):
        first = last_command(story, seat)
        return next((e.seq for e in story.events(first + 1) if e.seat == seat), first)

    patch.setattr(undo, "last_command", late)


def miss_another_writer(patch):
    now = Game._now
    patch.setattr(Game, "_now", lambda game: game._table or now(game))


@pytest.mark.parametrize("plant", [trust_any_snapshot, undo_one_event_too_few, miss_another_writer])
def test_a_planted_fault_is_caught_and_its_seed_reproduces_it(monkeypatch, plant):
    plant(monkeypatch)

    def first_failure():
        for seed in range(8):
            try:
                simulate(seed, 800)
            except Exception as error:
                return error.__notes__[-1]
        return None

    failure = first_failure()
    assert failure is not None
    assert first_failure() == failure
