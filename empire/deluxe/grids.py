"""A map as a plain text grid, with its cities marked on it."""

import re
from collections import Counter

from ..errors import BadInput
from ..reading.text import quote
from ..ruleset import Json
from .known import TERRAIN

NEUTRAL = "*"
SEATS = "123456"
MARKS = NEUTRAL + SEATS
SYMBOLS = "".join(TERRAIN) + MARKS

# The grids of the first Empire, where a dot is sea.
_CLASSIC = {".": "~", "+": "."}
_ONLY_OURS = TERRAIN.keys() - _CLASSIC
_LEGENDS = {
    False: ", ".join(f"{symbol} {name}" for symbol, name in TERRAIN.items()),
    True: ". sea, + land",
}


def is_grid(text: str) -> bool:
    return not (re.match(r"\s*[{\[]", text) or '"map"' in text)


def read_grid(text: str, source: str) -> list[str]:
    """The rows, in our own symbols. Blank lines before and after them are passed over."""
    if not text.strip():
        raise BadInput("bad-file", f"There is nothing in {source}. Give a text grid, or JSON.")
    lines = [line.rstrip() for line in re.split(r"\r\n?|\n", text.rstrip())]
    first = next(index for index, line in enumerate(lines) if line)
    classic = text.count("+") > sum(map(text.count, _ONLY_OURS))
    symbols = "".join(_CLASSIC) + MARKS if classic else SYMBOLS
    # The usual width, or a first row that is short would put the blame on the second.
    [(width, _)] = Counter(len(line) for line in lines if line).most_common(1)
    for number, line in enumerate(lines[first:], first + 1):
        if strange := line.lstrip(symbols)[:1]:
            problem = (
                f"has {quote(strange)}, which is no symbol of this grid. Use {_LEGENDS[classic]}, "
                "* for a neutral city, and 1 to 6 for a seat's"
            )
            raise _fault(source, number, line.index(strange), problem)
        if len(line) != width:
            problem = f"is {'missing' if len(line) < width else 'past the edge'}: the line has "
            problem += f"{len(line)} squares. Give it {width}, as the others have"
            raise _fault(source, number, min(len(line), width), problem)
    table = str.maketrans(_CLASSIC if classic else {})
    return [line.translate(table) for line in lines[first:]]


def _fault(source: str, line: int, index: int, problem: str) -> BadInput:
    return BadInput("bad-scenario", f"Line {line}, column {index + 1} of {source} {problem}.")


def split_marks(rows: list[str]) -> tuple[list[str], dict[tuple[int, int], str]]:
    """The bare terrain, and the mark of each city by its square."""
    marks = {
        (found.start(), y): found[0]
        for y, row in enumerate(rows)
        for found in re.finditer(f"[{MARKS}]", row)
    }
    table = str.maketrans(dict.fromkeys(MARKS, "."))
    return [row.translate(table) for row in rows], marks


def write_grid(view: Json) -> list[str]:
    """Of the referee's view. So that it loads again, only seats with a city get a number.

    If that leaves one alone, every city is neutral, and the starts will be dealt.
    """
    owners = {city["owner"] for city in view["cities"]}
    seats = [player["name"] for player in view["players"] if player["name"] in owners]
    marks = dict(zip(seats, SEATS, strict=False)) if len(seats) > 1 else {}
    rows = [list(row) for row in view["map"]]
    for city in view["cities"]:
        x, y = city["at"]
        rows[y][x] = marks.get(city["owner"], NEUTRAL)
    return ["".join(row) for row in rows]
