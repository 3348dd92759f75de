"""CPU time to tend 1,000 idle games, beside one command's start-up."""

import shutil
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from processes import EMPIRE, measure

from empire import Game, tend

GAMES = 1000
ROUNDS = 5
TARGET = 20
# The rules, a seat, and the turns of computer play at which a club's games stand.
CLUBS = {
    "deluxe": ("red", (0, 25, 50, 75, 100, 125)),
    "diplomacy": ("france", (0, 5, 10, 15, 20, 25)),
    "drake": ("red", (0, 40, 80, 120, 160, 200)),
}


def idle_game(path: Path, rules: str, seat: str, turns: int) -> Path:
    players = [f"{seat}:standard", *(["blue:standard"] if seat == "red" else [])]
    with Game.create(path, rules, players, seed="club", deadline="3d") as game:
        game.play_ai(turns)
        game.host.seat(seat, "human")
    if tend(path, lambda _: None)["failed"]:
        sys.exit(f"{path.name} could not be tended.")
    return path


def main() -> None:
    worst = 0.0
    for rules, (seat, stages) in CLUBS.items():
        with TemporaryDirectory() as folder:
            games = [idle_game(Path(folder, f"{n}.db"), rules, seat, n) for n in stages]
            (club := Path(folder, "club")).mkdir()
            for number in range(GAMES):
                shutil.copy(games[number % len(games)], club / f"{number}.db")
            # `false` would fail the run if any notice were owed.
            commands = [["status", "-g", "0.db"], ["host", "tend", "club", "--notify", "false"]]
            times = [
                [measure(EMPIRE + each, folder)[0] for each in commands] for _ in range(ROUNDS)
            ]
        start_up, tending = map(median, zip(*times, strict=True))
        worst = max(worst, tending / start_up)
        print(f"{rules}: {tending:.2f} s, {tending / start_up:.1f} times a `status` at turn 1")
    if worst > TARGET:
        sys.exit(f"The target is {TARGET} times.")


if __name__ == "__main__":
    main()
