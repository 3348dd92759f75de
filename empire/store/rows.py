"""What a game file holds."""

from typing import NamedTuple

FORMAT = 2  # the latest
APPLICATION_ID = int.from_bytes(b"EMPR")

MAIL_COLUMNS = {"seat": str, "here": int, "held": int}
NOTICE_COLUMNS = {"seat": str, "reason": str, "occasion": str}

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
