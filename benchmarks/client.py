"""CPU time of a key press in `empire play`, on a large world beside a small one. Linux only.

The client runs on a pseudo-terminal, so a figure holds all that the key costs: reading it, any
order and its commit, fetching the view, drawing, and watching the file.
"""

import os
import select
import subprocess
import sys
import termios
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from empire import Game

# Size and turn. The first is the yardstick, and the last has about a thousand units.
WORLDS = (("40x30", 60), ("200x150", 60), ("200x150", 200))
TERMINALS = ((80, 24), (160, 50))
ROUNDS = 7
QUIET_SECONDS = 0.12
LIMIT = 2

# Each round leaves the game as it found it. Keys with no name are not timed.
KEYS = (
    ("next unit", "\t"),
    ("order", " "),
    ("undo", "z"),
    ("", "g"),
    ("route", "l"),
    ("", "v"),
    ("", "v"),
    ("cursor", "l"),
    ("leap", "J"),
    ("", "K"),
    ("", "v"),
)


def middle_game(path: Path, size: str, turns: int) -> str:
    with Game.create(path, "deluxe", ["red", "blue:standard"], "keys", {"size": size}) as game:
        for _ in range(turns):
            game.stand_in("red")
            game.play_ai()
        game.order("red", "wake all")
        view = game.view("red")
    assert view["idle"], "the benchmark needs a unit to give orders to"
    return f"{size}: turn {view['turn']}, {len(view['units'])} units, {len(view['cities'])} cities"


class Client:
    def __init__(self, terminal: int, pid: int) -> None:
        self.terminal, self.pid = terminal, pid

    def seconds(self) -> float:
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(path.read_text().split()[0]) for path in threads) / 1e9

    def drain(self, quiet: float) -> None:
        assert select.select([self.terminal], [], [], 30)[0], "nothing was drawn"
        while select.select([self.terminal], [], [], quiet)[0]:
            os.read(self.terminal, 1 << 16)

    def press(self, key: str) -> float:
        before = self.seconds()
        os.write(self.terminal, key.encode())
        self.drain(QUIET_SECONDS)
        return self.seconds() - before


@contextmanager
def playing(path: Path, columns: int, lines: int) -> Iterator[Client]:
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (lines, columns))
    command = [sys.executable, "-m", "empire_cli", "play", "-g", path]
    settings = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
    settings["TERM"] = "xterm-256color"
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=settings) as run:
        try:
            client = Client(ours, run.pid)
            client.drain(2)
            yield client
        finally:
            run.kill()
            os.close(ours)
            os.close(theirs)


def measure(paths: list[Path], columns: int, lines: int) -> dict[str, list[float]]:
    """The median seconds of each named key, in each world."""
    times: dict[str, list[list[float]]] = {name: [] for name, _ in KEYS}
    with ExitStack() as stack:
        clients = [stack.enter_context(playing(path, columns, lines)) for path in paths]
        for name, key in KEYS * ROUNDS:  # by turns, so that a busy spell falls on each
            times[name].append([client.press(key) for client in clients])
    return {name: [*map(median, zip(*each, strict=True))] for name, each in times.items() if name}


def main() -> None:
    slow = []
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{size}-{turns}.db") for size, turns in WORLDS]
        for path, (size, turns) in zip(paths, WORLDS, strict=True):
            print(middle_game(path, size, turns))
        for columns, lines in TERMINALS:
            print(f"In a terminal of {columns}x{lines}:")
            for name, (small, *large) in measure(paths, columns, lines).items():
                figures = [f"{each * 1e3:5.1f} ms ({each / small:.2f})" for each in large]
                print(f"  {name:9} {small * 1e3:5.1f} ms", *figures)
                slow += [f"{name} in {columns}x{lines}"] * (max(large) > LIMIT * small)
    if slow:
        sys.exit(f"Over {LIMIT} times the small world's cost: {', '.join(slow)}.")


if __name__ == "__main__":
    main()
