"""A full audit of a 300-turn game, beside `eventsourcing` and beside merely reading and hashing."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from long_game import long_game

from empire import Game

ROUNDS = 5
PEER_EVENTS = 20_000


class Army(Aggregate):
    """The peer's events do next to nothing: each only notes a unit's last move."""

    def __init__(self) -> None:
        self.moves: dict[str, list[str]] = {}

    @event("Moved")
    def move(self, unit: str, steps: list[str]) -> None:
        self.moves[unit] = steps


def peer(path: Path) -> Callable[[], int]:
    store = Application(
        env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
    )
    army = Army()
    for number in range(PEER_EVENTS - 1):
        army.move(f"I{number % 200}", ["ne"])
    store.save(army)
    return lambda: store.repository.get(army.id).version


def audit(path: Path) -> int:
    with Game.open(path) as game:
        report = game.audit()
    assert report["ok"]
    return report["events"]


def read_and_hash(path: Path) -> int:
    previous, seq = "", 0
    with closing(sqlite3.connect(path)) as db:
        rows = db.execute("SELECT seq, turn, coalesce(seat, ''), kind, data, hash FROM events")
        for seq, turn, seat, kind, data, logged in rows:
            text = f"{previous}\n{seq}\n{turn}\n{seat}\n{kind}\n{data}"
            previous = sha256(text.encode()).hexdigest()
            assert previous == logged
    return seq


def main() -> None:
    with TemporaryDirectory() as folder:
        path = long_game(Path(folder, "war.db"))
        works = {
            "eventsourcing": peer(Path(folder, "peer.db")),
            "audit": lambda: audit(path),
            "reading and hashing": lambda: read_and_hash(path),
        }
        rates: dict[str, list[float]] = {name: [] for name in works}
        for _ in range(ROUNDS):
            for name, work in works.items():
                started = process_time()
                rates[name].append(work() / (process_time() - started))
        for name, each in rates.items():
            times = median(each) / median(rates["eventsourcing"])
            print(f"{name}: {median(each):,.0f} events a second, {times:.1f} times eventsourcing")
        with Game.open(path) as game:
            orders = sum(row["seat"] is not None for row in game.log(None))
        print(f"file: {path.stat().st_size / orders:.0f} bytes an order, for {orders:,} orders")


if __name__ == "__main__":
    main()
