"""A review of a 300-turn game, in audits of the same game; and what start-up adds."""

import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from long_game import long_game
from processes import EMPIRE, measure

from empire import Game

ROUNDS = 5
MOST_AUDITS = 4


def seconds(path: Path, work: Callable[[Game], object]) -> float:
    started = process_time()
    with Game.open(path) as game:
        work(game)
    return process_time() - started


def main() -> None:
    with TemporaryDirectory() as folder:
        path = long_game(Path(folder, "war.db"))
        works: dict[str, Callable[[], float]] = {
            "audit": lambda: seconds(path, Game.audit),
            "review of both sides": lambda: seconds(path, lambda game: game.review(None)),
            "review of one seat": lambda: seconds(path, lambda game: game.review("red")),
            "start-up": lambda: measure([*EMPIRE, "status", "-g", path.name], folder)[0],
            "command": lambda: measure([*EMPIRE, "review", "--all", "-g", path.name], folder)[0],
        }
        rounds = [{name: work() for name, work in works.items()} for _ in range(ROUNDS)]
    costs = {name: median(each[name] for each in rounds) for name in works}
    audit, start_up = costs.pop("audit"), costs.pop("start-up")
    costs["`empire review --all`, less start-up"] = costs.pop("command") - start_up
    print(f"audit: {audit:.3f} s; start-up, as `empire status`: {start_up:.3f} s")
    for name, cost in costs.items():
        print(f"{name}: {cost:.3f} s, {cost / audit:.1f} audits")
    if max(costs.values()) > MOST_AUDITS * audit:
        sys.exit(f"Missed the target of {MOST_AUDITS} audits.")


if __name__ == "__main__":
    main()
