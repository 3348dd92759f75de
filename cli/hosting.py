"""Deadlines and the other terms of a hosted game, as text."""

from datetime import datetime

from empire.play.acts import tell_lapses
from empire.reading.durations import write_duration
from empire.ruleset import Json
from empire.store import clock

from .output import wrap

_PRESS = {"public": "Press is public: every message goes to all.", "none": "There is no press."}


def in_words(utc: str) -> str:
    return f"{utc[:10]} {utc[11:19]} UTC"


def from_now(utc: str) -> str:
    ahead = int(datetime.fromisoformat(utc).timestamp()) - clock.now()
    gap = write_duration(abs(ahead), most_parts=2)
    return f"in {gap}" if ahead > 0 else f"{gap} ago"


def due_lines(hosting: Json, due: str | None) -> list[str]:
    if due is not None:
        return [f"Deadline: {in_words(due)}, {from_now(due)}."]
    return ["Deadline: the host has paused the clock."] if hosting["paused"] else []


def terms_lines(hosting: Json, due: str | None) -> list[str]:
    """None, for a game that is run as most are."""
    terms = [
        hosting["deadline"] and f"Each move has {write_duration(hosting['deadline'])}.",
        hosting["lapses"] and f"{tell_lapses(hosting['lapses']).capitalize()}.",
        _PRESS.get(hosting["press"]),
    ]
    return [*wrap(" ".join(filter(None, terms))), *due_lines(hosting, due)]
