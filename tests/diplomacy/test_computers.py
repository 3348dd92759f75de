"""The computer players."""

import runpy
from pathlib import Path

import pytest

from empire import Game
from empire.ruleset import LEVELS

from .cases import scene

ROOT = Path(__file__).parents[2]
STRENGTH = runpy.run_path(str(ROOT / "benchmarks/diplomacy_strength.py"))

both_games = pytest.mark.parametrize("rules", ["diplomacy", "calhamer"])
all_levels = pytest.mark.parametrize("level", LEVELS)


@both_games
def test_it_beats_six_random_players_nine_times_in_ten(rules):
    assert sum(STRENGTH["result"](STRENGTH["play"](rules, n)) == "won" for n in range(10)) >= 9


@both_games
@pytest.mark.parametrize("level", [level for level in LEVELS if level != "master"])
def test_it_supports_its_own_attack(rules, level):
    """The master sometimes guards Kiel instead, by lot, so it has a position of its own."""
    with scene(
        "F: A BUR, A RUH | G: A MUN", "F: PAR, BEL, HOL, KIE, MAR | G: MUN", "F1901M", rules
    ) as game:
        game.stand_in("france", level)
        game.advance()
        assert game.view("france")["dislodged"] == {"GERMANY": ["A MUN"]}


@both_games
@all_levels
def test_it_defends_its_centre(rules, level):
    units = "F: A TUN, A NAF | I: F ION, F TYS"
    with scene(units, "F: PAR, TUN | I: ROM, NAP", "F1901M", rules) as game:
        game.stand_in("france", level)
        game.order("italy", "F ION - TUN", "F TYS S F ION - TUN", "end")
        assert "A TUN" in game.view("france")["units"]["FRANCE"]


@both_games
@all_levels
def test_it_takes_an_army_over_the_sea(rules, level):
    units, centers = "E: A YOR, F NTH | T: A SMY", "E: EDI, LON, LVP | T: SMY"
    with scene(units, centers, rules=rules) as game:
        armies = set()
        while game.view("england")["phase"][1:5] < "1904":
            game.stand_in("england", level)
            armies |= {
                unit[2:] for unit in game.view("england")["units"]["ENGLAND"] if unit[:2] == "A "
            }
            if game.view("england")["awaiting"] == ["turkey"]:
                game.advance()
    assert armies - {"CLY", "EDI", "LON", "LVP", "WAL", "YOR"}


def test_it_names_a_capital_to_build_in():
    with scene("G: A PAR", "F: MAR, SPA | G: PAR", "W1901A", "calhamer") as game:
        game.stand_in("france")
        assert game.view("france")["units"]["FRANCE"] == ["A MAR", "A MAR"]


@both_games
def test_the_recorded_game_still_folds_to_its_end(rules):
    [path] = (ROOT / "replays").glob(f"{rules}*.jsonl.gz")
    with Game.open(path) as game:
        assert game.audit()["ok"]
        assert len(game.status(None)["outcome"]["winners"]) == 1
