"""How often the better start wins between equal computers, and what even starts add to `new`.

    python benchmarks/deluxe_starts.py [WORLDS]

Each world is played ten times with fresh dice, and its better start is the one that won more. So
starts that are perfectly even score 62%, by chance. The appraisal was fitted on other seeds.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean, stdev

from empire import Game

WORLDS = int(sys.argv[1]) if len(sys.argv) > 1 else 60
GAMES = 10
MAX_TURNS = 800
MOST_WINS = 0.67
MOST_SECONDS = 1.0


def better_share(level: str, size: str, starts: str, world: int) -> float:
    players, seed = [f"one:{level}", f"two:{level}"], f"unseen-{world}"
    options = {"size": size, "starts": starts}
    points = 0.0
    with Game.create(None, "deluxe", players, seed, options, max_turns=MAX_TURNS) as game:
        for number in range(GAMES):
            simulation = game.simulate(seed=f"{seed}/{number}")
            simulation.play_ai(to_end=True)
            winners = simulation.outcome["winners"]
            points += ("one" in winners) / len(winners) if winners else 0.5
    return max(points, GAMES - points) / GAMES


def measure(level: str, size: str, starts: str, worlds: int) -> float:
    with ProcessPoolExecutor() as pool:
        shares = list(pool.map(partial(better_share, level, size, starts), range(worlds)))
    print(
        f"{level} on {size}, starts={starts}: the better start wins {mean(shares):.1%} "
        f"(standard error {stdev(shares) / worlds**0.5:.1%}); "
        f"{sum(share >= 0.8 for share in shares)} of {worlds} worlds go 8 to 2 or worse",
        flush=True,
    )
    return mean(shares)


def seconds_to_create(seats: int, seed: str, options: dict[str, object]) -> float:
    began = time.process_time()
    Game.create(None, "deluxe", [f"seat{seat}" for seat in range(seats)], seed, options).close()
    return time.process_time() - began


def added_seconds(size: str, seats: int) -> float:
    """The most over a few worlds, from the driest, where it is dearest, to a wet one."""
    added = []
    for wetness in (0, 25, 50, 75):
        spread, even = (
            seconds_to_create(seats, "unseen", {"size": size, "wetness": wetness, "starts": starts})
            for starts in ("spread", "even")
        )
        added.append(even - spread)
    print(f"`new` on {size} with {seats} seats takes at most {max(added):.2f} CPU seconds more")
    return max(added)


def main() -> None:
    slowest = max(added_seconds(*case) for case in (("60x40", 2), ("100x60", 2), ("200x150", 6)))
    measure("expert", "60x40", "spread", WORLDS)
    share = measure("expert", "60x40", "even", WORLDS)
    measure("standard", "60x40", "even", WORLDS)
    measure("expert", "100x60", "even", WORLDS)
    if share > MOST_WINS or slowest >= MOST_SECONDS:
        sys.exit(f"Missed a target: {MOST_WINS:.0%} for experts on 60x40, and {MOST_SECONDS} s.")


if __name__ == "__main__":
    main()
