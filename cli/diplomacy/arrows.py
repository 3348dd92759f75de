"""Orders on the map: arrows for what was tried, and a cross on what failed."""

from cmath import phase
from collections.abc import Iterator
from math import degrees

from ..pictures.painting import Layer, Mark
from ..pictures.svg import INK, WHITE, Svg, join, placed, tag
from .geography import Geography

_CLEARANCE = 14  # from the middle of a unit
_DASHES = {"S": "7 5", "C": "0.1 7"}


def _stroke(path: str, color: str, width: float, dashes: str = "none", edge: str = INK) -> Svg:
    line = {"d": path, "fill": "none", "stroke_linecap": "round", "stroke_dasharray": dashes}
    return join(
        tag("path", **line, stroke=edge, stroke_width=width + 1.8),
        tag("path", **line, stroke=color, stroke_width=width),
    )


CROSS = _stroke("M-5.5-5.5 5.5 5.5M5.5-5.5-5.5 5.5", "#c00016", 3.2, edge=WHITE)


def _ring(radius: float, color: str, dashes: str = "none") -> Svg:
    circle = f"M{-radius} 0a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0"
    return _stroke(circle, color, 1.8, dashes)


def _arrow(start: complex, end: complex, verb: str, color: str) -> Svg:
    """It bows to its left, so that two on one road do not hide each other."""
    bend = _bend(start, end)
    path = f"M{start.real:.1f} {start.imag:.1f}Q{bend.real:.1f} {bend.imag:.1f} {end.real:.1f} {end.imag:.1f}"
    if verb in _DASHES:
        head = tag("circle", r=3.6, fill=color, stroke=INK)
    else:
        head = tag("path", d="M4 0-9-6.5-6.5 0-9 6.5z", fill=color, stroke=INK)
    turned = tag("g", head, transform=f"rotate({degrees(phase(end - bend)):.0f})")
    shaft = _stroke(path, color, 2 if verb == "S" else 3.4, _DASHES.get(verb, "none"))
    return join(shaft, placed(turned, round(end.real, 1), round(end.imag, 1)))


def _bend(start: complex, end: complex) -> complex:
    return (start + end) / 2 - 0.14j * (end - start)


def _along(start: complex, end: complex, share: float) -> complex:
    return (1 - share) ** 2 * start + 2 * share * (1 - share) * _bend(start, end) + share**2 * end


def _short_of(end: complex, start: complex, gap: float) -> complex:
    length = abs(end - start)
    return end + (start - end) * min(gap / length, 0.35) if length else end


def draw_order(order: str, failed: bool, color: str, note: str, land: Geography) -> Iterator[Mark]:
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
                yield Mark(Layer.TRAILS, _ring(18, color, "3 5"), (x, y), note)
            if verb == "D":
                yield Mark(Layer.TRAILS, join(_ring(11, color), _DASH), (x, y), note)
            if failed:
                yield Mark(Layer.FLAGS, CROSS, (x - 12, y - 12), note)
            return
        case _:  # a waived build or a new capital
            return
    yield Mark(Layer.TRAILS, _arrow(start, end, verb, color), note=note)
    if failed:
        cross = _along(start, end, 0.62)
        yield Mark(Layer.FLAGS, CROSS, (round(cross.real), round(cross.imag)), note)


_DASH = _stroke("M-7 7 7-7", INK, 1)

KEY = {
    "move": placed(_arrow(-14 + 2j, 11 + 0j, "-", WHITE), scale=0.7),
    "support": placed(_arrow(-14 + 2j, 11 + 0j, "S", WHITE), scale=0.7),
    "convoy": placed(_arrow(-14 + 2j, 11 + 0j, "C", WHITE), scale=0.7),
    "failed": CROSS,
    "built, boarded or landed": placed(_ring(18, WHITE, "3 5"), scale=0.55),
    "disbanded": placed(join(_ring(11, WHITE), _DASH), scale=0.8),
}
