"""A Deluxe expert's logged turn in CPU time, beside vms-empire's."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import vms_empire

from empire import Game

GAMES = 7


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


def main() -> None:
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


if __name__ == "__main__":
    main()
