"""The checks that PettingZoo and Gymnasium supply, and what their users expect besides."""

import copy
import runpy
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from empire import Game
from empire.env import env, gym_env

from .episodes import SMALL, decisions, every_game, play_out

with warnings.catch_warnings():  # it imports one of its own games in a way that it has deprecated
    warnings.simplefilter("ignore", DeprecationWarning)
    from pettingzoo.test import api_test, seed_test


@every_game
@pytest.mark.filterwarnings("ignore:We recommend agents to be named")  # they are named as seats
def test_pettingzoos_api_test_passes(rules):
    api_test(env(rules, **SMALL[rules]), num_cycles=200)


@every_game
def test_pettingzoos_seed_test_passes(rules):
    seed_test(lambda: env(rules, **SMALL[rules]), num_cycles=30)


@every_game
def test_gymnasiums_check_passes(rules):
    check_env(gym_env(rules, **SMALL[rules], opponent="easy"))


def test_it_is_registered_and_runs_as_a_vector():
    made = gymnasium.make("empire.env:Empire-v0", **SMALL["deluxe"], seat="blue")
    observation, _ = made.reset(seed=1)
    assert made.action_masks().dtype == bool
    assert np.array_equal(made.action_masks(), observation["action_mask"])
    many = gymnasium.make_vec("Empire-v0", 2, options={"size": "20x20"}, max_turns=3)
    observations, _ = many.reset(seed=1)
    endings = 0
    for _ in range(30):
        observations, _, _, truncated, _ = many.step(observations["action_mask"].argmax(1))
        endings += truncated.sum()
    assert endings > 2


def test_a_sample_with_no_mask_is_any_open_action():
    learner, taken = gym_env(**SMALL["deluxe"]), set()
    learner.action_space.seed(1)
    learner.reset(seed=1)
    is_over = False
    while not is_over:
        taken.add(action := learner.action_space.sample())
        is_over = any(learner.step(action)[2:4])
    assert len(taken) > 5


@pytest.mark.parametrize("rules", ["deluxe", "drake"])
def test_a_seed_gives_the_world_of_that_seed(rules):
    options = {"size": "36x20"} | ({"board": "random"} if rules == "drake" else {})
    many, one = env(rules, options, max_turns=9), gym_env(rules, options=options, max_turns=9)
    many.reset(seed=np.int64(7))
    one.reset(seed=7)
    with Game.create(None, rules, seed="7", options=options, max_turns=9) as game:
        assert one.view() == game.view("red")
        assert many.view("blue") | {"players": None} == game.view("blue") | {"players": None}


def test_resets_after_a_seeded_one_differ_and_are_the_same_again():
    def worlds(seed):
        made = env(**SMALL["deluxe"])
        return [made.reset(each) or tuple(made.view("red")["map"]) for each in (seed, None, None)]

    assert worlds(3) == worlds(3)
    assert len({*worlds(3), *worlds(4), *worlds(None)}) == 9


@every_game
def test_a_deep_copy_plays_on_alike_and_apart(rules):
    original = env(rules, **SMALL[rules])
    original.reset(seed=2)
    for _ in zip(range(20), decisions(original), strict=False):
        pass
    twin, before = copy.deepcopy(original), original.last()
    ending = play_out(twin)
    assert data_equivalence(original.last(), before, exact=True)
    assert play_out(original) == ending


def test_an_observation_is_the_callers_own():
    made = env(**SMALL["deluxe"])
    made.reset(seed=1)
    before = made.last()
    for array in made.last()[0].values():
        array[:] = 0
    assert data_equivalence(made.last(), before, exact=True)


def test_the_example_learns_to_beat_random_play():
    example = runpy.run_path(str(Path(__file__).parents[2] / "docs" / "train.py"))
    before, after = (
        sum(example["play"](weights, seed)[0] for seed in example["TEST_SEEDS"][:30])
        for weights in map(example["train"], (0, 200))
    )
    assert after > before + 8
