"""Diplomacy as a picture. This module is a `Painter`."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

import orjson

from empire.diplomacy.news import tell_phase
from empire.diplomacy.shapes import DiplomacyView
from empire.diplomacy.world.atlas import standard_atlas
from empire.ruleset import Json
from empire.shapes import NewsItem

from ..pictures.liveries import ANYONE, COLORS, Livery
from ..pictures.painting import Layer, Mark, Painting
from ..pictures.svg import WHITE, Svg, haloed, join, label, placed, points, tag
from . import arrows
from .europe import europe
from .geography import BORDER, LAND, SEA, Geography, Neighbours, diagram, neighbours
from .reports import sealed_orders
from .results import digest_news
from .signs import signs

HEADLINES = ("captured", "eliminated", "resigned", "draw")
PACE = 1.0

# By a power's place in the alphabet: for the standard board, the usual colours.
_COLORS = ("red", "blue", "cyan", "black", "green", "purple", "yellow", "orange", "white")
_ARMY = "M-8-8.5H8V2Q8 7 0 10-8 7-8 2z"
_FLEET = "M-13 0h6v-8H7v8h6L8 8H-8z"
_UNIT_SCALE = 1.5
_NAME_BELOW = 23
_DISLODGED = tag("circle", r=14, fill=WHITE, stroke="#c00016", stroke_width=2.5)


def paint(view: DiplomacyView, news: list[NewsItem]) -> Painting:
    land, beside = _geography(orjson.dumps(view["board"]["provinces"]))
    liveries = _liveries(list(view["board"]["powers"]))
    phase, orders = _orders(view, news)
    return Painting(
        size=land.size,
        focus=(0, 0, *land.size),
        marks=[
            *land.scenery,
            *_provinces(view, land, beside, liveries),
            *(
                mark
                for power, order, failed, note in orders
                for mark in arrows.draw_order(order, failed, liveries[power].colors, note, land)
            ),
            *_units(view, land, liveries),
        ],
        owners=[livery.owner() for livery in liveries.values()],
        tallies={
            "Centres": [len(view["centers"].get(power, ())) for power in liveries],
            "Forces": [_strength(view, power) for power in liveries],
        },
        key=_key(view),
        phase=phase,
        places=land.sites,
    )


def events(view: DiplomacyView, news: list[NewsItem]) -> list[NewsItem]:
    """A line for each order, so that each has its place. A quiet hold needs none."""
    lines = []
    for item in news:
        if item["kind"] not in ("result", "captured"):
            lines += digest_news([item], routine=False)
        elif not (item.get("result") == "succeeded" and item["order"].endswith(" H")):
            lines.append(item | {"at": item.get("center") or item["to"] or item["from"]})
    return lines


@lru_cache(maxsize=1)
def _geography(board: bytes) -> tuple[Geography, Neighbours]:
    """The map would mislead on a board whose borders are not the standard ones."""
    provinces = orjson.loads(board)
    beside = neighbours(provinces)
    is_europe = beside == neighbours(standard_atlas().document["provinces"])
    return europe() if is_europe else diagram(provinces), beside


def _liveries(powers: list[str]) -> dict[str, Livery]:
    return {
        power: Livery(power.title(), sign, COLORS[_COLORS[index % len(_COLORS)]])
        for index, (power, sign) in enumerate(signs(powers).items())
    }


def _strength(view: DiplomacyView, power: str) -> int:
    units = [*view["units"].get(power, ()), *view["dislodged"].get(power, ())]
    return sum(2 if unit.startswith("A/F") else 1 for unit in units)


def _provinces(
    view: DiplomacyView, land: Geography, beside: Neighbours, liveries: dict[str, Livery]
) -> Iterator[Mark]:
    owners = {code: liveries[power] for power, codes in view["centers"].items() for code in codes}
    for code, entry in view["board"]["provinces"].items():
        owner, is_land = owners.get(code), "army" in entry
        note = f"{entry['name']} ({code})"
        if entry.get("center"):
            note += f", a centre of {owner.name}" if owner else ", a neutral centre"
        note += f"\nbeside {' '.join(beside[code])}"
        fill = _tint(owner.colors.fill) if owner else LAND if is_land else SEA
        shape = _region(tuple(land.outlines[code]), fill, BORDER if is_land else "#a3c4d8")
        yield Mark(Layer.LAND if is_land else Layer.SHORE, shape, note=note)
        x, y = map(round, land.spot(code))
        name = _name(code, is_land, (owner or ANYONE) if entry.get("center") else None)
        yield Mark(Layer.NAMES, name, (x, y + _NAME_BELOW), note)


def _tint(color: str) -> str:
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex("fffdf6"), strict=True)
    return "#" + bytes(round(0.4 * ink + 0.6 * paper) for ink, paper in pairs).hex()


@lru_cache(maxsize=1024)
def _region(outline: tuple[tuple[float, float], ...], fill: str, edge: str) -> Svg:
    return tag(
        "polygon",
        points=points(outline),
        fill=fill,
        stroke=edge,
        stroke_width=1.2,
        stroke_linejoin="round",
    )


@cache
def _name(code: str, is_land: bool, holder: Livery | None) -> Svg:
    """It has an edge of the colour of its ground, to be read where an arrow passes under it."""
    edge: Json = {"paint_order": "stroke", "stroke_width": 4, "stroke_linejoin": "round"}
    if not is_land:
        return label(code, 13, "#f2f8fb", font_style="italic", font_weight=400, stroke=SEA, **edge)
    if holder is None:
        return label(code, 13, "#4a473d", font_weight=400, stroke=LAND, **edge)
    name = label(code, 13, stroke=_tint(holder.colors.fill) if holder.name else LAND, **edge)
    return join(placed(_centre(holder), -2 - 4.8 * len(code)), placed(name, 7))


def _centre(holder: Livery) -> Svg:
    return placed(holder.token(holder.sign), scale=0.8)


@cache
def _unit(livery: Livery, kind: str) -> Svg:
    hull = livery.token(livery.sign, _ARMY if kind == "A" else _FLEET)
    aboard = placed(livery.token("", _ARMY), 9, -7, 0.5) if kind == "A/F" else Svg("")
    return join(hull, aboard)


def _units(view: DiplomacyView, land: Geography, liveries: dict[str, Livery]) -> Iterator[Mark]:
    """Those that share a site make one mark. The dislodged stand aside, in a ring."""
    for field in ("units", "dislodged"):
        stacks: dict[tuple[str, str], list[str]] = defaultdict(list)
        for power, units in view[field].items():
            for unit in units:
                stacks[power, unit.split()[1]].append(unit)
        for (power, site), units in stacks.items():
            livery, (x, y) = liveries[power], map(round, land.spot(site))
            shape = _stack(livery, [unit.split()[0] for unit in units])
            note = f"{livery.name}: {', '.join(units)}"
            if field == "units":
                yield Mark(Layer.PIECES, placed(shape, scale=_UNIT_SCALE), (x, y), note)
            else:
                note += f", dislodged; may go to {', '.join(view['retreats'][units[0]])}"
                yield Mark(Layer.FLAGS, join(_DISLODGED, shape), (x + 22, y - 17), note)


def _stack(livery: Livery, kinds: list[str]) -> Svg:
    """One of each kind, side by side, with how many there are of it."""
    distinct = sorted(set(kinds))
    shapes = []
    for index, kind in enumerate(distinct):
        many = placed(haloed(str(kinds.count(kind)), 9), 9, 7) if kinds.count(kind) > 1 else Svg("")
        shapes.append(
            placed(join(_unit(livery, kind), many), 19 * (index - (len(distinct) - 1) / 2))
        )
    return join(*shapes)


def _orders(
    view: DiplomacyView, news: list[NewsItem]
) -> tuple[str, list[tuple[str, str, bool, str]]]:
    """The phase to name, and for each order its power, its text, whether it failed and its note.

    They are the sealed orders that the viewer may see, if there are any, or else the last results.
    """
    sealed = [
        (power, order, False, f"{power.title()}: {order}, not yet judged")
        for power, orders in sealed_orders(view).items()
        for order in orders
    ]
    results = [item for item in news if item["kind"] == "result"]
    if sealed or not results:
        return tell_phase(view["phase"]), sealed
    return f"after {tell_phase(results[0]['phase'])}", [
        (item["power"], item["order"], item["result"] != "succeeded", item["text"])
        for item in results
    ]


def _key(view: DiplomacyView) -> dict[str, Svg]:
    key = {"army": _unit(ANYONE, "A"), "fleet": _unit(ANYONE, "F")}
    if any(unit.startswith("A/F") for units in view["units"].values() for unit in units):
        key["army aboard"] = _unit(ANYONE, "A/F")
    dislodged = placed(join(_DISLODGED, _unit(ANYONE, "A")), scale=0.7)
    return key | {"centre": _centre(ANYONE), **arrows.KEY, "dislodged": dislodged}
