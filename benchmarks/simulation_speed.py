"""Whole expert games as simulations, beside the release's `Game` in memory, and a copy's cost."""

import json
import subprocess
import sys
from statistics import median
from time import process_time

import released

import empire

GAMES, ROUNDS, COPIES = 12, 3, 200
LEAST_SPEED_UP = 4


def start(number: int):
    terms = {"players": ["red:expert", "blue:expert"], "options": {"size": "60x40"}}
    if hasattr(empire, "Simulation"):
        return empire.Simulation.create(seed=f"unseen-{number}", **terms)
    return empire.Game.create(None, seed=f"unseen-{number}", **terms)


def play() -> tuple[float, list[object]]:
    """The seconds for all the games, their worlds included, and how each ended."""
    start(GAMES).play_ai(turns=1)  # so that neither side's imports are timed
    started, endings = process_time(), []
    for game in map(start, range(GAMES)):
        game.play_ai(turns=600)
        status = game.status(None)
        endings.append([status["turn"], status["outcome"]])
    return process_time() - started, endings


def copy_against_a_turn(number: int) -> tuple[float, float] | None:
    """Seconds at turn 100, if the game lasts so long."""
    sim = start(number)
    sim.play_ai(turns=99)
    if sim.outcome:
        return None
    started = process_time()
    for _ in range(COPIES):
        sim.copy()
    copying, spares = process_time() - started, [sim.copy() for _ in range(COPIES)]
    started = process_time()
    seats = sum(spare.play_ai(turns=1)["played"] for spare in spares)
    return copying / COPIES, (process_time() - started) / seats


def main() -> None:
    if sys.argv[1:] == ["--tell"]:
        print(json.dumps(play()))
        return
    ratios = []
    for _ in range(ROUNDS):
        (theirs, their_endings), (ours, endings) = (
            json.loads(subprocess.check_output([python, __file__, "--tell"]))
            for python in (released.program("python"), sys.executable)
        )
        if endings != their_endings:
            sys.exit("The games did not end as the release's do.")
        ratios.append(theirs / ours)
        print(f"a game: {ours / GAMES:.3f} s, against the release's {theirs / GAMES:.3f} s")
    print(f"{median(ratios):.1f} times as fast (at least {LEAST_SPEED_UP} is wanted)")
    costs = list(filter(None, map(copy_against_a_turn, range(GAMES))))
    share = median(copy / turn for copy, turn in costs)
    print(
        f"a copy at turn 100: {median(copy for copy, _ in costs) * 1e6:.0f} µs, "
        f"{share:.2f} of one seat's simulated turn (at most 1)"
    )
    sys.exit(median(ratios) < LEAST_SPEED_UP or share > 1)


if __name__ == "__main__":
    main()
