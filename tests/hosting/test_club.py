"""Seven people play a game to its end, with nothing but `host tend` to run it."""

import os
import random
import signal
from collections import Counter
from datetime import datetime
from itertools import pairwise
from pathlib import Path

import orjson
import pytest

from empire import Game, tend
from empire.store.log import Log
from empire.together import deadlines

from ..games import POWERS
from ..tampering import sql
from .clocks import HOUR

DEADLINE = 48
STEP = 5  # hours between runs
DROPOUT, DAWDLER = "italy", "russia"

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


def deliver(notice):
    with Path("inbox").open("ab") as inbox:
        inbox.write(orjson.dumps(notice, option=orjson.OPT_APPEND_NEWLINE))


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def fail(_):
    raise ConnectionError("the mail is down")


def start_run(mishap=None):
    """A process of its own, which has the injected clock as it now stands."""
    if pid := os.fork():
        return pid
    try:
        notify = {"killed while notifying": die, "notifier fails": fail}.get(mishap, deliver)
        if mishap == "killed while closing":  # with the turn written and not committed
            deadlines._replacement = die
        elif mishap == "killed while playing":
            append = Log.append_values
            Log.append_values = lambda *arguments: die(append(*arguments))
        failed = tend("club", notify)["failed"]
        os._exit(any(each["code"] != "notice-failed" for each in failed))
    finally:
        os._exit(2)


def run_together(*mishaps):
    """How many were killed."""
    pids = [start_run(mishap) for mishap in mishaps]
    codes = [os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) for pid in pids]
    assert set(codes) <= {0, -signal.SIGKILL}
    return codes.count(-signal.SIGKILL)


def seen():
    """No connection stays open, since one must not cross a fork."""
    with Game.open("club/war.db") as game:
        status = game.status(Game.PUBLIC)
    return status, [each["name"] for each in status["players"] if each["kind"] == "human"]


def test_a_club_game_runs_to_its_end(empire, clock):
    dice, owed, kills = random.Random(1), set(), Counter()
    Path("club").mkdir()
    terms = {"max_turns": 8, "deadline": f"{DEADLINE}h", "lapses": 2}
    Game.create("club/war.db", "diplomacy", POWERS, "club", **terms).close()
    has_substitute = False
    while True:
        before, people = seen()
        if before["due"] and datetime.fromisoformat(before["due"]).timestamp() <= clock.now:
            mishap = "killed while closing"
        elif set(before["awaiting"]) - set(people):
            mishap = "killed while playing"
        else:
            mishap = dice.choice(["killed while notifying", "notifier fails"])
        kills[mishap] += run_together(mishap)
        run_together(None, None)

        status, people = seen()
        if status["outcome"]:
            owed |= {(seat, status["turn"], "over") for seat in people}
            break
        left = (datetime.fromisoformat(status["due"]).timestamp() - clock.now) / HOUR
        assert left > 0
        assert set(status["awaiting"]) <= set(people)
        reasons = ["move", "reminder"] if left <= DEADLINE / 4 else ["move"]
        owed |= {(seat, status["turn"], why) for seat in status["awaiting"] for why in reasons}
        with Game.open("club/war.db") as game:
            if DROPOUT not in people and status["turn"] >= 5:
                has_substitute = bool(game.host.seat(DROPOUT, "human")["news"])
            for seat in status["awaiting"]:
                is_there = seat != DROPOUT or has_substitute
                if is_there and (seat != DAWDLER or status["turn"] != 4 or left < STEP):
                    game.stand_in(seat, "easy")
        clock.wait(STEP)

    notices = map(orjson.loads, Path("inbox").read_bytes().splitlines())
    assert sorted((each["seat"], each["turn"], each["reason"]) for each in notices) == sorted(owed)
    assert {why for *_, why in owed} == {"move", "reminder", "over"}
    assert len(+kills) == 3
    with Game.open("club/war.db") as game:
        report = game.audit()
    assert report["ok"]
    assert [(act["player"], act["to"]) for act in report["host"]] == [
        (DROPOUT, "standard"),
        (DROPOUT, "human"),
    ]
    closed = sql("club/war.db", "SELECT seat, turn FROM events WHERE data LIKE '%\"referee\"%'")
    assert [seat for seat, _ in closed] == [DROPOUT] * 2
    starts = sql("club/war.db", "SELECT time FROM events WHERE kind = 'digest' ORDER BY seq")
    lengths = [(end - start) / HOUR for (start,), (end,) in pairwise(starts)]
    assert all(DEADLINE <= lengths[turn - 1] < DEADLINE + STEP for _, turn in closed)
