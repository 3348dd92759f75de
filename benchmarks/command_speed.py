"""CPU time of whole commands, beside the release's and beside importing their libraries."""

import shutil
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import released
from long_game import TURNS, long_game
from processes import EMPIRE, LIBRARIES, measure

from empire import Game

ROUNDS = 21


def commands(path: Path) -> dict[str, list[str]]:
    with Game.open(path) as game:
        move = next(order for order in game.legal("red") if order.startswith("move"))
    return {"status": ["status"], "move": move.split(), "map --json": ["map", "--json"]}


def first_turn(late: Path, path: Path) -> Path:
    """The same world at turn 1, with one unit to move."""
    with Game.open(late) as game:
        position = game.referee_view(at=1)
    at = next(city["at"] for city in position["cities"] if city["owner"] == "red")
    position["units"] = [{"type": "infantry", "owner": "red", "at": at}]
    Game.create(path, players=["red", "blue:standard"], scenario=position).close()
    return path


def main() -> None:
    with TemporaryDirectory() as folder:
        late = long_game(Path(folder, "late.db"))
        games = {1: first_turn(late, Path(folder, "early.db")), TURNS: late}
        runs = {(n, t): words for t, path in games.items() for n, words in commands(path).items()}
        runs |= {(f"replay --at {at}", TURNS): ["replay", "--at", str(at)] for at in (1, 150, 299)}
        times: dict[object, list[float]] = {key: [] for key in ["baseline", *runs]}
        before: dict[object, list[float]] = {key: [] for key in runs}
        programs = ((EMPIRE, times), ([released.program("empire")], before))
        for _ in range(ROUNDS):
            times["baseline"].append(measure(LIBRARIES, folder)[0])
            for (name, turn), words in runs.items():
                for program, spent in programs:
                    shutil.copy(games[turn], Path(folder, "empire.db"))
                    spent[name, turn].append(measure([*program, *words], folder)[0])
    took = {key: median(each) for key, each in times.items()}
    heavy = [name for name in ("numpy", "pandas") if find_spec(name)]
    print(f"importing the libraries: {took['baseline'] * 1e3:.0f} ms; installed too: {heavy}")
    for name, turn in runs:
        line = f"{name} at turn {turn}: {took[name, turn] / took['baseline']:.2f} times that"
        line += f", {took[name, turn] / median(before[name, turn]):.2f} times the release's"
        if turn > 1 and (name, 1) in took:
            line += f", and {took[name, turn] / took[name, 1]:.2f} times turn 1"
        print(line)


if __name__ == "__main__":
    main()
