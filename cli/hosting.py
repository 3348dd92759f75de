"""Deadlines and the other terms of a hosted game, as text."""

from datetime import datetime

from empire.play.acts import tell_lapses
from empire.reading.durations import write_duration
from empire.ruleset import Json
from empire.store import clock

from .output import wrap

_PRESS = {"public": "Press is public: every message goes to all.", "none": "There is no press."}


def from_now(utc: str) -> str:
    ahead = int(datetime.fromisoformat(utc).timestamp()) - clock.now()
    gap = write_duration(abs(ahead), most_parts=2)
    return f"in {gap}" if ahead > 0 else f"{gap} ago"


def due_lines(hosting: Json, due: str | None, to_post: bool = False) -> list[str]:
    """What is posted is read later, so it does not say how long is left."""
    if due is not None:
        left = "" if to_post else f", {from_now(due)}"
        return [f"Deadline: {due[:10]} {due[11:19]} UTC{left}."]
    return ["Deadline: the host has paused the clock."] if hosting["paused"] else []


def terms_lines(hosting: Json, due: str | None) -> list[str]:
    """None, for a game that is run as most are."""
    terms = [
        hosting["deadline"] and f"Each move has {write_duration(hosting['deadline'])}.",
        hosting["lapses"] and f"{tell_lapses(hosting['lapses']).capitalize()}.",
        _PRESS.get(hosting["press"]),
    ]
    return [*wrap(" ".join(filter(None, terms))), *due_lines(hosting, due)]
