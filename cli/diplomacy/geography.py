"""Where a board's provinces lie on a sheet, and a diagram for a board that has no map."""

from collections import deque
from itertools import combinations
from math import cos, dist, sin, tau
from typing import NamedTuple

from empire.ruleset import Json

from ..pictures.painting import Layer, Mark, Point
from ..pictures.svg import PAPER, tag

Spot = tuple[float, float]
Line = list[Spot]
Neighbours = dict[str, list[str]]

SEA, LAND, BORDER = "#b4d3e4", "#f3ecd2", "#6d6a5f"

_SPACING, _RADIUS = 130, 44
_ROUNDS = 40


class Geography(NamedTuple):
    size: Point
    outlines: dict[str, Line]
    sites: dict[str, Spot]  # where a unit stands: each province, and perhaps its coasts
    scenery: list[Mark]

    def spot(self, site: str) -> Spot:
        return self.sites.get(site) or self.sites[province_of(site)]


def province_of(site: str) -> str:
    return site.partition("/")[0]


def neighbours(provinces: Json) -> Neighbours:
    def beside(entry: Json) -> list[str]:
        ways = [entry.get("army", []), entry.get("fleet", []), *entry.get("coasts", {}).values()]
        return sorted({province_of(site) for sites in ways for site in sites})

    return {code: beside(entry) for code, entry in provinces.items()}


def diagram(provinces: Json) -> Geography:
    """A disc for each province and a line for each border, on the board's own grid if it has one."""
    beside = neighbours(provinces)
    grid = {code: tuple(entry["at"]) for code, entry in provinces.items() if "at" in entry}
    places = grid if len(set(grid.values())) == len(provinces) else _arrange(beside)
    left, top = (min(at[axis] for at in places.values()) - 0.6 for axis in (0, 1))
    sites = {code: ((x - left) * _SPACING, (y - top) * _SPACING) for code, (x, y) in places.items()}
    width, height = (
        round(max(at[axis] for at in sites.values()) + 0.6 * _SPACING) for axis in (0, 1)
    )
    links = "".join(_link(sites[a], sites[b]) for a in beside for b in beside[a] if a < b)
    corners = [(_RADIUS * cos(tau * n / 32), _RADIUS * sin(tau * n / 32)) for n in range(32)]
    return Geography(
        size=(width, height),
        outlines={code: [(x + dx, y + dy) for dx, dy in corners] for code, (x, y) in sites.items()},
        sites=sites,
        scenery=[
            Mark(Layer.SEA, tag("rect", width=width, height=height, fill=PAPER)),
            Mark(
                Layer.SHALLOWS, tag("path", d=links, fill="none", stroke="#aaa48f", stroke_width=2)
            ),
        ],
    )


def _link(one: Spot, other: Spot) -> str:
    """A long one bows, or it would seem to stop at a province that lies between."""
    (ax, ay), (bx, by) = one, other
    bow = 0.4 if dist(one, other) > 1.9 * _SPACING else 0
    x, y = (ax + bx) / 2 + (by - ay) * bow, (ay + by) / 2 - (bx - ax) * bow
    return f"M{ax:.0f} {ay:.0f}Q{x:.0f} {y:.0f} {bx:.0f} {by:.0f}"


def _steps_from(start: str, beside: Neighbours) -> dict[str, int]:
    steps, queue = {start: 0}, deque([start])
    while queue:
        here = queue.popleft()
        for there in beside[here]:
            if there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return dict.fromkeys(beside, max(steps.values()) + 2) | steps  # islands lie just beyond


def _arrange(beside: Neighbours) -> dict[str, Spot]:
    """Stress layout: each pair is drawn towards as many units apart as it is moves apart."""
    steps = {code: _steps_from(code, beside) for code in beside}
    at = {code: complex(n * cos(n * 2.4), n * sin(n * 2.4)) for n, code in enumerate(beside)}
    pairs = sorted(combinations(beside, 2), key=lambda pair: -steps[pair[0]][pair[1]])
    for number in range(_ROUNDS):
        heat = 100 * 0.8**number
        for a, b in pairs:
            gap, wanted = at[a] - at[b] or 0.01j, steps[a][b]
            pull = min(1, heat / wanted**2) * (1 - wanted / abs(gap)) * gap / 2
            at[a], at[b] = at[a] - pull, at[b] + pull
    # Last, each takes the nearest free point of a grid, so that no two discs overlap.
    taken: dict[Spot, str] = {}
    for code, point in at.items():
        x, y = point.real * 1.4, point.imag * 1.4
        reach = 0
        while not (free := [spot for spot in _around(x, y, reach) if spot not in taken]):
            reach += 1
        taken[min(free, key=lambda spot: dist(spot, (x, y)))] = code
    return {code: spot for spot, code in taken.items()}


def _around(x: float, y: float, reach: int) -> list[Spot]:
    span = range(-reach, reach + 1)
    return [(round(x) + dx, round(y) + dy) for dx in span for dy in span]
