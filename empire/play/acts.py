"""The host's acts: what each does to a game's setup, and how the seats are told of it.

An act is the data of a `host` event. Only `finish` changes the state, and the fold does that.
"""

from ..errors import BadInput
from ..reading.durations import MAX_SECONDS, read_duration, write_duration
from ..reading.text import fold_case, quote
from ..ruleset import KINDS, MAX_MESSAGE, Hosting, Json, Player, Setup

PRESS = ("open", "public", "none")
MAX_LAPSES = 100

# Each act's fields. A hand-over that `lapses` called for also has `missed`.
_FIELDS = {
    "seat": {"player", "to"},
    "deadline": {"seconds"},
    "extend": {"seconds"},
    "pause": set(),
    "resume": set(),
    "lapses": {"lapses"},
    "say": {"message"},
    "export": {"allowed"},
    "finish": {"winners"},
}
AFTER_THE_END = ("say", "export")  # those that a game which is over still takes


def new_hosting(deadline: str | None, lapses: int | None, press: str) -> Hosting:
    seconds = None if deadline is None else read_duration(deadline)
    return check_hosting(Hosting(deadline=seconds, lapses=lapses, press=fold_case(press)))


def check_hosting(hosting: Hosting) -> Hosting:
    if hosting.press not in PRESS:
        raise BadInput("bad-option", f"Press is open, public or none, not {quote(hosting.press)}.")
    if hosting.lapses is not None and not _is_count(hosting.lapses, MAX_LAPSES):
        raise BadInput(
            "bad-option",
            f"Lapses are a number from 1 to {MAX_LAPSES}, not {quote(hosting.lapses)}.",
        )
    if hosting.deadline is not None and not _is_count(hosting.deadline, MAX_SECONDS):
        raise ValueError("the deadline is no duration")
    if type(hosting.paused) is not bool or type(hosting.export) is not bool:
        raise TypeError("neither true nor false")
    return hosting


def _is_count(value: object, most: int) -> bool:
    return type(value) is int and 1 <= value <= most


def amend(setup: Setup, act: Json) -> Setup:
    """The setup after an act. It may come from a file, so this raises unless it is well made."""
    if act.keys() - {"act", "missed"} != _FIELDS[act["act"]]:
        raise ValueError("the act has the wrong fields")
    if not _is_count(act.get("missed", 1), MAX_LAPSES):
        raise ValueError("not a number of deadlines")
    hosting, seats = setup.hosting, setup.seats
    match act:
        case {"act": "seat", "player": name, "to": kind} if name in seats and kind in KINDS:
            players = (Player(name, kind) if each.name == name else each for each in setup.players)
            return setup._replace(players=tuple(players))
        case {"act": "deadline", "seconds": seconds}:
            hosting = hosting._replace(deadline=seconds, paused=False)
        case {"act": "pause" | "resume" as verb} if hosting.deadline:
            hosting = hosting._replace(paused=verb == "pause")
        case {"act": "lapses", "lapses": lapses}:
            hosting = hosting._replace(lapses=lapses)
        case {"act": "export", "allowed": allowed}:
            hosting = hosting._replace(export=allowed)
        case {"act": "extend", "seconds": seconds} if _is_count(seconds, MAX_SECONDS):
            pass
        case {"act": "say", "message": str(message)} if 0 < len(message) <= MAX_MESSAGE:
            pass
        case {"act": "finish", "winners": names} if names == [s for s in seats if s in names]:
            pass
        case _:
            raise ValueError("the act makes no sense")
    return setup._replace(hosting=check_hosting(hosting))


def tell_act(act: Json) -> str:
    match act:
        case {"act": "seat", "player": name, "to": kind, "missed": missed}:
            return f"{name} missed {_in_a_row(missed)}, so {_holder(kind)} takes that seat."
        case {"act": "seat", "player": name, "to": kind}:
            return f"The host hands {name} to {_holder(kind)}."
        case {"act": "deadline", "seconds": None}:
            return "The host lifts the deadline."
        case {"act": "deadline", "seconds": seconds}:
            return f"The host allows {write_duration(seconds)} for each move, from now."
        case {"act": "extend", "seconds": seconds}:
            return f"The host extends this deadline by {write_duration(seconds)}."
        case {"act": "pause" | "resume" as verb}:
            return f"The host {verb}s the clock."
        case {"act": "lapses", "lapses": None}:
            return "The host rules that missed deadlines cost nobody their seat."
        case {"act": "lapses", "lapses": lapses}:
            return f"The host rules that {tell_lapses(lapses)}."
        case {"act": "export", "allowed": allowed}:
            may = "may" if allowed else "may not"
            return f"The host rules that seats {may} fetch the whole record once the game is over."
        case {"act": "say", "message": message}:
            return f"The host says: {message}"
    return "The host declares the result."


def tell_lapses(lapses: int) -> str:
    return f"to miss {_in_a_row(lapses)} gives a seat to the computer"


def _in_a_row(deadlines: int) -> str:
    return "a deadline" if deadlines == 1 else f"{deadlines} deadlines in a row"


def _holder(kind: str) -> str:
    return {"human": "a person", "bot": "a bot"}.get(kind, f"the computer ({kind})")
