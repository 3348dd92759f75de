"""Turns from cron and from CI, by the commands that the manual gives."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from .scenes import computer_war
from .tampering import forge, sql, unguard
from .terminal import EMPIRE
from .test_docs import ROOT, blocks, shell
from .workflow import Runner

PAGE = ROOT / "docs/automation.md"
CRON = [
    line.split(maxsplit=5)[5] for block in blocks(PAGE, "crontab") for line in block.splitlines()
]
needs_jq = pytest.mark.skipif(not shutil.which("jq"), reason="the page uses jq")


@pytest.fixture
def war(empire, monkeypatch):
    """The page's game, with the computer awaited."""
    monkeypatch.setenv("HOME", str(Path.cwd()))
    for line in blocks(PAGE, "console")[0].splitlines():
        assert empire(*line.split()[2:]).code == 0
    return lambda: empire("status", "-g", "war.db", "--all", "--json").json


def test_the_cron_lines_play_the_computer_and_enforce_the_deadline(war):
    play, deadline, _ = CRON
    for _ in range(2):
        result = shell(play)
        assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
        assert (war()["turn"], war()["awaiting"]) == (2, ["ann"])
    assert (shell(deadline).returncode, war()["awaiting"]) == (0, ["ann"])
    unguard("war.db")
    sql("war.db", "UPDATE events SET time = time - 3 * 86400")
    assert shell(deadline).returncode == 0
    assert war()["awaiting"] == ["bob"]


@needs_jq
def test_the_notice_prints_only_on_the_seats_move(war):
    play, _, notice = CRON
    assert shell(notice).stdout == ""
    shell(play)
    assert shell(notice).stdout == "Turn 2: your move.\n"


def run(script):
    result = shell(f"set -e\n{script}")
    assert result.returncode == 0, result.stderr
    return result.stdout


def publish(path, push="git push -q"):
    """As a player does, from the clone `mine`."""
    run(f"rm -f mine/war.jsonl; empire export mine/war.jsonl -g {path}")
    run(f"cd mine; git add war.jsonl; git commit -qm Orders; {push}")


def fetched():
    run("git -C mine pull -q; rm -f now.db; empire import mine/war.jsonl -g now.db")
    return "now.db"


@pytest.fixture
def job(war):
    """The page's workflow, on a repository that is set up as the page says."""
    Path(".gitconfig").write_text("[user]\nname = Ann\nemail = ann@example.org\n")
    [setup] = re.findall(r"`(git push origin [^`]*)`", PAGE.read_text("utf-8"))
    run("git init -q --bare -b main origin; git clone -q origin mine; git -C mine switch -qC main")
    publish("war.db", f"{setup}; git branch -qu origin/main")
    return Runner(blocks(PAGE, "yaml")[0], Path("origin").absolute())


@needs_jq
def test_queued_runs_of_the_job_play_the_computer_once_and_build_once(empire, job):
    pushed = run("git -C origin rev-parse main").strip()
    for _ in range(2):
        assert job.run(pushed).returncode == 0
        assert run("git -C origin log --format=%s audited") == "Play the computer's turn\nOrders\n"
    assert empire("end", "-g", fetched(), "--as", "ann", "--json").json["awaiting"] == ["bob"]
    publish("now.db")
    assert job.run().returncode == 0
    assert len(set(run("git -C origin rev-parse main audited").split())) == 1
    assert job.installs == 1


@needs_jq
def test_a_rewritten_and_rehashed_order_fails_the_job_until_it_is_put_back(empire, job):
    assert job.run().returncode == 0
    assert empire("say", "--to", "bob", "Peace", "--as", "ann", "-g", fetched()).code == 0
    publish("now.db")
    assert job.run().returncode == 0
    shutil.copy("now.db", "forged.db")
    [(seq, data)] = sql("forged.db", "SELECT seq, data FROM events WHERE data LIKE '%Peace%'")
    forge("forged.db", seq, data=data.replace("Peace", "War"))
    assert empire("audit", "-g", "forged.db").code == 0

    # In a commit of its own, and then with no trace of the order in the branch's history.
    publish("forged.db")
    failures = [job.run(), job.run()]
    run("cd mine; git reset -q --soft HEAD~2; git commit -qm Orders; git push -qf")
    for failure in [*failures, job.run()]:
        assert (failure.returncode, "does not contain that head" in failure.stderr) == (1, True)
    publish("now.db")
    assert job.run().returncode == 0


def at_once(count, *arguments):
    runs = [subprocess.Popen([*EMPIRE, *arguments], stdout=subprocess.PIPE) for _ in range(count)]
    return [(run.communicate()[0], run.returncode) for run in runs]


def test_overlapping_runs_play_a_seat_once(war):
    results = sorted(at_once(5, "ai", "-g", "war.db"))
    assert results[:4] == [(b"", 0)] * 4
    assert b"Turn 2: waiting for ann" in results[4][0]


def test_overlapping_runs_of_a_computer_game_make_the_game_that_one_run_would(empire):
    computer_war("empire.db", turns=30).close()
    assert {code for _, code in at_once(4, "ai", "--if-turn", "31")} == {0}
    assert {code for _, code in at_once(4, "ai")} == {0}
    with computer_war(turns=35) as alone:
        assert empire("audit", "--json").json == alone.audit()
