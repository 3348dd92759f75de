"""The tables. docs/tables.md says what each column holds."""

from sqlite3 import Connection
from typing import Any

from sqlite_utils import Database, Migrations

CHAINS = "_chains"  # the start of each event's hash, by which a game is known again

_WHEN = {"game": int, "turn": int, "number": int}
_WHERE = {"place": str, "x": int, "y": int}
_HOLDINGS = {"holdings": int, "pieces": int}

TABLES: dict[str, dict[str, Any]] = {
    "games": {"id": int, "path": str, "rules": str, "options": str, "turns": int, "reason": str}
    | {"forfeit": str, "events": int, "start": str, "head": str},
    "seats": {"game": int, "seat": str, "number": int, "kind": str, "entrant": str, "won": int}
    | _HOLDINGS,
    "turns": {"game": int, "turn": int, "seat": str, **_HOLDINGS, "seq": int},
    "orders": {"game": int, "seq": int, "turn": int, "seat": str, "kind": str, "unit": str}
    | {"chooser": str, "text": str},
    "fights": {**_WHEN, **_WHERE, "attacker": str, "attacker_type": str, "attacker_unit": str}
    | {"defender": str, "defender_type": str, "defender_unit": str, "chance": float, "won": int},
    "captures": {**_WHEN, **_WHERE, "name": str, "seat": str, "loser": str},
    "losses": {**_WHEN, **_WHERE, "seat": str, "type": str, "unit": str, "cause": str}
    | {"enemy": str},
    CHAINS: {"game": int, "hashes": bytes},
}
_KEYS: dict[str, Any] = {
    "games": "id",
    "seats": ("game", "seat"),
    "turns": ("game", "turn", "seat"),
    "orders": ("game", "seq"),
    **dict.fromkeys(("fights", "captures", "losses"), tuple(_WHEN)),
    CHAINS: "game",
}
# The columns that name a row of `seats`.
_SEATS = {
    "turns": ("seat",),
    "orders": ("seat",),
    "fights": ("attacker", "defender"),
    "captures": ("seat", "loser"),
    "losses": ("seat", "enemy"),
}
_INDEXES: dict[str, list[tuple[str, ...]]] = {
    "games": [("start",)],
    "orders": [("game", "turn")],
    "fights": [("attacker_type", "defender_type")],
    "losses": [("type", "cause")],
}

_migrations = Migrations("empire-tables")


@_migrations()
def tables_1(db: Database) -> None:
    for name, columns in TABLES.items():
        seats = [("game", column) for column in _SEATS.get(name, ())]
        keys: list[Any] = [("game", "games", "id")] if "game" in columns else []
        keys += [(pair, "seats", ("game", "seat")) for pair in seats]
        table = db.create_table(name, columns, pk=_KEYS[name], foreign_keys=keys)
        for index in (*seats, *_INDEXES.get(name, ())):
            table.create_index(index)


def create(connection: Connection) -> None:
    _migrations.apply(Database(connection, execute_plugins=False))
