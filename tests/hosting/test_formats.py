"""Whatever is new in hosting raises a game's format, and nothing else that a host does."""

import os
import subprocess
from pathlib import Path

import pytest

from ..tampering import sql

NEWER = [
    *("new --deadline 1d", "new --lapses 2", "new --press public", "new --press none"),
    *("host seat blue easy", "host deadline 1d", "host deadline --lapses 1", "host say Hello"),
    *("host export allow", "host finish red"),
]
AS_RELEASED = ["new --press open", "host tend . --notify true", "receipt", "advance", "games"]


def make(empire, line):
    start = ("new", "-p", "red", "-p", "blue", "--size", "20x20", "--seed", "1")
    is_new = line.startswith("new")
    assert empire(*start, *line.split()[1:] if is_new else ()).code == 0
    assert is_new or empire(*line.split()).code == 0


@pytest.mark.parametrize("line", NEWER + AS_RELEASED)
def test_the_format_is_the_earliest_that_can_hold_the_game(empire, line):
    make(empire, line)
    assert sql("empire.db", "PRAGMA user_version") == [(1 + (line in NEWER),)]


@pytest.mark.skipif("EMPIRE_RELEASED" not in os.environ, reason="see benchmarks/released.py")
@pytest.mark.parametrize("line", NEWER + AS_RELEASED)
def test_the_release_plays_on_or_says_that_the_game_is_newer(empire, line):
    make(empire, line)
    empire("export", "war.jsonl")
    release = Path(os.environ["EMPIRE_RELEASED"], "bin", "empire")
    for words in (["advance"], ["import", "war.jsonl", "-g", "back.db"]):
        run = subprocess.run([release, *words, "--json"], capture_output=True, text=True)
        assert (run.returncode, "newer-game" in run.stdout) == (
            (2, True) if line in NEWER else (0, False)
        )
    assert empire("audit").code == 0
