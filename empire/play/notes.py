"""A bot's notes to its author. They are logged as a `memo`, which the rules never read.

A note has any of `text`, a marked place `at`, and a line `from` one place `to` another. A place is
a square, as [x, y], or a province's code.
"""

import re

import orjson

from ..reading.order_words import SQUARE
from ..ruleset import Json
from ..shapes import NewsItem

MAX_NOTES = 200  # of one seat in one turn
MAX_TEXT = 500  # characters

PLACES = ("at", "from", "to")
_SHAPES = ({"text"}, {"at"}, {"at", "text"}, {"from", "to"}, {"from", "to", "text"})


def are_notes(value: object) -> bool:
    """A bot may have a field of this name for its own ends, which must stay out of the log."""
    return isinstance(value, list) and any(
        isinstance(each, dict) and not each.keys().isdisjoint(("text", *PLACES)) for each in value
    )


def read_note(value: object) -> Json:
    """One that makes no sense becomes a complaint, which shows where the note would have."""
    if isinstance(value, dict):
        given = {name: field for name, field in value.items() if field is not None}
        note = {name: _place(field) for name, field in given.items() if name in PLACES}
        if isinstance(text := given.get("text"), str):
            note["text"] = text if len(text) <= MAX_TEXT else f"{text[: MAX_TEXT - 3]}..."
        if note.keys() == given.keys() and note.keys() in _SHAPES and None not in note.values():
            return note
    try:
        shown = orjson.dumps(value).decode()[:100]
    except orjson.JSONEncodeError:
        shown = "it nests too deep"
    return {"text": f"Unreadable note. Give text, at, or from and to: {shown}"}


def _place(value: object) -> list[int] | str | None:
    match value:
        case [x, y] if type(x) is type(y) is int and max(abs(x), abs(y)) < 10**6:
            return [x, y]
        case str() if square := SQUARE.fullmatch(value):
            return [int(square[1]), int(square[2])]
        case str() if re.fullmatch(r"[\w/-]{1,30}", value):
            return value.upper()
    return None


def tell_notes(turn: int, memo: Json) -> list[NewsItem]:
    """None, if the memo is a computer's. It comes from a file, so it is checked again."""
    notes = memo.get("notes")
    return [
        {"turn": turn, "kind": "note", "text": _wording(note), "note": note}
        for note in map(read_note, notes[: MAX_NOTES + 1] if isinstance(notes, list) else ())
    ]


def _wording(note: Json) -> str:
    places = (note[name] for name in PLACES if name in note)
    where = " to ".join(at if isinstance(at, str) else "{},{}".format(*at) for at in places)
    return ": ".join(filter(None, [where, note.get("text")]))
