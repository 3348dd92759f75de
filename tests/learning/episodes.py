"""Small games of every kind, and ways to play them."""

import random

import pytest

from empire.ruleset import REGISTRY

SMALL = {
    "deluxe": {"options": {"size": "20x20"}, "max_turns": 40},
    "drake": {"max_turns": 12},
    "diplomacy": {"max_turns": 8},
    "calhamer": {"max_turns": 8},
}

every_game = pytest.mark.parametrize("rules", REGISTRY)


def piece(owner, kind, x, y, **more):
    return {"owner": owner, "type": kind, "at": [x, y], **more}


def city(owner, x, y):
    return {"owner": owner, "at": [x, y]}


def open_actions(observation):
    return observation["action_mask"].nonzero()[0].tolist()


def open_names(env):
    return [env.action_names[action] for action in open_actions(env.last()[0])]


def take(env, *names):
    for name in names:
        env.step(env.action_names.index(name))


def marks(env, observation, plane):
    """Each place where a plane is not 0, as [x, y] or [site]."""
    places = observation["observation"][env.plane_names.index(plane)].nonzero()
    return [list(place[::-1]) for place in zip(*places, strict=True)]


def decisions(env, choose=None, seed=0):
    """Plays to the end, and yields each agent with its `last()` before it steps."""
    choose = choose or random.Random(seed).choice
    for agent in env.agent_iter(200_000):
        last = observation, _, terminated, truncated, _ = env.last()
        yield agent, last
        env.step(None if terminated or truncated else choose(open_actions(observation)))
    assert not env.agents, "the episode did not end"


def play_out(env, choose=None, seed=0):
    """How each agent finished: its reward, whether terminated, whether truncated, and its info."""
    return {agent: last[1:] for agent, last in decisions(env, choose, seed)}
