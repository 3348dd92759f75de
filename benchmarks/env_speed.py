"""Decisions a second of Deluxe on 30x20 under random play, beside generals-bots; and memory.

Resets and observations are timed, and choosing is not. generals-bots holds numpy back and brings
in numba, scipy and pygame, so it is installed once into an environment of its own: the folder that
EMPIRE_GENERALS names, or build/generals.
"""

import os
import random
import resource
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import process_time

PEER = "generals-bots==2.5.0"
WIDTH, HEIGHT = 30, 20
ROUNDS, EPISODES = 5, 8
LEAST_RATIO = 5
MOST_GROWTH = 2  # megabytes


def theirs(first_seed: int) -> float:
    """Each step of theirs is a decision for both agents, and is counted as two."""
    from generals import GridFactory
    from generals.agents import RandomAgent
    from generals.envs import PettingZooGenerals

    size = (HEIGHT, WIDTH)
    agents = {name: RandomAgent(name) for name in ("red", "blue")}
    grids = GridFactory(min_grid_dims=size, max_grid_dims=size)
    env = PettingZooGenerals(list(agents), grids, truncation=500)

    def episode(seed: int) -> tuple[int, float]:
        observations, _ = env.reset(seed=seed)
        choices = []
        while env.agents:
            choices.append({name: agent.act(observations[name]) for name, agent in agents.items()})
            observations, *_ = env.step(choices[-1])
        started = process_time()
        env.reset(seed=seed)
        for actions in choices:
            env.step(actions)
        assert not env.agents, "the episode did not go the same way again"
        return 2 * len(choices), process_time() - started

    episode(0)  # numba compiles
    return rate([episode(first_seed + number) for number in range(2)])


def play_at_random(env, seed: int) -> list[int | None]:
    chooser, choices = random.Random(seed), []
    env.reset(seed=seed)
    for _ in env.agent_iter():
        observation, _, terminated, truncated, _ = env.last()
        is_open = observation["action_mask"].nonzero()[0]
        choices.append(None if terminated or truncated else chooser.choice(is_open))
        env.step(choices[-1])
    return choices


def ours(env, first_seed: int) -> float:
    """An episode is played once to choose its actions, and again with the same ones to be timed."""
    episodes = []
    for seed in range(first_seed, first_seed + EPISODES):
        choices = play_at_random(env, seed)
        started = process_time()
        env.reset(seed=seed)
        for _, action in zip(env.agent_iter(), choices, strict=True):
            env.last()
            env.step(action)
        episodes.append((len(choices) - choices.count(None), process_time() - started))
    return rate(episodes)


def rate(episodes: list[tuple[int, float]]) -> float:
    return sum(decisions for decisions, _ in episodes) / sum(seconds for _, seconds in episodes)


def peer_python() -> Path:
    usual = Path(__file__).resolve().parent.parent / "build" / "generals"
    folder = Path(os.environ.get("EMPIRE_GENERALS", usual))
    if not any(folder.glob("lib/*/site-packages/generals")):
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin" / "pip", "install", "-q", PEER], check=True)
    return folder / "bin" / "python"


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    from empire.env import env

    options = {"size": f"{WIDTH}x{HEIGHT}"}
    short, peaks = env("deluxe", options, max_turns=60), []
    for seed in range(1100):  # first, before the longer episodes have raised the peak
        play_at_random(short, seed)
        peaks.append(peak_megabytes())
    print(f"peak memory: {peaks[99]:.1f} MB after 100 episodes, {peaks[-1]:.1f} MB after 1,100")

    deluxe, peer, rates = env("deluxe", options), peer_python(), []
    for seed in range(0, ROUNDS * EPISODES, EPISODES):  # by turns, so a busy spell falls on both
        reply = subprocess.run([peer, __file__, str(seed)], stdout=subprocess.PIPE, check=True)
        rates.append((ours(deluxe, seed), float(reply.stdout.split()[-1])))
    ratio = median(one / other for one, other in rates)
    print(f"generals-bots: {median(other for _, other in rates):,.0f} decisions a second")
    print(f"empire.env: {median(one for one, _ in rates):,.0f}, {ratio:.1f} times as many")
    if ratio < LEAST_RATIO or peaks[-1] - peaks[99] > MOST_GROWTH:
        sys.exit(f"The targets are {LEAST_RATIO} times as many, and {MOST_GROWTH} MB of growth.")


if __name__ == "__main__":
    print(theirs(int(sys.argv[1]))) if sys.argv[1:] else main()
