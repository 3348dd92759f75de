"""How a tournament's speed grows with its jobs, and its memory with its games.

    python benchmarks/tournament.py [GAMES]

It needs two idle processors. The load beside each figure shows whether it had them.
"""

import os
import subprocess
import sys
import time
from statistics import median
from typing import NamedTuple

import orjson

TOURNAMENT = [sys.executable, "-m", "empire_cli", "tournament", "expert", "standard", "--json"]
ROUNDS = 3
LEAST_SPEED_UP = 1.7
MOST_GROWTH = 1.1  # for twenty times the games


class Run(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float  # the peak of the largest process
    standings: object


def run(games: int, jobs: int, *options: str) -> Run:
    command = [*TOURNAMENT, f"--games={games}", f"--jobs={jobs}", *options]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        printed = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return Run(
        time.perf_counter() - started,
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss / 1024,
        orjson.loads(printed)["standings"],
    )


def speed_up(games: int) -> float:
    ratios = []
    for _ in range(ROUNDS):
        one, two = (run(games, jobs, "--size=60x40") for jobs in (1, 2))
        if one.standings != two.standings:
            sys.exit("the standings differ between one job and two")
        ratios.append(one.seconds / two.seconds)
        print(
            f"{games} games: {one.seconds:.1f} s on one job and {two.seconds:.1f} s on two, "
            f"{ratios[-1]:.2f} times as fast; processor time {one.processor_seconds:.1f} s and "
            f"{two.processor_seconds:.1f} s; load {os.getloadavg()[0]:.1f}"
        )
    return median(ratios)


def growth(jobs: int) -> float:
    few, many = (run(games, jobs, "--size=30x20", "--max-turns=30") for games in (100, 2000))
    print(f"--jobs {jobs}: {few.megabytes:.1f} MB for 100 games, {many.megabytes:.1f} MB for 2,000")
    return many.megabytes / few.megabytes


def main() -> None:
    faster = speed_up(int(sys.argv[1]) if sys.argv[1:] else 100)
    larger = max(growth(1), growth(2))
    print(f"two jobs are {faster:.2f} times as fast as one (at least {LEAST_SPEED_UP} is wanted)")
    print(f"twenty times the games take {larger:.2f} times the memory (at most {MOST_GROWTH})")
    sys.exit(faster < LEAST_SPEED_UP or larger > MOST_GROWTH)


if __name__ == "__main__":
    main()
