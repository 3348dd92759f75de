"""A bot's notes as marks on the sheet: a ring for a place, and an arrow for a line."""

from collections.abc import Iterator
from functools import cache

from empire.ruleset import Json
from empire.shapes import NewsItem

from .painting import Layer, Mark, Painting, Point
from .squares import SIDE, centre
from .svg import WHITE, Svg, haloed, join, placed, points, tag

PEN = "#c2008f"
LABEL = 18  # characters on the map; hovering gives the rest
PROVINCE = 46  # stands for the side of a square, on a board that has none


def mark_notes(notes: list[NewsItem], painting: Painting) -> Iterator[Mark]:
    """A note whose place is not on the board has no mark, but the page still lists it."""
    size = painting.square or PROVINCE
    for item in notes:
        note = item["note"]
        start = locate(note.get("at", note.get("from")), painting)
        end = locate(note["to"], painting) if "to" in note else start
        if start is None or end is None:
            continue
        way = complex(*end) - complex(*start)
        shape = _arrow(way * SIDE / size) if way else _ring()
        if words := " ".join(note.get("text", "").split()):
            short = words if len(words) <= LABEL else f"{words[: LABEL - 1]}…"
            at = way * SIDE / size / 2 if way else 13  # a city's name is above it or below
            label = haloed(short, 7, text_anchor="middle" if way else "start")
            shape = join(shape, placed(label, at.real, at.imag))
        whose = f"{item['seat']}'s note" if item.get("seat") else "note"
        yield Mark(Layer.NOTES, placed(shape, scale=size / SIDE), start, f"{whose}: {item['text']}")


def locate(place: list[int] | str | None, painting: Painting) -> Point | None:
    if isinstance(place, str):
        spot = painting.places.get(place) or painting.places.get(place.partition("/")[0])
        return spot and (round(spot[0]), round(spot[1]))
    if place is None or not painting.square:
        return None
    x, y = centre(place)
    return (x, y) if 0 < x < painting.size[0] and 0 < y < painting.size[1] else None


def _inked(name: str, **geometry: str | float) -> Svg:
    """On a white edge, so that it shows on land, sea and fog alike."""
    style: Json = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round"} | geometry
    return join(
        tag(name, stroke=WHITE, stroke_width=3, **style),
        tag(name, stroke=PEN, stroke_width=1.5, **style),
    )


@cache
def _ring() -> Svg:
    return _inked("circle", r=10.5, pointer_events="all")


def _arrow(way: complex) -> Svg:
    ahead = way / abs(way)
    tip = way - 4 * ahead
    line = [4 * ahead, tip, tip - ahead * (5 + 3j), tip, tip - ahead * (5 - 3j)]
    return _inked("polyline", points=points((at.real, at.imag) for at in line))
