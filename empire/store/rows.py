"""What a game file holds, and which format that needs."""

from typing import NamedTuple

import orjson

from ..errors import MALFORMED

FORMAT = (
    2  # the latest. A game has the earliest that can hold it, so that an upgrade strands nobody
)
KINDS_OF_FORMAT_1 = ("human", "easy", "standard", "expert", "bot")
APPLICATION_ID = int.from_bytes(b"EMPR")

MAIL_COLUMNS = {"seat": str, "here": int, "held": int}

# INSERT OR REPLACE gets past the first two, hence the third.
GUARDS = [
    f"CREATE TRIGGER events_{name} BEFORE {when} "
    "BEGIN SELECT RAISE(ABORT, 'events are only ever appended'); END"
    for name, when in {
        "never_change": "UPDATE ON events",
        "never_go": "DELETE ON events",
        "come_last": "INSERT ON events WHEN NEW.seq <= (SELECT max(seq) FROM events)",
    }.items()
]


class Event(NamedTuple):
    seq: int
    turn: int
    seat: str | None
    kind: str
    data: str  # JSON, exactly as it was hashed
    hash: str
    command: int  # the seq of the first event that the same command wrote; not hashed
    time: int  # Unix seconds; not hashed


def format_for(start: str) -> int:
    """The format that a game needs, by the data of its first event."""
    try:
        kinds = {player["kind"] for player in orjson.loads(start)["players"]}
    except MALFORMED:
        return 1  # and whoever reads it will find it damaged
    return 1 if kinds.issubset(KINDS_OF_FORMAT_1) else 2
