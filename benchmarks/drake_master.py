"""The 1938 master's strength and cost, on seeds that it was not fitted on.

python benchmarks/drake_master.py
"""

import sys
from statistics import fmean
from time import process_time

import empire

SEEDS = "unseen"
LEAST = 0.7  # of the first match
# The rival, the board, the seats and the games.
MATCHES = (
    ("expert", "earth", 2, 400),
    ("standard", "earth", 2, 200),
    ("expert", "random", 2, 200),
    ("expert", "earth", 4, 120),
    ("expert", "earth", 6, 120),
)


def wins(rival: str, board: str, seats: int, games: int) -> int:
    """The master takes each seat of each world in turn, and the rival all the others."""
    report = empire.run_tournament(
        ["master", rival],
        games,
        rules="drake",
        options={"board": board},
        seats=seats,
        seed=SEEDS,
        solo=True,
    )
    master = next(each for each in report["standings"] if each["name"] == "master")
    print(
        f"{rival}, {board}, {seats} seats: {master['wins']} wins in {games}; "
        "by world, {:.0%} to {:.0%}".format(*master["paired_interval"]),
        flush=True,
    )
    return master["wins"]


def turn_times(seats: int, games: int) -> list[float]:
    """Seconds for each turn of games among masters, on random boards."""
    players, times = [f"seat{number}" for number in range(seats)], []
    for number in range(games):
        game = empire.Simulation.create("drake", players, f"{SEEDS}/{number}", {"board": "random"})
        while not game.outcome:
            seat, started = game.status(None)["awaiting"][0], process_time()
            game.stand_in(seat, "master")
            times.append(process_time() - started)
    return times


def main() -> None:
    shares = [wins(*match) / match[-1] for match in MATCHES]
    for seats, games in ((2, 10), (6, 3)):
        times = turn_times(seats, games)
        print(f"{seats} masters: a turn takes {fmean(times) * 1000:.1f} ms, at most", end=" ")
        print(f"{max(times) * 1000:.0f} ms in {len(times)}")
    sys.exit(shares[0] < LEAST)


if __name__ == "__main__":
    main()
