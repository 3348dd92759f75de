"""A four-computer game of 300 turns, against the start-up of one command.

    python benchmarks/drake_speed.py

Both are whole runs of `empire`, in CPU time, so the game's figure includes its own start-up.
"""

import os
import resource
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path
from statistics import median

from empire import Game

EMPIRE = Path(sys.executable).with_name("empire")
PLAYERS = [f"{name}:standard" for name in ("red", "blue", "green", "yellow")]
GAMES, TURNS = 9, 300


def cpu_time(*arguments: object) -> float:
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([EMPIRE, *map(str, arguments)], check=True, capture_output=True, env=environment)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(folder: Path) -> None:
    starts: list[float] = []
    games: list[float] = []
    for seed in count():
        path = folder / f"{seed}.db"
        Game.create(path, "drake", PLAYERS, f"speed/{seed}").close()
        start = min(cpu_time("status", "-g", path) for _ in range(3))
        whole = cpu_time("ai", "--to-end", "-g", path)
        with Game.open(path) as game:
            if game.status(None)["turn"] == TURNS:  # an early conquest would flatter us
                starts.append(start)
                games.append(whole)
        if len(games) == GAMES:
            break
    ratios = [whole / start for whole, start in zip(games, starts, strict=True)]
    print(f"start-up (`status` on a new game): {median(starts) * 1000:.0f} ms")
    print(f"{TURNS} turns (`ai --to-end`): {median(games) * 1000:.0f} ms")
    print(f"ratio: median {median(ratios):.1f}, worst {max(ratios):.1f} of {GAMES} games")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
