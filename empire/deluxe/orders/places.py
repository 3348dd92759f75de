"""The squares that an order's words stand for, on one seat's map."""

import re
from collections.abc import Iterator

from ...errors import OrderRefused
from ...reading.order_words import SQUARE
from ...reading.text import fold_case, quote, suggest
from ..known import Side

_GAP = re.compile(r"[, ]+|$")


def city_names(side: Side) -> dict[str, int]:
    """The square of each known city, by its name as an order has it."""
    return {" ".join(fold_case(town.name).split()): town.square for town in side.towns.values()}


def find_place(side: Side, place: str) -> int:
    """The square that `x,y` or the name of a known city stands for."""
    if match := SQUARE.fullmatch(place):
        return side.board.square(int(match[1]), int(match[2]))
    names = city_names(side)
    if place not in names:
        hint = suggest(place.title(), [town.name for town in side.towns.values()])
        raise OrderRefused(
            "unknown-city",
            f"You know of no city called {quote(place)}.{hint} "
            "`empire cities` lists them; a square is written x,y.",
        )
    return names[place]


def partings(words: list[str]) -> Iterator[tuple[str, str]]:
    """Each way to cut words in two, since a name may have spaces. A `to` between is dropped."""
    for cut in range(1, len(words)):
        yield " ".join(words[:cut]), " ".join(words[cut:]).removeprefix("to ")


def find_list(side: Side, text: str) -> list[int]:
    """Places with commas or spaces between them. A name may hold either, so the longest wins."""
    names = city_names(side)
    longest = max(map(len, names), default=0)
    squares, start = [], 0
    while start < len(text):
        ends = [gap.start() for gap in _GAP.finditer(text, start, start + longest + 1)]
        named = (end for end in reversed(ends) if text[start:end] in names)
        if end := next((end for end in named if _GAP.match(text, end)), None):
            squares.append(names[text[start:end]])
        else:
            square = SQUARE.match(text, start)
            is_square = square is not None and _GAP.match(text, len(square[0].rstrip()) + start)
            place = square[0].rstrip() if square and is_square else text[start:].split(",")[0]
            squares.append(find_place(side, place.strip()))
            end = start + len(place)
        gap = _GAP.match(text, end)
        start = gap.end() if gap else end
    return list(dict.fromkeys(squares))
