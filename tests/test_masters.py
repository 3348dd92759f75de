"""The masters of the board games, in other processes and in saved files."""

import os
import subprocess
import sys

import pytest

from empire import Game

from .tampering import sql

# Each game, for long enough to come to deals and builds, or to a look-ahead.
GAMES = """
from empire import Game

powers = ["england:master", "france:master"]
for rules, players, turns in (
    ("diplomacy", powers, 3),
    ("calhamer", powers, 3),
    ("drake", ["red:master", "blue:master"], 100),
):
    with Game.create(None, rules, players, "hashes") as game:
        game.play_ai(turns=turns)
        print(game.audit()["head"])
"""


def test_play_owes_nothing_to_the_order_of_sets():
    one, other = (
        subprocess.check_output(
            [sys.executable, "-c", GAMES], env=os.environ | {"PYTHONHASHSEED": seed}, text=True
        ).split()
        for seed in ("1", "2")
    )
    assert one == other
    assert len(one) == 3


@pytest.mark.parametrize("rules", ["diplomacy", "calhamer", "drake"])
@pytest.mark.parametrize(("kind", "format"), [("expert", 1), ("master", 2)])
def test_a_masters_seat_needs_format_2_and_its_standing_in_does_not(tmp_path, rules, kind, format):
    with Game.create(tmp_path / "war.db", rules, ["england", f"france:{kind}"], "1") as game:
        game.play_ai()
        game.stand_in("england", "master")
    assert sql(tmp_path / "war.db", "PRAGMA user_version") == [(format,)]
