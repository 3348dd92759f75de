"""Luck is counted from exact chances, and over many games it comes to nothing."""

from math import sqrt

import pytest

from empire import Game
from empire.analysis import FEW_ROLLS, Rolls

from ..deluxe.drawn import WON, drawn, fought
from ..drake.tables import DOUBLES, PLAIN, SEVEN, end_turns, table
from ..games import small_game


def test_a_fight_counts_for_the_attacker_and_against_the_defender():
    with fought("I a .", "move I1 e", until=WON) as game:
        red, blue = game.review(None)["luck"].values()
    assert (red["fights"], red["won"], red["expected"]) == (1, 1, 0.25)
    assert red["weighed"] == {"stake": 18, "won": 18, "expected": 4.5}
    assert (red["percentile"], blue["overall"]["percentile"]) == (87.5, 12.5)
    assert (blue["fights"], blue["defences"]["fights"], blue["defences"]["won"]) == (0, 1, 0)


def test_unseen_damage_counts_only_in_the_whole_review():
    expected = []
    for hits in (1, 2):
        with drawn("T s ~", hits={"s1": hits}) as game:
            game.order("red", "move T1 e")
            expected.append([game.review(by)["luck"]["red"]["expected"] for by in ("red", None)])
    assert expected == [[0.25, 0.5], [0.25, 0.25]]


def test_over_many_games_fights_won_agree_with_fights_expected():
    tallies = []
    for seed in range(8):
        players = ["red:easy", "blue:expert"]
        with Game.create(None, players=players, seed=str(seed), options={"size": "24x20"}) as game:
            game.play_ai(turns=120)
            luck = game.review(None)["luck"]
            attacks = ("attacked", "captured", "repulsed", "bombed")
            assert luck["red"]["fights"] == sum(each["kind"] in attacks for each in game.log("red"))
            tallies += luck.values()
    fights, won, expected = (sum(t[key] for t in tallies) for key in ("fights", "won", "expected"))
    assert fights > 200
    assert abs(won - expected) < 3 * sqrt(fights / 4)


def test_the_1938_game_counts_sevens_and_doubles():
    throws = [SEVEN, PLAIN, DOUBLES, PLAIN, SEVEN, DOUBLES]
    with table("w.w ... w.w", throws, red="@0,0", blue="@2,2") as game:
        end_turns(game, 5)
        red, blue = game.review(None)["luck"].values()
    assert (red["throws"], red["sevens"]["won"], red["doubles"]["won"]) == (3, 2, 1)
    assert (blue["sevens"]["won"], blue["doubles"]["won"], blue["expected"]) == (0, 1, 1)
    assert red["sevens"]["expected"] == 0.5


@pytest.mark.parametrize("rules", ["diplomacy", "calhamer"])
def test_diplomacy_has_none(rules):
    with small_game(rules) as game:
        assert game.review(None)["luck"] == {}


def test_the_exact_percentile_meets_the_normal_curve():
    rolls = Rolls((0.4, number % 2 == 0, 6 + number % 5) for number in range(FEW_ROLLS))
    certain = Rolls([(1.0, True, 1)])  # it changes nothing but the method
    assert rolls.percentile() > 80
    assert (rolls + certain).percentile() == pytest.approx(rolls.percentile(), abs=1)
    assert Rolls().percentile() == 50
