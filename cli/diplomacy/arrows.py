"""Orders on the map: arrows for what was tried, and a cross on what failed."""

from cmath import phase
from collections.abc import Iterator
from functools import lru_cache
from math import degrees

from ..pictures.liveries import COLORS, Colors
from ..pictures.painting import Layer, Mark
from ..pictures.svg import INK, WHITE, Svg, join, placed, tag
from .geography import Geography, along, curve

_CLEARANCE = 15  # from the middle of a unit
_PLAIN = COLORS["white"]
_DASHES = {"S": "7 9", "C": "0.1 8"}


def _stroke(path: str, colors: Colors, width: float, dashes: str = "none") -> Svg:
    line = {"d": path, "fill": "none", "stroke_linecap": "round", "stroke_dasharray": dashes}
    return join(
        tag("path", **line, stroke=colors.ink, stroke_width=width + 1.8),
        tag("path", **line, stroke=colors.fill, stroke_width=width),
    )


CROSS = _stroke("M-5.5-5.5 5.5 5.5M5.5-5.5-5.5 5.5", Colors("#c00016", WHITE), 3.6)


def _ring(radius: float, colors: Colors, dashes: str = "none") -> Svg:
    half = f"a{radius} {radius} 0 1 0"
    circle = f"M{-radius} 0{half} {2 * radius} 0{half} {-2 * radius} 0"
    return _stroke(circle, colors, 1.8, dashes)


@lru_cache(maxsize=1024)
def _arrow(start: complex, end: complex, verb: str, colors: Colors) -> Svg:
    """It bows to its left, so that two on one road do not hide each other."""
    bend = _bend(start, end)
    path = curve(start, bend, end)
    if verb in _DASHES:
        head = tag("circle", r=3.6, fill=colors.fill, stroke=colors.ink)
    else:
        head = tag("path", d="M5 0-11-8-8 0-11 8z", fill=colors.fill, stroke=colors.ink)
    turned = tag("g", head, transform=f"rotate({degrees(phase(end - bend)):.0f})")
    shaft = _stroke(path, colors, 2.6 if verb == "S" else 4, _DASHES.get(verb, "none"))
    return join(shaft, placed(turned, round(end.real, 1), round(end.imag, 1)))


def _bend(start: complex, end: complex) -> complex:
    return (start + end) / 2 - 0.14j * (end - start)


def _along(start: complex, end: complex, share: float) -> complex:
    return along(start, _bend(start, end), end, share)


def _short_of(end: complex, start: complex, gap: float) -> complex:
    length = abs(end - start)
    return end + (start - end) * min(gap / length, 0.35) if length else end


def draw_order(
    order: str, failed: bool, colors: Colors, note: str, land: Geography
) -> Iterator[Mark]:
    """`order` is as the game spells it: `A PAR - BUR`, `F BRE S A PAR - PIC`, `A PAR B`."""

    def spot(site: str) -> complex:
        return complex(*land.spot(site))

    match order.split():
        case [_, at, "-" | "R" as verb, to, *_]:
            start, end = spot(at), _short_of(spot(to), spot(at), _CLEARANCE + 4 + 6 * failed)
        case [_, at, "S" | "C" as verb, _, origin, "-", to]:
            start, end = spot(at), _along(spot(origin), spot(to), 0.5)
        case [_, at, "S" as verb, _, held]:
            start, end = spot(at), _short_of(spot(held), spot(at), _CLEARANCE + 3)
        case [_, at, verb]:
            x, y = map(round, land.spot(at))
            if verb in ("B", "L"):
                yield Mark(Layer.TRAILS, _ring(20, colors, "3 5"), (x, y), note)
            if verb == "D":
                yield Mark(Layer.TRAILS, join(_ring(11, colors), _DASH), (x, y), note)
            if failed:
                yield Mark(Layer.FLAGS, CROSS, (x - 12, y - 12), note)
            return
        case _:  # a waived build or a new capital
            return
    yield Mark(Layer.TRAILS, _arrow(start, end, verb, colors), note=note)
    if failed:
        cross = _along(start, end, 0.62)
        yield Mark(Layer.CROSSES, CROSS, (round(cross.real), round(cross.imag)), note)


_DASH = _stroke("M-7 7 7-7", Colors(INK, INK), 1)

KEY = {
    "move": placed(_arrow(-14 + 2j, 11 + 0j, "-", _PLAIN), scale=0.65),
    "support": placed(_arrow(-14 + 2j, 11 + 0j, "S", _PLAIN), scale=0.65),
    "convoy": placed(_arrow(-14 + 2j, 11 + 0j, "C", _PLAIN), scale=0.65),
    "failed": CROSS,
    "built, boarded or landed": placed(_ring(20, _PLAIN, "3 5"), scale=0.5),
    "disbanded": placed(join(_ring(11, _PLAIN), _DASH), scale=0.8),
}
