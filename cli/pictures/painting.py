"""What a game supplies to be shown as a picture: marks on a sheet, and what they mean."""

from collections.abc import Collection, Mapping
from enum import IntEnum
from importlib import import_module
from typing import NamedTuple, Protocol

from empire.play.views import tell_outcome
from empire.shapes import NewsItem, View

from ..drawing import V
from .svg import Svg

Point = tuple[int, int]
Box = tuple[int, int, int, int]  # left, top, width, height


class Layer(IntEnum):
    """From the bottom up. Within a layer, a page keeps no order."""

    SEA, SHALLOWS, SHORE, LAND, RELIEF, SITES, HAZE, FOG = range(8)  # the ground
    TRAILS, CROSSES, NAMES, BACKGROUND, PIECES, FLAGS, NOTES = range(8, 15)

    @property
    def opacity(self) -> float:
        """Of the layer as a whole, so that its marks may overlap and leave no seam."""
        return 0.27 if self is Layer.HAZE else 1


class Mark(NamedTuple):
    """A shape is drawn about the origin, so that a file can hold it once for all its uses."""

    layer: Layer
    shape: Svg
    at: Point = (0, 0)
    note: str = ""  # plain text, for hovering


class Owner(NamedTuple):
    name: str
    color: str
    badge: Svg  # tells the owner without its colour


class Painting(NamedTuple):
    """Badges and the key's shapes are about 20 across, and centred on the origin."""

    size: Point
    focus: Box  # the part that is worth showing
    marks: list[Mark]
    owners: list[Owner]
    tallies: dict[str, list[int]]  # by a chart's title, a number for each owner
    key: dict[str, Svg]  # by meaning
    patterns: Svg = Svg("")
    square: int = 0  # the side of a square, on a board that has them
    phase: str = ""
    places: Mapping[str, tuple[float, float]] = {}  # by name, on a board that has no squares


class Painter(Protocol[V]):
    """The module `picture` in a game's drawing package. It is given JSON alone."""

    PACE: float  # turns a second that an eye can follow

    @property
    def HEADLINES(self) -> Collection[str]:
        """The kinds of news to make bold."""

    def events(self, view: V, news: list[NewsItem]) -> list[NewsItem]:
        """The news that is worth a line, each thing once, and with `at` if it has a place."""

    def paint(self, view: V, news: list[NewsItem]) -> Painting:
        """The position, with traces of the news that led to it."""


def painter_for(rules: str) -> Painter[View]:
    painter: Painter[View] = import_module(f"..{rules}.picture", __package__)
    return painter


def caption(view: View, painting: Painting) -> str:
    text = ": ".join(filter(None, [f"Turn {view['turn']}", painting.phase]))
    if outcome := view["outcome"]:
        text += f" · {tell_outcome(outcome)}"
    return text
