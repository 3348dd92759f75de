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
    "drake": ("red", (0, 10, 20, 30, 40, 50)),
}


def idle_game(path: Path, rules: str, seat: str, turns: int) -> Path:
    players = [f"{seat}:standard", *(["blue:standard"] if seat == "red" else [])]
    with Game.create(path, rules, players, seed="club", deadline="3d") as game:
        game.play_ai(turns)
        game.host.seat(seat, "human")
    return path


def fill(club: Path, games: list[Path]) -> None:
    club.mkdir()
    for number in range(GAMES):
        shutil.copy(games[number % len(games)], club / f"{number}.db")


def main() -> None:
    worst = 0.0
    for rules, (seat, stages) in CLUBS.items():
        with TemporaryDirectory() as folder:
            games = [idle_game(Path(folder, f"{n}.db"), rules, seat, n) for n in stages]
            fill(Path(folder, "unnotified"), games)
            tend(games, lambda _: None)
            fill(Path(folder, "notified"), games)
            commands = [
                ["status", "-g", "0.db"],
                ["host", "tend", "notified", "--notify", "false"],  # which fails if it is run
                ["host", "tend", "unnotified"],
            ]
            runs = [[measure(EMPIRE + each, folder)[0] for each in commands] for _ in range(ROUNDS)]
        start_up, notified, unnotified = map(median, zip(*runs, strict=True))
        worst = max(worst, notified / start_up, unnotified / start_up)
        print(
            f"{rules}: {notified / start_up:.1f} times a `status` at turn 1 ({start_up:.2f} s); "
            f"{unnotified / start_up:.1f} times with no notifier, when every game is folded"
        )
    if worst > TARGET:
        sys.exit(f"The target is {TARGET} times.")


if __name__ == "__main__":
    main()
