"""Bots that are Python functions: a program's questions and limits, in our own process."""

import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import orjson
import pytest

from empire.arena.bot_function import NamedFunction
from empire.arena.bots import BotFailed, play_bots, read_bot, seat_bots
from empire.play.playable import table_of

from .scenes import skirmish
from .terminal import EMPIRE
from .test_bots import eventually, orders_of, questions, scripted


@pytest.fixture(autouse=True)
def duel(empire, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    skirmish("empire.db", ["red:bot", "blue:standard"]).close()


def play(function, seconds=10):
    with skirmish(players=["red:bot", "blue:standard"]) as game:
        table = table_of(game)
        play_bots(table, seat_bots(table, [("red", function)]), seconds, 1)
        return game.audit()


def failure(function, seconds=10):
    with pytest.raises(BotFailed) as caught:
        play(function, seconds)
    return f"{caught.value} {caught.value.evidence}"


def test_it_gets_a_programs_questions_and_may_spoil_them(empire):
    batches, asked = [["move A1 e"], ["skip I1", "move I9 n"], ["end"]], []

    def vandal(question):
        asked.append(orjson.loads(orjson.dumps(question)))
        for part in (*question["view"]["units"], *question["news"], question["view"], question):
            part.clear()
        return {"orders": batches[len(asked) - 1]}

    empire("ai", f"--bot=red={scripted(*batches)}", "--turns=1")
    assert play(vandal) == empire("audit", "--json").json
    assert asked == questions()


def in_a_library(question):
    return Path(question["view"]["turn"])


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda question: question["veiw"], "KeyError: 'veiw', at test_bot_functions.py line"),
        (lambda _: sys.exit("no plan"), "SystemExit: no plan, at"),
        (in_a_library, ': return Path(question["view"]["turn"])'),
        (lambda: None, "takes 0 positional arguments"),
        (lambda _: None, "It wrote 'null'"),
        (lambda _: ["end"], "one line of JSON"),
        (lambda _: {"orders": {"end"}}, "not JSON. It returned a dict"),
        (lambda _: {"orders": ["end"] * 10_001}, "over 10,000 orders"),
        (lambda _: {"orders": ["e" * 2**20]}, "over 1 MB"),
        (lambda _: {"orders": ["skip I9"]}, "same answer 20 times"),
    ],
)
def test_one_that_raises_or_talks_nonsense_is_stopped(function, words):
    assert words in failure(function)


def test_an_interrupt_passes_through():
    # A suite that was started in the background ignores SIGINT.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            play(lambda _: signal.raise_signal(signal.SIGINT))
    finally:
        signal.signal(signal.SIGINT, usual)


def test_one_that_hangs_is_interrupted_and_other_timers_survive():
    def stubborn(_):
        while True:
            try:
                time.sleep(600)
            except Exception:
                continue

    handler, (pending, _) = signal.getsignal(signal.SIGALRM), signal.getitimer(signal.ITIMER_REAL)
    message = failure(stubborn, 0.05)
    assert "no answer within 0.05 s" in message
    assert "time.sleep(600)" in message
    assert signal.getsignal(signal.SIGALRM) is handler
    assert bool(signal.getitimer(signal.ITIMER_REAL)[0]) == bool(pending)


def test_in_another_thread_a_late_answer_is_refused():
    with ThreadPoolExecutor() as threads:
        late = threads.submit(failure, lambda _: time.sleep(0.1) or {"orders": ["end"]}, 0.05)
    assert "no answer within" in late.result()


CHATTY = """
import os, sys
print("loading")
def act(question):
    print("thinking"), print("still", file=sys.stderr), os.system("echo child")
    print("direct", file=sys.__stdout__)
    return {"orders": ["end"]} if question["view"]["turn"] == 1 else 1 / 0
"""


@pytest.mark.parametrize("name", ["py:chatty:act", "chatty:act", "py:chatty.py:act"])
def test_the_command_line_names_one_and_its_printing_spoils_nothing(name):
    Path("chatty.py").write_text(CHATTY)
    command = [*EMPIRE, "ai", f"--bot=red={name}", "--turns=2", "--json"]
    run = subprocess.run(command, capture_output=True, check=False)
    message = orjson.loads(run.stdout)["error"]["message"]
    assert "ZeroDivisionError: division by zero, at chatty.py line 7" in message
    assert message.endswith("thinking | still")
    assert (run.returncode, orders_of("red")) == (1, ["end"])


def test_a_run_that_is_terminated_does_not_blame_the_function():
    Path("slow.py").write_text("import time\ndef act(_): open('begun', 'w'); time.sleep(600)")
    with subprocess.Popen([*EMPIRE, "ai", "--bot=red=slow:act", "--bot-timeout=600"]) as run:
        eventually(Path("begun").exists)
        run.terminate()
    assert run.returncode == 143


def test_a_name_travels_and_a_program_of_that_name_comes_first():
    named = read_bot("bots/old.py:act")
    assert {named, pickle.loads(pickle.dumps(named))} == {NamedFunction("bots/old.py", "act")}
    assert read_bot(repr(named)) == named
    assert read_bot("run a:b") == ("run", "a:b")
    Path("odd.py:act").touch(0o755)
    assert read_bot("./odd.py:act") == ("./odd.py:act",)


def test_files_of_one_name_stay_apart():
    for folder in ("old", "new"):
        Path(folder).mkdir()
        Path(folder, "bot.py").write_text(f"def act(_): return {folder!r}")
    assert [read_bot(f"{folder}/bot.py:act")({}) for folder in ("old", "new")] == ["old", "new"]


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("py:act", "", "names no function"),
        ("no_such_module:act", "", "No module named"),
        ("missing.py:act", "", "No such file"),
        ("mine.py:act", "", "no attribute 'act'"),
        ("mine.py:act", "act = 3", "cannot be called"),
        ("mine.py:act", "def act(:", "SyntaxError"),
        ("mine.py:act", "raise SystemExit(2)", "at mine.py line 1"),
    ],
)
def test_a_name_that_cannot_be_loaded_is_refused_before_any_play(empire, name, source, words):
    Path("mine.py").write_text(source)
    reply = empire("ai", f"--bot=red={name}", "--json")
    assert (reply.code, reply.json["error"]["code"], orders_of("red")) == (2, "bad-bot", [])
    assert words in reply.err
