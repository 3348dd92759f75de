"""Painting a board of squares. Ground is drawn in runs along a row, to keep files small."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from .painting import Layer, Mark, Point
from .svg import INK, WHITE, Svg, join, label, placed, tag

SIDE = 20
SEA, LAND = "#8dbbd6", "#dfe3b4"

CASTLE = "M-10 10V-10h4.4v3h3.4v-3h4.4v3h3.4v-3H10V10z"
TARGET = tag("path", d="M-10-10h20v20h-20z", fill="none", pointer_events="all")  # for hovering
BURST = tag(
    "path",
    d="M0-7 1.6-3 5.5-5 3.5-1.2 7.5 1 3.2 2 4 6.5.4 3.6-2.5 7.2-2.6 2.8-7.2 3-3.8-.2-6.5-4-2.2-3z",
    fill="#ffd54a",
    stroke=INK,
    stroke_width=0.9,
)


def centre(at: Sequence[int]) -> Point:
    return at[0] * SIDE + SIDE // 2, at[1] * SIDE + SIDE // 2


def burst(at: Sequence[int], note: str) -> Mark:
    """It keeps within its square, all of which gives its note."""
    return Mark(Layer.FLAGS, join(TARGET, placed(BURST, -4.4, -4.4, 0.75)), centre(at), note)


def runs(row: str, y: int, symbols: str) -> Iterator[tuple[Point, int]]:
    """The top left corner and the length of each run of those symbols."""
    for run in re.finditer(f"[{re.escape(symbols)}]+", row):
        yield (run.start() * SIDE, y * SIDE), len(run[0])


@cache
def strip(length: int, fill: str) -> Svg:
    # One pixel of overlap, at any zoom, or a seam would show between rows.
    overlap = {"stroke": fill, "vector_effect": "non-scaling-stroke"}
    return tag("rect", width=length * SIDE, height=SIDE, fill=fill, **overlap)


@cache
def _slab(length: int, fill: str, spill: int) -> Svg:
    width, height = length * SIDE + 2 * spill, SIDE + 2 * spill
    slab = tag("rect", x=-spill, y=-spill, width=width, height=height, rx=spill + 1, fill=fill)
    return tag("g", slab, pointer_events="none")


def sea(size: Point) -> Mark:
    return Mark(Layer.SEA, tag("rect", width=size[0], height=size[1], fill=SEA), note="sea")


def land(row: str, y: int, symbols: str, note: str) -> Iterator[Mark]:
    """Each layer spills less than the one below, and their edges make a coast."""
    for at, length in runs(row, y, symbols):
        yield Mark(Layer.SHALLOWS, _slab(length, "#a6cde2", 8), at)
        yield Mark(Layer.SHORE, _slab(length, "#66899a", 3), at)
        yield Mark(Layer.LAND, join(_slab(length, LAND, 2), strip(length, LAND)), at, note)


@cache
def count(number: int) -> Svg:
    """A small number at a piece's corner, unless it is 0."""
    disc = join(tag("circle", r=4.2, fill=INK), label(str(number), 6, WHITE))
    return placed(disc, 7, 7) if number else Svg("")


def swatch(fill: str) -> Svg:
    """A square of ground, for the key."""
    return placed(tag("rect", width=SIDE, height=SIDE, rx=3, fill=fill), -SIDE / 2, -SIDE / 2)


def pattern(name: str, *shapes: Svg) -> Svg:
    return tag("pattern", *shapes, id=name, width=SIDE, height=SIDE, patternUnits="userSpaceOnUse")
