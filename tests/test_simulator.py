"""A short run of the simulator, and proof that it can fail."""

import pytest

from empire.store import copies, files, history, news, undo
from empire.store.table import StoredTable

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
        return next((e.seq for e in story.steps(first + 1) if e.seat == seat), first)

    patch.setattr(undo, "last_command", late)


def miss_another_writer(patch):
    current = StoredTable._current
    patch.setattr(StoredTable, "_current", lambda table: table._head or current(table))


def read_the_header_directly(patch):
    def is_database(path):
        with path.open("rb") as file:
            return file.read(16) == b"SQLite format 3\0"

    patch.setattr(copies, "is_database", is_database)


def leave_old_journals(patch):
    patch.setattr(files, "_drop_journals", lambda path: None)


def tell_nothing_in_a_reply(patch):
    patch.setattr(news, "unseen", lambda *_: [])


def count_a_lapse_as_played(patch):
    patch.setattr(news, "REFEREE", "nobody")


def keep_news_through_an_undo(patch):
    patch.setattr(news._Feed, "serves", lambda feed, first: feed._first <= first)


PLANTS = [
    *(trust_any_snapshot, undo_one_event_too_few, miss_another_writer, read_the_header_directly),
    *(leave_old_journals, tell_nothing_in_a_reply, count_a_lapse_as_played),
    keep_news_through_an_undo,
]


@pytest.mark.parametrize("plant", PLANTS)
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
