"""Turns from cron and from CI, by the commands that the manual gives."""

import re
import shutil
import subprocess
from pathlib import Path
from textwrap import dedent

import pytest

from .scenes import computer_war
from .terminal import EMPIRE
from .test_docs import ROOT, blocks, shell

PAGE = ROOT / "docs/automation.md"
CRON = [
    line.split(maxsplit=5)[5] for block in blocks(PAGE, "crontab") for line in block.splitlines()
]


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
    assert shell(deadline).returncode == 0
    assert war()["awaiting"] == ["bob"]


@pytest.mark.skipif(not shutil.which("jq"), reason="the notice needs jq")
def test_the_notice_prints_only_on_the_seats_move(war):
    play, _, notice = CRON
    assert shell(notice).stdout == ""
    shell(play)
    assert shell(notice).stdout == "Turn 2: your move.\n"


def test_the_ci_job_commits_the_computers_turn_once(empire, war):
    [script] = re.findall(r"- run: \|\n((?: {10}.*\n)+)", blocks(PAGE, "yaml")[0])
    empire("export", "war.jsonl", "-g", "war.db")
    shell("git init && git add war.jsonl && git -c user.name=a -c user.email=a@b commit -m Start")
    for _ in range(2):
        assert shell(f"set -e; rm -f empire.db\n{dedent(script)}").returncode == 0
        assert shell("git log --format=%s").stdout == "Play the computer's turn\nStart\n"
    assert empire("status", "-g", "war.jsonl", "--all", "--json").json["awaiting"] == ["ann"]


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
