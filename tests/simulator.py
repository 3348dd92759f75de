"""A seeded simulator: it uses a game file in every way at once, and checks the promises each step.

`python -m tests.simulator FIRST_SEED SEEDS STEPS` runs a long one. A seed reproduces any failure.

The model is a shadow game in memory, which gets the same commands. It never undoes: it is made
again from a prefix of its own events. The file must always look as the shadow does.
"""

import os
import random
import sqlite3
import sys
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from empire import Game, GameBusy, OrderRefused
from empire.ruleset import LEVELS, REGISTRY, find_ruleset
from empire.store import connection, log, recorder

from .games import SMALL, random_order
from .meddling import MEDDLING, is_locked, leave_a_journal

ACTIONS = {
    "order": 240,
    "stale_order": 50,
    "computer": 24,
    "deadline": 5,
    "say": 6,
    "undo": 20,
    "redo": 14,
    "other_writer": 30,
    "reopen": 8,
    "spoil_snapshots": 6,
    "blocked_writer": 4,
    "meddling_thread": 4,
    "leftover_journal": 1,
    "look_back": 4,
    "fork": 1,
    "export_and_import": 1,
    "audit": 1,
}
TURNS = {"deluxe": 60, "drake": 30}  # then it begins again; the others' turns are long
SPOILERS = (
    "DELETE FROM snapshots",
    "DELETE FROM snapshots WHERE seq % 2",
    "UPDATE snapshots SET state = substr(state, 2)",
    "UPDATE snapshots SET state = (SELECT state FROM snapshots ORDER BY seq LIMIT 1)",
    "UPDATE OR IGNORE snapshots SET seq = seq - 1",
)


class Simulator:
    def __init__(self, seed, folder):
        self.seed, self.dice, self.folder = seed, random.Random(seed), folder
        self.rules = sorted(REGISTRY)[seed % len(REGISTRY)]
        self.done, self.files, self.writers = Counter(), 0, []
        self.begin()

    def begin(self):
        self.world = f"{self.seed}/{self.files}"
        self.commands = []  # (seat, the shadow's length before it) for each that still counts
        self.redoable = []  # (seat, the commands, the shadow) as they were before an undo
        self.seen = ["end"]
        self.unread = defaultdict(set)  # by seat: the messages that no reply to it has shown
        self.shadow = self.create(None)
        self.seats = [player["name"] for player in self.shadow.players]
        self.create(self.new_path()).close()
        self.adopt()

    def create(self, path):
        small = SMALL.get(self.rules, {})
        return Game.create(
            path,
            self.rules,
            seed=self.world,
            undo="free",
            max_turns=TURNS.get(self.rules, 8),
            **small,
        )

    def new_path(self):
        self.files += 1
        self.path = self.folder / f"{self.files}.db"
        return self.path

    def adopt(self):
        """Two handles on the file stand for two processes, which write by turns."""
        self.close()
        for old in self.folder.iterdir():
            if old != self.path:
                old.unlink()
        self.writers = [Game.open(self.path), Game.open(self.path)]
        self.kept = self.head()

    def close(self):
        for writer in self.writers:
            writer.close()

    @property
    def game(self):
        return self.writers[0]

    def head(self):
        event = self.writers[0]._log.head()
        return event.seq, event.hash

    def step(self):
        if not self.shadow._table.now().state.awaiting():
            self.audit()
            self.shadow.close()
            self.begin()
        [action] = self.dice.choices(list(ACTIONS), ACTIONS.values())
        getattr(self, action)()
        self.done[action] += 1
        self.compare(action)

    def compare(self, action):
        """The packed state holds every seat's knowledge."""
        assert self.game._table.now().state.save() == self.shadow._table.now().state.save(), (
            f"after {action}"
        )

    def compare_news(self, seat):
        news = [item for item in self.game.news(seat) if item["kind"] != "message"]
        assert news == self.shadow.news(seat)

    def command(self, seat, deed):
        """Do a thing to both games. They must answer alike, and a refusal must write nothing."""
        before, length, answers = self.head(), self.shadow._log.length(), []
        if self.unread[seat] and self.shadow._table.now().state.in_play(self.seats.index(seat)):
            assert self.unread[seat] <= messages_in(self.game.news(seat, unseen=True))
        for game in (self.game, self.shadow):
            try:
                answers.append(deed(game))
            except OrderRefused as refusal:
                answers.append(refusal.message)
                assert self.head() == before
        assert answers[0] == answers[1]
        if self.head() != before:
            self.commands.append((seat, length))
            self.redoable = []
            self.unread[seat].clear()

    def awaited(self):
        return self.seats[self.dice.choice(self.shadow._table.now().state.awaiting())]

    # The actions

    def order(self):
        seat = self.awaited()
        order = random_order(self.shadow, seat, self.dice)
        self.seen.append(order)
        self.command(seat, lambda game: game.order(seat, order))

    def stale_order(self):
        seat, order = self.dice.choice(self.seats), self.dice.choice(self.seen)
        self.command(seat, lambda game: game.order(seat, order))

    def computer(self):
        seat, level = self.awaited(), self.dice.choices(LEVELS, (6, 3, 1, 1))[0]
        self.command(seat, lambda game: game.stand_in(seat, level))

    def deadline(self):
        players, awaited = self.shadow.players, self.shadow.status(None)["awaiting"]
        absent = [
            each["name"] for each in players if each["name"] in awaited and each["kind"] == "human"
        ]
        before = {seat: self.game.news(seat) for seat in absent}
        self.command(None, lambda game: game.advance())
        for seat in awaited:
            if seat not in absent:
                self.unread[seat].clear()  # a computer has played
                continue
            news = self.game.news(seat)
            assert any(item.get("late") == seat for item in news) or self.is_over()
            assert self.unread[seat] <= messages_in(news)
            # In a sealed turn, a seat that had ended and was asked again has been shown all that.
            assert all(item in news for item in before[seat]) or find_ruleset(self.rules).sealed

    def is_over(self):
        return self.shadow.status(None)["outcome"] is not None

    def say(self):
        sender, addressee = self.dice.sample(self.seats, 2)
        text = f"message {self.dice.random()}"
        self.game.say(sender, [addressee], text)
        for seat in self.seats:
            assert (text in messages_in(self.game.news(seat))) == (seat in (sender, addressee))
        self.unread[addressee].add(text)

    def undo(self):
        # The last command of all is the one whose undoing means the same in every game.
        seat, length = self.commands[-1] if self.commands else (None, 0)
        if seat is not None:
            self.game.news(seat)  # which it may keep, and must now drop
            self.game.undo(seat)
            self.redoable.append((seat, self.commands, self.shadow))
            prefix = log.Log.create(None, "the shadow")
            with prefix.writing():
                prefix.append(self.shadow._log.between(1, length))
            self.commands, self.shadow = self.commands[:-1], Game(prefix)
            self.compare_news(seat)

    def redo(self):
        if self.redoable:
            seat, self.commands, self.shadow = self.redoable.pop()
            self.game.redo(seat)
            self.unread[seat].clear()
        elif not find_ruleset(self.rules).sealed:  # there, others' orders leave a redo open
            self.command(None, lambda game: game.redo(self.seats[0]))

    def other_writer(self):
        self.writers.reverse()

    def reopen(self):
        self.writers.pop(0).close()
        self.writers.insert(0, Game.open(self.path))

    def spoil_snapshots(self):
        with closing(sqlite3.connect(self.path)) as db, db:
            db.execute(self.dice.choice(SPOILERS))
        self.reopen()

    def blocked_writer(self):
        before = self.head()
        with closing(sqlite3.connect(self.path, isolation_level=None)) as rival:
            rival.execute("BEGIN IMMEDIATE")
            self.compare("a rival took the lock")
            try:
                self.game.order(self.awaited(), "end")
            except GameBusy:
                pass
            else:
                raise AssertionError("it wrote through another's lock")
        assert self.head() == before

    def meddling_thread(self):
        """While one thread writes, another names the same file to everything that takes one."""
        with self.game._table.writing(), ThreadPoolExecutor(1) as other:
            other.submit(self.dice.choice(list(MEDDLING.values())), self.path).result()
            assert is_locked(self.path), "another process could have written meanwhile"

    def leftover_journal(self):
        """A game of the next name was killed in a commit, and then deleted."""
        self.move_house(lambda game, path: leave_a_journal(path) or game.fork(path))

    def look_back(self):
        seat, turn = self.dice.choice(self.seats), self.shadow.status(None)["turn"]
        at = self.dice.randint(1, turn)
        assert self.game.view(seat, at) == self.shadow.view(seat, at)
        assert self.game.view(seat) == self.shadow.view(seat)
        self.compare_news(seat)
        with Game.open(self.path) as fresh:
            assert fresh.news(seat) == self.game.news(seat)

    def fork(self):
        turn = self.dice.randint(1, self.shadow.status(None)["turn"])
        with self.game.fork(self.folder / "past.db", at=turn) as past:
            assert past.referee_view() == self.shadow.referee_view(turn)
        self.move_house(lambda game, path: game.fork(path))

    def export_and_import(self):
        export = self.folder / "export.jsonl.gz"
        self.game.export(export)
        self.move_house(lambda _, path: Game.import_from(export, path))

    def move_house(self, copy):
        before = self.head()
        copy(self.game, self.new_path()).close()
        self.adopt()
        assert self.head() == before

    def audit(self):
        report = self.game.audit(head=self.kept[1])
        assert report["ok"], report
        assert report["digest"] == self.shadow.audit()["digest"]


def messages_in(news):
    return {item["message"] for item in news if item["kind"] == "message"}


@contextmanager
def small_limits():
    """Snapshots come often, and a blocked writer gives up at once."""
    usual = recorder.SNAPSHOT_EVENTS, recorder.SNAPSHOT_BYTES_PER_EVENT, connection.WAIT_SECONDS
    recorder.SNAPSHOT_EVENTS, recorder.SNAPSHOT_BYTES_PER_EVENT, connection.WAIT_SECONDS = (
        8,
        10_000,
        0,
    )
    try:
        yield
    finally:
        recorder.SNAPSHOT_EVENTS, recorder.SNAPSHOT_BYTES_PER_EVENT, connection.WAIT_SECONDS = usual


def simulate(seed, steps):
    """How often each action was taken."""
    in_memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    with small_limits(), TemporaryDirectory(dir=in_memory) as folder:
        simulation = Simulator(seed, Path(folder))
        try:
            for _ in range(steps):
                simulation.step()
            simulation.audit()
        except Exception as error:
            error.add_note(f"seed {seed}, step {simulation.done.total() + 1}, {simulation.rules}")
            raise
        finally:
            simulation.close()
    return simulation.done


if __name__ == "__main__":
    first, seeds, steps = map(int, sys.argv[1:])
    total = sum((simulate(seed, steps) for seed in range(first, first + seeds)), Counter())
    sys.stdout.write(f"{total.total():,} steps passed: {dict(total)}\n")
