"""Time and memory of each kind of input at a usual size and at ten times that, less start-up."""

import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson
from processes import EMPIRE, measure

from empire import Game

CASE = {
    "phase": "S1901M",
    "units": {"FRANCE": ["A PAR"], "GERMANY": ["A MUN"]},
    "steps": [{"phase": "S1901M", "orders": {"FRANCE": ["A PAR - BUR"], "GERMANY": ["Mun-Bur"]}}],
}


def army(units: int) -> dict[str, object]:
    pieces = [{"type": "infantry", "owner": "red", "at": [n % 200, n // 200]} for n in range(units)]
    cities = [{"at": [199, 149], "owner": "blue"}]
    return {"map": ["." * 200] * 150, "cities": cities, "units": pieces}


def two_people(path: Path | None) -> Game:
    return Game.create(path, players=["red", "blue"], scenario=army(1))


def scenario(size: int, path: Path) -> str:
    path.write_bytes(orjson.dumps(army(size)))
    return f"new -p red -p blue --scenario {path}"


def orders(size: int, path: Path) -> str:
    two_people(path.with_name("empire.db")).close()
    path.write_text("sentry I1\n" * size)
    return f"order --as red --json --file {path}"


def undos(size: int, path: Path) -> str:
    with two_people(None) as game:
        for _ in range(size):
            game.order("red", "sentry I1")
            game.undo("red")
        game.export(path)
    return f"import {path}"


def cases(size: int, path: Path) -> str:
    path.write_bytes((orjson.dumps(CASE) + b"\n") * size)
    return f"adjudicate --nl {path}"


def export(size: int, path: Path) -> str:
    with two_people(None) as game:
        game.order("red", *["sentry I1"] * size)
        game.export(path)
    return f"import {path}"


def turn_file(size: int, path: Path) -> str:
    with two_people(None) as game:
        game.order("red", *["sentry I1"] * size, "end")
        game.send_mail("red", path)
    return f"mail receive {path}"


def cost(make: Callable[[int, Path], str], size: int) -> tuple[float, float]:
    """The least CPU seconds, and megabytes, of three runs."""
    runs = []
    for _ in range(3):
        with TemporaryDirectory() as folder:
            words = make(size, Path(folder, "input")).split()
            runs.append(measure([*EMPIRE, *words], folder))
    return min(runs)


def main() -> None:
    sizes = {scenario: 2000, orders: 160_000, undos: 1000, cases: 5000}  # 16 MB of orders
    sizes |= {export: 30_000, turn_file: 30_000}
    for make, size in sizes.items():
        if sys.argv[1:] and make.__name__ not in sys.argv[1:]:
            continue
        bare, usual, large = (cost(make, each) for each in (1, size, 10 * size))
        print(
            f"{make.__name__} of {size:,} and of {10 * size:,}: "
            f"{usual[0] - bare[0]:.2f} and {large[0] - bare[0]:.2f} s, "
            f"{usual[1] - bare[1]:.0f} and {large[1] - bare[1]:.0f} MB"
        )


if __name__ == "__main__":
    main()
