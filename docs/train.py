"""Teaches a linear policy a small game of Deluxe by REINFORCE, against random play.

python docs/train.py [EPISODES]
"""

import sys

import numpy as np

from empire.env import env

SCENARIO = {
    "map": ["........", "..&..:..", "...~~...", "...~~...", "..:..&..", "........"],
    "cities": [
        *({"at": [0, 0], "owner": "red"}, {"at": [7, 5], "owner": "blue"}),
        *({"at": [6, 1]}, {"at": [1, 4]}),
    ],
    "units": [
        *({"type": "infantry", "owner": "red", "at": [0, 0]} for _ in range(2)),
        *({"type": "infantry", "owner": "blue", "at": [7, 5]} for _ in range(2)),
    ],
}
LURES = ("neutral city", "enemy city", "enemy infantry", "unexplored", "own city")
STEPS = np.array([(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)])  # y, x
TEST_SEEDS = range(1_000_000, 1_000_400)  # training counts up from 0
RATE = 0.15

game = env("deluxe", scenario=SCENARIO, max_turns=40)
ACTIONS = len(game.action_names)
MOVES = slice(game.action_names.index("move n"), game.action_names.index("move nw") + 1)
DECIDING, PLANES = game.plane_names.index("deciding"), list(map(game.plane_names.index, LURES))


def features(planes):
    """A row for each action: which it is, and for a move how much nearer it gets to each lure."""
    rows = np.eye(ACTIONS, ACTIONS + len(LURES))
    rows[MOVES] = 0  # the directions share their weights
    here = np.argwhere(planes[DECIDING])
    for column, plane in enumerate(PLANES, ACTIONS):
        if len(lures := np.argwhere(planes[plane])):
            distances = abs(np.vstack([here, here + STEPS])[:, None] - lures).max(2).min(1)
            rows[MOVES, column] = distances[0] - distances[1:]
    return rows


def play(weights, seed):
    """One game, as red or blue by turns. Gives its reward, and the gradient of its log-chance."""
    random, learner = np.random.default_rng(seed), game.possible_agents[seed % 2]
    gradient, result = np.zeros_like(weights), 0.0
    game.reset(seed=seed)
    for agent in game.agent_iter():
        observation, reward, terminated, truncated, _ = game.last()
        actions = observation["action_mask"].nonzero()[0]
        if terminated or truncated:
            result += reward * (agent == learner)
            game.step(None)
        elif agent != learner:
            game.step(random.choice(actions))
        else:
            rows = features(observation["observation"])[actions]
            chances = np.exp((scores := rows @ weights) - scores.max())
            chances /= chances.sum()
            chosen = random.choice(len(actions), p=chances)
            gradient += rows[chosen] - chances @ rows
            game.step(actions[chosen])
    return result, gradient


def report(when, weights):
    results = [play(weights, seed)[0] for seed in TEST_SEEDS]
    won, drawn, lost = map(results.count, (1, 0, -1))
    score = (won + drawn / 2) / len(results)
    print(f"{when}: won {won}, drew {drawn}, lost {lost}; score {score:.2f}")


def train(episodes):
    weights, baseline = np.zeros(ACTIONS + len(LURES)), 0.0
    for seed in range(episodes):
        reward, gradient = play(weights, seed)
        weights += RATE * (reward - baseline) * gradient / max(1, np.linalg.norm(gradient))
        baseline += 0.05 * (reward - baseline)
    return weights


if __name__ == "__main__":
    report("before", train(0))
    report("after", train(int(sys.argv[1]) if sys.argv[1:] else 1000))
