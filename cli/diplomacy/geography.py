"""Where a board's provinces lie on a sheet, and a diagram for a board that has no map."""

from collections import deque
from itertools import combinations
from math import cos, dist, sin, tau
from random import Random
from typing import NamedTuple

from empire.diplomacy.shapes import ProvinceEntry
from empire.diplomacy.world.atlas import province_of

from ..pictures.painting import Layer, Mark, Point
from ..pictures.svg import PAPER, tag

Spot = tuple[float, float]
Line = list[Spot]
Neighbours = dict[str, list[str]]

SEA, LAND, BORDER = "#6c9bb8", "#f3ecd2", "#55544d"

_SPACING, _RADIUS = 130, 44
_ROUNDS, _STRIDE = 40, 1.35
_BOWS = (0, 0.2, -0.2, 0.4, -0.4, 0.6, -0.6)


class Geography(NamedTuple):
    size: Point
    outlines: dict[str, Line]
    sites: dict[str, Spot]  # where a unit stands: each province, and perhaps its coasts
    scenery: list[Mark]

    def spot(self, site: str) -> Spot:
        return self.sites.get(site) or self.sites[province_of(site)]


def neighbours(provinces: dict[str, ProvinceEntry]) -> Neighbours:
    def beside(entry: ProvinceEntry) -> list[str]:
        ways = [entry.get("army", []), entry.get("fleet", []), *entry.get("coasts", {}).values()]
        return sorted({province_of(site) for sites in ways for site in sites})

    return {code: beside(entry) for code, entry in provinces.items()}


def diagram(provinces: dict[str, ProvinceEntry]) -> Geography:
    """A disc for each province and a line for each border, on the board's grid if it has one."""
    beside = neighbours(provinces)
    grid = {code: tuple(entry["at"]) for code, entry in provinces.items() if "at" in entry}
    places = grid if len(set(grid.values())) == len(provinces) else _arrange(beside)
    left, top = (min(at[axis] for at in places.values()) - 0.6 for axis in (0, 1))
    sites = {code: ((x - left) * _SPACING, (y - top) * _SPACING) for code, (x, y) in places.items()}
    width, height = (
        round(max(at[axis] for at in sites.values()) + 0.6 * _SPACING) for axis in (0, 1)
    )
    links = "".join(_link(sites[a], sites[b], sites) for a in beside for b in beside[a] if a < b)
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


def _link(one: Spot, other: Spot, sites: dict[str, Spot]) -> str:
    """It bows as little as will clear the provinces between, or it would seem to stop at one."""
    start, end = complex(*one), complex(*other)
    near = (at for at in sites.values() if dist(at, one) + dist(at, other) < 2 * dist(one, other))
    between = [complex(*at) for at in near if at not in (one, other)]

    def collisions(bend: complex) -> int:
        way = [along(start, bend, end, step / 12) for step in range(1, 12)]
        return sum(abs(point - disc) < _RADIUS + 6 for point in way for disc in between)

    bend = min(((start + end) / 2 + 1j * bow * (end - start) for bow in _BOWS), key=collisions)
    return curve(start, bend, end)


def curve(start: complex, bend: complex, end: complex) -> str:
    return "M{} Q{} {}".format(*(f"{at.real:.1f} {at.imag:.1f}" for at in (start, bend, end)))


def along(start: complex, bend: complex, end: complex, share: float) -> complex:
    """The point at a share of the way along that curve."""
    return (1 - share) ** 2 * start + 2 * share * (1 - share) * bend + share**2 * end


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
    """Stress layout: each pair is drawn towards a distance that goes with its moves apart."""
    steps = {code: _steps_from(code, beside) for code in beside}
    at = dict.fromkeys(beside, 0j)
    pairs = list(combinations(beside, 2))
    dice = Random(0)  # a fixed order of pairs would fold the layout over
    for number in range(_ROUNDS):
        heat = 200 * 0.8**number
        dice.shuffle(pairs)
        for a, b in pairs:
            gap = at[a] - at[b] or complex(dice.random(), 1)
            moves = steps[a][b]
            pull = min(1, heat / moves**2) * (1 - _STRIDE * moves / abs(gap)) * gap / 2
            at[a], at[b] = at[a] - pull, at[b] + pull
    for _ in range(_ROUNDS):  # part the discs that are too close
        for a, b in pairs:
            if abs(gap := at[a] - at[b] or 0.01j) < 1:
                push = (gap / abs(gap) - gap) / 2
                at[a], at[b] = at[a] + push, at[b] - push
    return {code: (point.real, point.imag) for code, point in at.items()}
