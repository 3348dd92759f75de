"""A four-computer game of 300 turns, against the start-up of one command.

    python benchmarks/drake_speed.py

Both are whole runs of `empire`, in CPU time, so the game's figure includes its own start-up.
"""

import tempfile
from itertools import count
from pathlib import Path
from statistics import median

from processes import EMPIRE, measure

from empire import Game

PLAYERS = [f"{name}:standard" for name in ("red", "blue", "green", "yellow")]
GAMES, TURNS = 9, 300


def main(folder: Path) -> None:
    starts: list[float] = []
    games: list[float] = []
    for seed in count():
        path = folder / f"{seed}.db"
        Game.create(path, "drake", PLAYERS, f"speed/{seed}").close()
        start = min(measure([*EMPIRE, "status", "-g", path.name], str(folder))[0] for _ in range(3))
        whole, _ = measure([*EMPIRE, "ai", "--to-end", "-g", path.name], str(folder))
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
