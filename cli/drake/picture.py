"""The 1938 game as a picture. This module is a `Painter`."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise

from empire.drake.known import PIECES, SYMBOLS
from empire.drake.view import DrakeView, UnitEntry
from empire.shapes import NewsItem

from ..pictures import squares
from ..pictures.liveries import ANYONE, Colors, Livery, numbered
from ..pictures.painting import Layer, Mark, Painting, Point
from ..pictures.squares import CASTLE, SIDE, centre, runs, strip, swatch
from ..pictures.svg import INK, WHITE, Svg, join, label, placed, tag
from .reports import digest_news

HEADLINES = ("petrified", "revived", "destroyed", "bombed", "stole", "resigned")
PACE = 4.0

_HALF = SIDE // 2
_STONE = Colors("#a3a3a0", INK)
_PORT = "#c4dfd0"
_LETTERS = {piece.name: piece.letter for piece in PIECES}
_CORNERS = {"nw": (-1, -1), "ne": (1, -1), "se": (1, 1), "sw": (-1, 1)}
_RESOURCES = {
    "wheat": "#f0dc8c",
    "steel": "#c3c8cf",
    "oil": "#a89c8f",
    "chemicals": "#e3c3dc",
    "gold": "#f5be55",
}
_ANCHOR = tag(
    "path",
    d="M0-4V4M-2-2h4M-4 1q1 3 4 3t4-3",
    fill="none",
    stroke="#4c7f86",
    stroke_linecap="round",
)
_CARGO = tag(
    "path", d="M3-12h9v8h-9zM3-12l9 8m0-8-9 8", fill="#f3d9a4", stroke="#6b4b22", stroke_width=1.2
)
_BASTIONS = "M-12-12 0-7.5 12-12 7.5 0 12 12 0 7.5-12 12-7.5 0z"
# By how many things share a square: their scale, and where each stands.
_PLACES = (
    (0.74, [(0, 0)]),
    (0.66, [(-4, -4), (4, 4)]),
    (0.56, [(-5, -5), (5, -5), (-5, 5)]),
    (0.56, [(-5, -5), (5, -5), (-5, 5), (5, 5)]),
)


def paint(view: DrakeView, news: list[NewsItem]) -> Painting:
    size = len(view["map"][0]) * SIDE, len(view["map"]) * SIDE
    liveries = numbered((seat["name"], seat["color"]) for seat in view["seats"])
    dress = liveries | {
        seat["name"]: liveries[seat["name"]]._replace(colors=_STONE)
        for seat in view["seats"]
        if seat["state"] == "petrified"
    }
    forces = Counter(unit["owner"] for unit in view["units"])
    return Painting(
        size=size,
        focus=(0, 0, *size),
        marks=[
            squares.sea(size),
            *_ground(tuple(view["map"])),
            *_traces(news, liveries),
            *_things(view, dress),
            *_works(view, dress, size[0]),
        ],
        owners=[livery.owner() for livery in liveries.values()],
        tallies={
            "Squares held": [view["scores"][name] for name in liveries],
            "Forces": [forces[name] for name in liveries],
        },
        key=_key(view, petrified=dress != liveries),
        square=SIDE,
        phase=_throw(view),
    )


def events(view: DrakeView, news: list[NewsItem]) -> list[NewsItem]:
    places = (item | {"at": item["squares"][0]} if item.get("squares") else item for item in news)
    return digest_news(list(places), routine=True)


def _throw(view: DrakeView) -> str:
    if not (view["throw"] and view["awaiting"]):
        return ""
    return f"{view['awaiting'][0]} has thrown {' and '.join(map(str, view['throw']))}"


@lru_cache(maxsize=1)
def _ground(rows: tuple[str, ...]) -> list[Mark]:
    ashore = "".join(symbol for symbol, (ground, _) in SYMBOLS.items() if ground != "sea")
    ports = "".join(symbol for symbol, (ground, _) in SYMBOLS.items() if ground == "seaport")
    # Moves are counted in squares, so the squares must show.
    lines = [f"M{x * SIDE} 0V{len(rows) * SIDE}" for x in range(len(rows[0]))]
    lines += [f"M0 {y * SIDE}H{len(rows[0]) * SIDE}" for y in range(len(rows))]
    grid = tag("path", d="".join(lines), stroke=INK, stroke_width=0.5, opacity=0.13)
    marks = [Mark(Layer.FOG, grid)]
    for y, row in enumerate(rows):
        marks += squares.land(row, y, ashore, "land")
        marks += (
            Mark(Layer.RELIEF, strip(n, _PORT), at, "seaport") for at, n in runs(row, y, ports)
        )
        for x, (ground, resource) in enumerate(SYMBOLS[symbol] for symbol in row):
            if resource or ground == "seaport":
                shape = _site(resource, ground == "seaport")
                note = ", ".join(filter(None, [resource, ground]))
                marks.append(Mark(Layer.SITES, shape, centre((x, y)), note))
    return marks


@cache
def _site(resource: str | None, is_port: bool) -> Svg:
    if resource is None:
        return _ANCHOR
    anchor = placed(_ANCHOR, 6, 6, 0.7) if is_port else Svg("")
    return join(
        placed(swatch(_RESOURCES[resource]), scale=0.94), label(resource[0], 11, "#5c5140"), anchor
    )


def _things(view: DrakeView, dress: dict[str, Livery]) -> Iterator[Mark]:
    """One mark to a square, which shows up to four kinds of thing and notes them all."""
    shapes: dict[Point, Counter[Svg]] = defaultdict(Counter)
    notes: dict[Point, list[str]] = defaultdict(list)
    states = {seat["name"]: seat["state"] for seat in view["seats"]}
    for capital in view["capitals"]:
        at, owner = centre(capital["at"]), capital["owner"]
        shapes[at][dress[owner].token(dress[owner].sign, CASTLE)] += 1
        notes[at].append(f"{owner} capital" + ", petrified" * (states[owner] == "petrified"))
    holders = {(unit["owner"], unit["aboard"]) for unit in view["units"]}
    for unit in sorted(view["units"], key=lambda unit: unit["type"] == "population"):
        at = centre(unit["at"])
        notes[at].append(_unit_note(unit))
        if not unit["aboard"]:
            laden = _is_laden(unit) or (unit["owner"], unit["id"]) in holders
            shapes[at][_piece(dress[unit["owner"]], unit["type"], laden)] += 1
    for pile in view["goods"]:
        at = centre(pile["at"])
        shapes[at][_goods(pile["type"])] += pile["count"]
        notes[at].append(f"{pile['owner']} goods: {pile['count']} {pile['type']}")
    for at, here in shapes.items():
        scale, places = _PLACES[min(len(here), len(_PLACES)) - 1]
        drawn = (
            placed(join(shape, squares.count(number if number > 1 else 0)), x, y, scale)
            for (shape, number), (x, y) in zip(here.items(), places, strict=False)
        )
        yield Mark(Layer.PIECES, join(squares.TARGET, *drawn), at, "\n".join(notes[at]))


def _is_laden(unit: UnitEntry) -> bool:
    return unit["bomb"] or any(unit["goods"].values())


@cache
def _piece(livery: Livery, kind: str, laden: bool = False) -> Svg:
    """Population, by far the commonest, is plain, so that the rest stand out."""
    token = livery.token("" if kind == "population" else _LETTERS[kind])
    return join(token, _CARGO) if laden else token


@cache
def _goods(good: str) -> Svg:
    crate = tag(
        "rect",
        x=-7,
        y=-5,
        width=14,
        height=12,
        fill=_RESOURCES[good],
        stroke="#6b4b22",
        stroke_width=2,
    )
    return join(crate, label(good[0], 10, y=0.5))


def _unit_note(unit: UnitEntry) -> str:
    facts = [f"{unit['owner']} {unit['type']} {unit['id']}"]
    facts += [f"aboard {unit['aboard']}"] * bool(unit["aboard"]) + ["with a bomb"] * unit["bomb"]
    return ", ".join([*facts, *(f"{number} {good}" for good, number in unit["goods"].items())])


def _works(view: DrakeView, dress: dict[str, Livery], width: int) -> Iterator[Mark]:
    for wall in view["walls"]:
        owner, (x, y) = wall["owner"], centre(wall["at"])
        edge = f"M{_HALF} {-_HALF}v{SIDE}" if wall["edge"] == "e" else f"M{-_HALF} {_HALF}h{SIDE}"
        shape, note = _line(edge, dress[owner].colors.fill, 2.2), f"closed by {owner}'s forts"
        yield Mark(Layer.BACKGROUND, shape, (x, y), note)
        if wall["edge"] == "e" and x + _HALF == width:  # the world is round
            yield Mark(Layer.BACKGROUND, shape, (x - width, y), note)
    for fort in view["forts"]:
        (x, y), (east, south) = centre(fort["at"]), _CORNERS[fort["corner"]]
        at = x + east * _HALF, y + south * _HALF
        yield Mark(Layer.FLAGS, _fort(dress[fort["owner"]]), at, f"{fort['owner']} fort")


def _fort(livery: Livery) -> Svg:
    return placed(livery.token(livery.sign, _BASTIONS), scale=0.42)


def _line(path: str, color: str, width: float) -> Svg:
    stroke = {"d": path, "fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round"}
    return join(
        tag("path", **stroke, stroke=INK, stroke_width=width + 1),
        tag("path", **stroke, stroke=color, stroke_width=width),
    )


def _traces(news: list[NewsItem], liveries: dict[str, Livery]) -> Iterator[Mark]:
    for item in news:
        if item["kind"] == "moved":
            steps = pairwise(map(centre, [item["from"], *item["path"]]))
            # A step round the back of the world is not drawn across its face.
            path = "".join(
                f"{'L' if abs(x - before) <= SIDE else 'M'}{x} {y}" for (before, _), (x, y) in steps
            )
            x, y = centre(item["from"])
            trail = _line(f"M{x} {y}{path}", liveries[item["owner"]].colors.fill, 1.4)
            yield Mark(Layer.TRAILS, tag("g", trail, opacity=0.7), note=item["text"])
        elif item["kind"] in ("destroyed", "bombed"):
            yield squares.burst(item["at"], item["text"])


def _key(view: DrakeView, petrified: bool) -> dict[str, Svg]:
    kinds = {unit["type"] for unit in view["units"]}
    key = {name: _site(name, False) for name in _RESOURCES}
    key |= {"seaport": join(swatch(_PORT), _ANCHOR), "capital": ANYONE.token("", CASTLE)}
    key |= {kind: _piece(ANYONE, kind) for kind in _LETTERS if kind in kinds}
    key["last move"] = _line("M-8 5H0V-5H8", WHITE, 1.4)
    if any(unit["aboard"] or _is_laden(unit) for unit in view["units"]):
        key["laden, or with a bomb"] = _piece(ANYONE, "merchant", laden=True)
    if view["units"]:
        key["how many"] = placed(squares.count(2), -10, -10, 1.4)
    if view["goods"]:
        key["goods"] = _goods("steel")
    if view["forts"]:
        key["fort"] = placed(_fort(ANYONE), scale=1.8)
    if petrified:
        key["petrified"] = _piece(ANYONE._replace(colors=_STONE), "population")
    return key
