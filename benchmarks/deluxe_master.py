"""The Deluxe master's strength and cost, on seeds that it was not fitted on.

python benchmarks/deluxe_master.py [GAMES]
"""

import json
import random
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from time import process_time

import released

import empire

SEEDS = "unseen"
SIZES = ("20x20", "30x50", "40x30", "60x40", "100x60", "120x30")
MOST_COST = 5
# The size, the seats, and the least share of the games that it must win.
MATCHES = (("60x40", 2, 0.8), ("30x20", 2, 0.75), ("100x60", 2, 0.75), ("60x40", 4, 0.5))


def turn_cost(level: str, size: str, seats: int) -> tuple[float, float]:
    """Seconds for one seat's logged turn in turns 101 to 150, and for each of its pieces."""
    players = [f"seat{number}:{level}" for number in range(seats)]
    with empire.Game.create(None, "deluxe", players, SEEDS, {"size": size}) as game:
        game.play_ai(turns=100)
        started = process_time()
        played = game.play_ai(turns=50)["played"]
        turn = (process_time() - started) / played
        return turn, turn * seats / len(game.referee_view(at=125)["units"])


def walkover(number: int) -> tuple[bool, int]:
    """Whether it beats a seat that only ends its turn, and its crashes while it lost no city."""
    dice = random.Random(f"{SEEDS}-{number}")
    options = {"size": dice.choice(SIZES), "wetness": dice.randrange(101)}
    sim = empire.Simulation.create(
        "deluxe", ["master:master", "idle"], f"{SEEDS}-{number}", options
    )
    crashes = 0
    while not sim.outcome and sim.turn < 2000:
        news = sim.play_ai(watcher="master")["news"]
        crashes += sum(item.get("cause") == "fuel" for item in news)
        if not sim.outcome:
            sim.order("idle", "end")
    return sim.outcome == {"winners": ["master"], "reason": "conquest"}, crashes


def main() -> None:
    if sys.argv[1:2] == ["--tell"]:
        print(json.dumps(turn_cost("expert", sys.argv[2], int(sys.argv[3]))))
        return
    games, missed = int(sys.argv[1]) if sys.argv[1:] else 400, False
    for size, seats, least in MATCHES:
        terms = {"size": size, "seats": seats, "seed": SEEDS, "max_turns": 600}
        report = empire.run_tournament(["master", "expert"], games, solo=True, jobs=2, **terms)
        master = next(each for each in report["standings"] if each["name"] == "master")
        missed |= master["wins"] < least * games
        print(
            f"{size}, {seats} seats: {master['wins']} wins in {games} (at least {least:.0%}); "
            "by world, {:.0%} to {:.0%}".format(*master["paired_interval"]),
            flush=True,
        )
    with ProcessPoolExecutor() as pool:
        wins, crashes = map(sum, zip(*pool.map(walkover, range(games * 5 // 2)), strict=True))
    print(f"a passive seat: {wins} wins in {games * 5 // 2}; {crashes} aircraft ran out of fuel")
    missed |= wins < games * 5 // 2 or crashes > 0
    for size, seats in (("100x60", 2), ("200x150", 6)):
        command = [released.program("python"), __file__, "--tell", size, str(seats)]
        (theirs, _), (ours, each) = (
            json.loads(subprocess.check_output(command)),
            turn_cost("master", size, seats),
        )
        missed |= ours > MOST_COST * theirs
        print(
            f"{size}: {ours / theirs:.2f} times the released expert's turn, "
            f"{each * 1e6:.0f} µs a piece"
        )
    sys.exit(missed)


if __name__ == "__main__":
    main()
