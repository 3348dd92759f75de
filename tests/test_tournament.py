"""Tournaments: fair pairing, the same standings wherever they are played, and resuming."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from collections import Counter
from concurrent.futures import Future
from contextlib import nullcontext, suppress
from fractions import Fraction
from functools import partial
from pathlib import Path

import orjson
import pytest

from empire import Game
from empire.arena import tournament, venues
from empire.arena.matches import play_match, points
from empire.review.intervals import wilson_interval
from empire.ruleset import REGISTRY

from .terminal import EMPIRE, on_a_terminal
from .test_bots import ANY_GAME, PASS, answer, eventually, is_running, sh
from .test_docs import ROOT

SMALL = ["--size=24x20", "--max-turns=40"]


def kept(folder="out"):
    return [orjson.loads(path.read_bytes()) for path in sorted(Path(folder).glob("game-*.json"))]


def heads(folder):
    found = []
    for path in sorted(Path(folder).glob("*.gz")):
        with Game.open(path) as game:
            report = game.audit()
        assert report["ok"]
        found.append(report["head"])
    return found


def start_of(number):
    with Game.open(f"out/game-{number:04}.jsonl.gz") as game:
        return next(game.log(None))["data"]


@pytest.fixture
def played(monkeypatch):
    """The numbers of the games that are played in this process."""
    numbers = []

    def counted(match, keep):
        numbers.append(match.number)
        return play_match(match, keep)

    monkeypatch.setattr(venues, "play_match", counted)
    return numbers


@pytest.fixture
def staller(empire):
    """A bot that passes. While the file `trap` exists, one of them takes it and hangs."""
    here = Path.cwd()
    return "staller=" + sh(
        f"cd '{here}'",
        "if rm trap 2>/dev/null; then echo $$ $PPID >draft; mv draft stalled; sleep 600; fi",
        f"while read -r question; do {answer('end')}; done",
    )


def stalled():
    """The process ids of the hanging bot, and of the worker that started it."""
    eventually(Path("stalled").exists)
    return map(int, Path("stalled").read_text().split())


def start(*arguments):
    command = [*EMPIRE, "tournament", *arguments, "--bot-timeout=600", "--json"]
    pipe = subprocess.PIPE
    # A suite that was started in the background ignores SIGINT, and would pass that on.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen(command, stdout=pipe, stderr=pipe, process_group=0, preexec_fn=heed)


def test_each_two_entrants_play_each_world_twice_with_the_seats_swapped(empire):
    entrants = ["Expert", "easy", "easy"]
    reply = empire("tournament", *entrants, "--games=4", *SMALL, "--out=out", "--jobs=1", "--json")
    results, starts = kept(), [start_of(number) for number in range(1, 13)]
    assert reply.json["games"] == len(results) == 12
    worlds = [(each["secret"], orjson.dumps(each["position"])) for each in starts]
    assert sorted(Counter(worlds).values()) == [6, 6]
    seatings = [tuple(result["seats"].values()) for result in results]
    assert len(set(zip(worlds, seatings, strict=True))) == 12
    assert all(red != blue for red, blue in seatings)
    for first, seating in zip(starts, seatings, strict=True):
        kinds = [player["kind"] for player in first["players"]]
        assert kinds == [name.removesuffix("-2") for name in seating]

    earned = Counter()
    for result in results:
        winners = result["outcome"]["winners"]
        earned.update({result["seats"][seat]: 1 / len(winners) for seat in winners})
    standings = reply.json["standings"]
    assert {each["name"]: each["score"] * 8 for each in standings} == earned
    assert [each["score"] * 8 for each in standings] == sorted(earned.values(), reverse=True)
    assert all(each["wins"] + each["draws"] / 2 == earned[each["name"]] for each in standings)


@pytest.mark.parametrize("rules", REGISTRY)
def test_every_game_has_tournaments_in_which_each_entrant_holds_each_seat(empire, rules):
    options = [f"--rules={rules}", "--games=2", "--max-turns=6", "--jobs=1", "--out=out", "--json"]
    standings = empire("tournament", "easy", f"idle={ANY_GAME}", *options).json["standings"]
    one, other = kept()
    assert all(one["seats"][seat] != other["seats"][seat] for seat in one["seats"])
    fewer, more = sorted(Counter(one["seats"].values()).values())
    assert more - fewer <= 1
    assert {(each["turn"], each["outcome"]["reason"]) for each in kept()} == {(6, "turn-limit")}
    assert sum(each["score"] for each in standings) == pytest.approx(1)
    assert len(heads("out")) == 2


@pytest.mark.parametrize(
    ("winners", "share"), [("a", 1), ("ab", 1), ("c", 0), ("abc", Fraction(2, 3)), ("", 0.5)]
)
def test_the_winning_seats_share_the_point(winners, share):
    seats = {"a": "us", "b": "us", "c": "them"}
    result = {"seats": seats, "outcome": {"winners": list(winners)}, "forfeit": None}
    assert points(result) == {"us": share, "them": 1 - share}


def test_the_interval_is_wilsons():
    # The roots of (score - p)^2 = 1.96^2 p (1 - p) / games.
    assert wilson_interval(81 / 263, 263) == [0.2553, 0.3662]
    assert wilson_interval(0, 20) == [0, 0.1611]
    assert wilson_interval(1, 20) == [0.8389, 1]


def test_a_failing_bot_forfeits_and_the_gate_says_so(empire):
    broken = f"Mine={sh('read -r q', answer('end'), 'read -r q; echo out of ideas >&2; exit 1')}"
    command = ["tournament", broken, "easy", "--games=2", *SMALL, "--jobs=1", "--out=out"]
    reply = empire(*command, "--min-score", "easy=1")
    assert reply.code == 0
    assert reply.out.splitlines()[:3] == [
        "Entrant  Score  95% interval  Games  Won  Drawn  Lost  Forfeits",
        "easy     1.000  0.342-1.000       2    2      0     0",
        "Mine     0.000  0.000-0.658       2    0      0     2         2",
    ]
    assert reply.err.startswith("Mine first forfeited in game 1, turn 2.")
    assert reply.err.endswith("out of ideas\n")
    assert len(heads("out")) == 2

    gated = empire(*command, "--min-score", "mine=0.55", "--json")
    assert (gated.code, gated.json["error"]["code"]) == (1, "low-score")
    assert "Mine scored 0, short of the 0.55" in gated.err
    assert [each["forfeits"] for each in gated.json["standings"]] == [0, 2]
    assert [(each["name"], each["game"]) for each in gated.json["first_forfeits"]] == [("Mine", 1)]


def test_only_missing_or_spoilt_games_are_played_again(empire, played):
    command = ["tournament", "easy", f"idle={PASS}", *SMALL, "--jobs=1", "--json", "--seed=hush"]
    whole = empire(*command, "--games=8")
    empire(*command, "--games=6", "--out=out")
    Path("out/game-0002.jsonl.gz").unlink()
    Path("out/game-0003.json").write_text('{"game": 3, "se')
    shutil.copy("out/game-0001.json", "out/game-0004.json")
    Path("out/game-0005.json").write_bytes(orjson.dumps(kept_with(5, outcome=None)))
    Path("out/game-0006.json").write_bytes(orjson.dumps(kept_with(6, seats=None)))
    played.clear()
    assert empire(*command, "--games=8", "--out=out") == whole
    assert played == [2, 3, 4, 5, 6, 7, 8]
    terms = Path("out/tournament.json").read_text()
    assert "hush" not in terms
    assert "question" not in terms


def kept_with(number, **changes):
    return orjson.loads(Path(f"out/game-{number:04}.json").read_bytes()) | changes


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ("--seed=other", "seed"),
        ("--size=30x20", "options"),
        ("--max-turns=3", "max_turns"),
        ("expert", "entrants"),
    ],
)
def test_a_folder_is_not_shared_with_another_tournament(empire, change, field):
    command = ["tournament", "easy", "easy", "--games=2", "--size=24x20", "--max-turns=2"]
    command += ["--jobs=1", "--out=out", "--json"]
    empire(*command)
    before = {path: path.read_bytes() for path in Path("out").iterdir()}
    reply = empire(*command, change)
    assert (reply.code, reply.json["error"]["code"]) == (2, "other-tournament")
    assert f"differs in its {field}" in reply.err
    assert {path: path.read_bytes() for path in Path("out").iterdir()} == before
    Path("out/tournament.json").unlink()
    assert empire(*command).json["error"]["code"] == "other-tournament"


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ([], "bad-player", "two entrants"),
        (["exprt"], "bad-player", "Did you mean expert?"),
        (["human"], "bad-player", "no entrant"),
        (["Easy=true"], "bad-player", "Two entrants are called"),
        (["my bot=true"], "bad-player", "letters, digits"),
        (["mine="], "bad-bot", "needs a command"),
        (["mine=./missing", "--jobs=2"], "bad-bot", "Cannot start"),
        (["easy", "--games=5"], "bad-option", "Give 6"),
        (["easy", "--games=0"], "bad-option", "Give 2"),
        (["easy", "--max-turns=0"], "bad-option", "turn limit"),
        (["easy", "--jobs=0"], "usage", "--jobs"),
        (["easy", "--rules=chess"], "unknown-rules", "chess"),
        (["easy", "--rules=diplomacy", "--size=30x20"], "bad-option", "size"),
        (["easy", "--min-score=expert=0.5"], "bad-option", "easy, easy-2"),
        (["easy", "--min-score=easy=55"], "bad-option", "from 0 to 1"),
        (["easy", "--min-score=easy=nan"], "bad-option", "from 0 to 1"),
        (["easy", "--out=file/out"], "storage", "Cannot make"),
    ],
)
def test_bad_input_is_refused_and_leaves_no_file(empire, arguments, code, words):
    Path("file").touch()
    reply = empire("tournament", "--out=out", "easy", *arguments, "--json")
    assert (reply.code, reply.json["error"]["code"]) == (2, code)
    assert words in reply.err
    assert list(Path().glob("out/*")) == []


def test_only_a_few_games_are_held_at_once(empire, monkeypatch):
    waiting, most = set(), []

    class Counted(Future):
        def result(self):
            waiting.remove(self)
            return super().result()

    def submit(match, keep):
        waiting.add(future := Counted())
        most.append(len(waiting))
        future.set_result(play_match(match, keep))
        return future

    venue = nullcontext(venues.Venue(submit, lambda: 3))
    monkeypatch.setattr(tournament, "open_venue", lambda *_: venue)
    assert empire("tournament", "easy", "easy", "--size=24x20", "--max-turns=1").code == 0
    assert (len(most), max(most)) == (20, 3)


def test_a_terminal_is_shown_progress(empire):
    slow = f"slow={sh('sleep 0.4', answer('resign'))}"
    shown = on_a_terminal("tournament", "easy", slow, "--games=2", "--jobs=1", *SMALL)
    assert shown.index("Games played") < shown.index("2 of 2") < shown.index("95% interval")


@pytest.mark.parametrize("blow", ["interrupt", "kill", "kill-worker"])
def test_a_run_that_is_cut_short_leaves_no_process_and_resumes(empire, staller, played, blow):
    arguments = [staller, "easy", "--games=6", *SMALL]
    Path("trap").touch()
    with start(*arguments, "--jobs=2", "--out=out") as run:
        bot, worker = stalled()
        eventually(lambda: len(kept()) >= 2)
        if blow == "interrupt":
            os.killpg(run.pid, signal.SIGINT)  # as a terminal does
        elif blow == "kill":
            run.kill()
        else:
            os.kill(worker, signal.SIGTERM)
        _, errors = run.communicate()
    assert run.returncode == {"interrupt": 130, "kill": -9, "kill-worker": 1}[blow]
    assert b"Traceback" not in errors
    assert (b"A worker process died" in errors) == (blow == "kill-worker")
    eventually(lambda: not is_running(bot) and not is_running(worker))

    done = {result["game"] for result in kept()}
    arguments += ["--jobs=1", "--bot-timeout=600", "--json"]
    resumed = empire("tournament", *arguments, "--out=out")
    assert played == sorted({1, 2, 3, 4, 5, 6} - done)
    assert resumed == empire("tournament", *arguments)


# Dask. Everything here listens on loopback alone.


@pytest.fixture
def cluster(tmp_path_factory, monkeypatch):
    """Two workers in a folder of their own, so that no relative path of the test's reaches them."""
    distributed = pytest.importorskip("distributed")
    with monkeypatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("workers"))
        local = distributed.LocalCluster(
            processes=True,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            n_workers=2,
            threads_per_worker=1,
        )
    with local:
        yield local


def test_the_standings_are_the_same_on_one_process_on_two_and_on_a_cluster(
    empire, staller, cluster
):
    arguments = ["expert", "easy", staller, "broken=false", "--games=2", *SMALL]

    def finish(run):
        printed, errors = run.communicate()
        assert run.returncode == 0, errors
        return orjson.loads(printed)

    alone = finish(start(*arguments, "--jobs=1", "--out=alone"))
    assert len({each["score"] for each in alone["standings"]}) > 2
    assert finish(start(*arguments, "--jobs=2", "--out=pool")) == alone
    arguments += ["--scheduler", cluster.scheduler_address]
    assert finish(start(*arguments, "--out=cluster")) == alone

    Path("trap").touch()
    with start(*arguments, "--out=wounded") as run:
        bot, worker = stalled()
        try:
            assert worker in [nanny.pid for nanny in cluster.workers.values()]
            os.kill(worker, signal.SIGKILL)
            assert finish(run) == alone
        finally:
            with suppress(ProcessLookupError):
                os.killpg(bot, signal.SIGKILL)
    assert heads("alone") == heads("pool") == heads("cluster") == heads("wounded")

    # A board file is read here, and reaches the workers within each game.
    shutil.copy(ROOT / "empire/diplomacy/world/standard.json", "board.json")
    sealed = ["easy", "easy", "--rules=diplomacy", "--set=board=board.json", "--max-turns=4"]
    sealed = ["tournament", *sealed, "--games=2", "--json"]
    there = empire(*sealed, "--scheduler", cluster.scheduler_address)
    assert there.json["standings"] == empire(*sealed, "--jobs=1").json["standings"]


def test_a_cluster_that_cannot_be_used_is_explained(empire, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(venues, "CLUSTER_SECONDS", 0.3)

    def complaint(address):
        reply = empire("tournament", "easy", "easy", "--scheduler", address, "--json")
        assert (reply.code, reply.json["error"]["code"]) == (2, "no-cluster")
        return reply.err

    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = "tcp://{}:{}".format(*closed.getsockname())
        assert "Cannot reach" in complaint(address)
        assert "is empty" in complaint("")
        monkeypatch.setitem(sys.modules, "distributed", None)
        assert "`cluster` extra" in complaint(address)


def test_a_worker_between_games_leaves_though_the_pools_loop_catches_everything():
    script = """
import multiprocessing, time
from empire.arena import venues
theirs, ours = multiprocessing.Pipe(duplex=False)
try:
    venues._join_pool(theirs)
    ours.close()
    time.sleep(20)
except BaseException:
    pass
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 1
