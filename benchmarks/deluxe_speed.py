"""Deluxe's speed in CPU time: beside vms-empire's with a log, and the release's without one."""

import subprocess
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import released
import vms_empire

from empire import Game, Simulation

GAMES = 7
COPIES = 200
DUEL = ["red:expert", "blue:expert"]

# For each seed that it reads, it prints the seconds to create a game, and to play it out.
RELEASED_GAMES = f"""
import sys
from time import process_time
from empire import Game
for seed in sys.stdin:
    started = process_time()
    game = Game.create(None, "deluxe", {DUEL}, seed.strip(), {{"size": "60x40"}})
    created = process_time()
    game.play_ai(to_end=True)
    print(created - started, process_time() - created, flush=True)
"""


def expert_turn(seed: str, size: str, seats: int) -> tuple[float, float]:
    """Seconds for one seat's turn in turns 101 to 200, in a file, and its average units."""
    players = [f"seat{number}:expert" for number in range(seats)]
    with (
        TemporaryDirectory() as folder,
        Game.create(Path(folder, "war.db"), "deluxe", players, seed, {"size": size}) as game,
    ):
        game.play_ai(turns=100)
        started = process_time()
        played = game.play_ai(turns=100)["played"]
        seconds = process_time() - started
        turns = range(101, game.status(None)["turn"], 10)
        units = sum(len(game.referee_view(turn)["units"]) for turn in turns) / len(turns) / seats
    return seconds / played, units


def logged_turns() -> None:
    theirs, ours, large = [], [], []
    for number in range(GAMES):  # by turns, so that a busy spell of the machine falls on each
        theirs.append(vms_empire.turn_seconds())
        ours.append(expert_turn(f"unseen-{number}", "100x60", 2))
        large.append(expert_turn(f"unseen-{number}", "200x150", 6))
    print(f"vms-empire: {median(theirs) * 1e3:.2f} ms a turn")
    for name, games in (("100x60, two experts", ours), ("200x150, six experts", large)):
        turn = median(seconds for seconds, _ in games)
        each = median(seconds / units for seconds, units in games)
        print(
            f"{name}: {turn * 1e3:.2f} ms a turn, {median(theirs) / turn:.1f} times as fast; "
            f"{median(units for _, units in games):.0f} units, {each * 1e6:.1f} µs each"
        )


def duel(seed: str) -> Simulation:
    return Simulation.create("deluxe", DUEL, seed, {"size": "60x40"})


def simulated_game(seed: str) -> tuple[float, float]:
    started = process_time()
    simulation = duel(seed)
    created = process_time()
    simulation.play_ai(to_end=True)
    return created - started, process_time() - created


def whole_games() -> None:
    command = [released.program("python"), "-P", "-c", RELEASED_GAMES]
    theirs, ours = [], []
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as release:
        for number in range(1 + 2 * GAMES):
            print(f"unseen-{number}", file=release.stdin, flush=True)
            theirs.append(tuple(map(float, release.stdout.readline().split())))
            ours.append(simulated_game(f"unseen-{number}"))
    for name, part in (("played out", slice(1, 2)), ("created and played out", slice(2))):
        # The first game of each also paid for its imports.
        before, now = (sum(sum(game[part]) for game in games[1:]) for games in (theirs, ours))
        print(
            f"60x40, {name}: {now / (2 * GAMES) * 1e3:.0f} ms a simulation, "
            f"{before / now:.1f} times as fast as the release's game in memory"
        )


def copies() -> None:
    copying, playing = [], []
    for number in range(GAMES):
        simulation = duel(f"unseen-{number}")
        simulation.play_ai(turns=99)
        started = process_time()
        for _ in range(COPIES):
            simulation.copy()
        copied = process_time()
        played = simulation.play_ai(turns=10)["played"]
        copying.append((copied - started) / COPIES)
        playing.append((process_time() - copied) / played)
    print(
        f"60x40 at turn 100: {median(copying) * 1e6:.0f} µs a copy, "
        f"{median(playing) * 1e6:.0f} µs a simulated turn of one seat"
    )


def main() -> None:
    logged_turns()
    whole_games()
    copies()


if __name__ == "__main__":
    main()
