"""The standard board as a map. Each border is drawn once, and a province is the ring of its own."""

from collections import defaultdict
from functools import cache
from importlib.resources import files
from itertools import pairwise
from math import cos, radians, sin
from typing import Any

import orjson

from ..pictures.painting import Layer, Mark
from ..pictures.svg import Svg, join, points, tag
from .geography import BORDER, SEA, Geography, Line, Spot

SIZE = (1440, 1150)

_OUT_OF_PLAY = "#cbc6b6"
_DEGREE = 32  # the length of one on the sheet
_MERIDIAN, _PARALLEL = 15, 50  # where the projection is true
_THERE = (690, 590)  # and where they cross on the sheet
_ARCTIC, _SQUEEZE = 58, 0.62  # the far north has few provinces, and gets less room


@cache
def drawing() -> Any:
    return orjson.loads(files(__package__).joinpath("europe.json").read_bytes())


def _project(place: str) -> Spot:
    """An equidistant conic projection, as in a school atlas."""
    longitude, latitude = map(float, place.split(","))
    latitude = min(latitude, _ARCTIC) + max(0, latitude - _ARCTIC) * _SQUEEZE
    apex = _DEGREE * 62
    radius = apex - _DEGREE * (latitude - _PARALLEL)
    angle = radians(longitude - _MERIDIAN) * 0.64
    return _THERE[0] + radius * sin(angle), _THERE[1] - apex + radius * cos(angle)


def _softened(line: Line) -> Line:
    """With its corners cut, and its ends where they were."""
    cuts = [
        (ax + (bx - ax) * share, ay + (by - ay) * share)
        for (ax, ay), (bx, by) in pairwise(line)
        for share in (0.2, 0.8)
    ]
    return [line[0], *cuts[1:-1], line[-1]]


def borders() -> list[tuple[str, str, Line]]:
    rows = map(str.split, drawing()["borders"])
    return [(one, other, _softened([*map(_project, line)])) for one, other, *line in rows]


def _ring(lines: list[Line]) -> Line:
    ring = list(lines.pop())
    while lines:
        line = next(line for line in lines if ring[-1] in (line[0], line[-1]))
        lines.remove(line)
        ring += (line if line[0] == ring[-1] else line[::-1])[1:]
    return ring


def _patches(kind: str, fill: str) -> Svg:
    rings = ([*map(_project, ring.split())] for ring in drawing()[kind])
    shapes = (tag("polygon", points=points(_softened([*ring, ring[0]]))) for ring in rings)
    return tag("g", *shapes, fill=fill, stroke=BORDER, stroke_linejoin="round")


@cache
def europe() -> Geography:
    edges: dict[str, list[Line]] = defaultdict(list)
    for one, other, line in borders():
        edges[one].append(line)
        edges[other].append(line)
    del edges["-"]
    patches = join(_patches("islands", _OUT_OF_PLAY), _patches("lakes", SEA))
    return Geography(
        size=SIZE,
        outlines={code: _ring(lines) for code, lines in edges.items()},
        sites={site: _project(place) for site, place in drawing()["sites"].items()},
        scenery=[
            Mark(Layer.SEA, tag("rect", width=SIZE[0], height=SIZE[1], fill=_OUT_OF_PLAY)),
            Mark(Layer.RELIEF, patches),
        ],
    )
