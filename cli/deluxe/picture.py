"""Empire Deluxe as a picture. This module is a `Painter`."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from empire.deluxe.facts import read_facts
from empire.deluxe.known import BY_NAME
from empire.deluxe.view import CityEntry, ContactEntry, DeluxeView, UnitEntry
from empire.facts import Fight
from empire.shapes import NewsItem

from ..output import count
from ..pictures import squares
from ..pictures.liveries import ANYONE, Colors, Livery, numbered
from ..pictures.painting import Box, Layer, Mark, Painting, Point
from ..pictures.squares import BURST, CASTLE, SIDE, centre, pattern, runs, strip, swatch
from ..pictures.svg import INK, WHITE, Svg, haloed, join, placed, tag
from .digest import digest_news
from .marks import explored

HEADLINES = ("captured", "city-lost", "out")
PACE = 8.0

LEAST_VIEW = 16  # squares a side, so that a first view is not all one city
MAX_LISTED = 12  # pieces in one note

# What a seat is told of a thing that the referee has seen already, or heard of from another.
_ECHOES = {"defended", "city-lost", "city-held", "city-bombed"}
_ECHOES |= {"changed-hands", "sighted", "discovered"}
_UNEXPLORED = "#252d38"
_NEUTRAL = Livery("neutral", "", Colors("#cfc8b6", INK))

_RELIEF = {":": "rough", "=": "river", "&": "forest", "^": "mountain"}
_PATTERNS = join(
    pattern(
        "rough",
        strip(1, "#d6cb97"),
        tag("path", d="M2 8q3.5-5 7 0M10 16q3.5-5 7 0", fill="none", stroke="#9c8a55"),
    ),
    pattern(
        "river",
        strip(1, "#b9dcd8"),
        tag("path", d="M0 6q5-4 10 0t10 0M0 14q5-4 10 0t10 0", fill="none", stroke="#4f93b8"),
    ),
    pattern(
        "forest",
        strip(1, "#b7cf97"),
        tag("path", d="M6 2l4 9H2zM14 9l4 9h-8z", fill="#6c9a62"),
    ),
    pattern(
        "mountain",
        strip(1, "#c9c3ae"),
        tag("path", d="M1 17 10 3l9 14z", fill="#8d8676"),
        tag("path", d="M10 3 6.8 8 9 7l1 2 1.5-2 1.7 1z", fill=WHITE),
    ),
)


def paint(view: DeluxeView, news: list[NewsItem]) -> Painting:
    size = len(view["map"][0]) * SIDE, len(view["map"]) * SIDE
    liveries = numbered((seat["name"], seat["color"]) for seat in view["seats"])
    marks = [squares.sea(size)]
    for y, (row, sight) in enumerate(zip(view["map"], view["sight"], strict=True)):
        marks += _ground(row, y) + _fog(row, sight, y)
    fights = list(_fights(view, news))
    marks += [*_forces(view, liveries), *fights]
    cities = Counter(city["owner"] for city in view["cities"])
    forces = Counter(unit["owner"] for unit in view["units"])
    forces.update(contact["owner"] for contact in view["contacts"])
    known = " known" if view["seat"] else ""
    return Painting(
        size=size,
        focus=_focus(view["map"]),
        marks=marks,
        owners=[livery.owner() for livery in liveries.values()],
        tallies={
            f"Cities{known}": [cities[name] for name in liveries],
            f"Forces{known}": [forces[name] for name in liveries],
        },
        key=_key(view, fought=bool(fights)),
        patterns=_PATTERNS,
        square=SIDE,
    )


def events(view: DeluxeView, news: list[NewsItem]) -> list[NewsItem]:
    notable = digest_news(news, routine=False)
    return [item for item in notable if view["seat"] or item["kind"] not in _ECHOES]


@lru_cache(maxsize=1024)  # few rows change from one turn to the next
def _ground(row: str, y: int) -> tuple[Mark, ...]:
    relief = (
        Mark(Layer.RELIEF, strip(length, f"url(#{name})"), at, name)
        for symbol, name in _RELIEF.items()
        for at, length in runs(row, y, symbol)
    )
    return (*squares.land(row, y, "." + "".join(_RELIEF), "clear"), *relief)


@lru_cache(maxsize=1024)
def _fog(row: str, sight: str, y: int) -> tuple[Mark, ...]:
    haze = (Mark(Layer.HAZE, strip(n, _UNEXPLORED), at) for at, n in runs(sight, y, " "))
    dark = (Mark(Layer.FOG, strip(n, _UNEXPLORED), at, "unexplored") for at, n in runs(row, y, " "))
    return (*haze, *dark)


def _focus(rows: list[str]) -> Box:
    across, down = explored(rows, LEAST_VIEW, aspect=1.5)
    return across.start * SIDE, down.start * SIDE, len(across) * SIDE, len(down) * SIDE


def _forces(view: DeluxeView, liveries: dict[str, Livery]) -> Iterator[Mark]:
    """One mark to a square: its city, or else the piece that holds the rest."""
    stacks: dict[Point, list[UnitEntry]] = defaultdict(list)
    for unit in sorted(view["units"], key=lambda unit: unit["aboard"] is not None):
        stacks[centre(unit["at"])].append(unit)
    taken = {centre(it["at"]) for it in view["cities"]} | stacks.keys()
    taken |= {centre(contact["at"]) for contact in view["contacts"]}
    for city in view["cities"]:
        at, livery = centre(city["at"]), liveries.get(city["owner"] or "", _NEUTRAL)
        stack = stacks.pop(at, [])
        note = "\n".join([_city_note(city, view), *_unit_notes(stack)])
        yield Mark(Layer.PIECES, _city(livery, len(stack)), at, note)
        yield Mark(Layer.NAMES, _name(city["name"]), _beside(at, taken))
    for at, stack in stacks.items():
        shape = _piece(liveries[stack[0]["owner"]], stack[0]["type"], len(stack) - 1)
        yield Mark(Layer.PIECES, shape, at, "\n".join(_unit_notes(stack)))
    for contact in view["contacts"]:
        draw = _piece if contact["visible"] else _ghost
        shape = draw(liveries[contact["owner"]], contact["type"])
        yield Mark(Layer.BACKGROUND, shape, centre(contact["at"]), _contact_note(contact))


def _beside(city: Point, taken: set[Point]) -> Point:
    """A name goes below its city, unless less of it would be hidden above."""
    x, y = city

    def hidden(side: int) -> int:
        return sum((x + step * SIDE, y + side * SIDE) in taken for step in (-1, 0, 0, 1))

    return x, y + 15 * min((1, -1), key=hidden)


def _fights(view: DeluxeView, news: list[NewsItem]) -> Iterator[Mark]:
    seats = tuple(seat["name"] for seat in view["seats"])
    told = (item for item in news if "chance" in item)
    reports = ((seats.index(item.get("seat") or view["seat"]), item) for item in told)
    scenes: dict[tuple[int, ...], list[str]] = defaultdict(list)
    for fact in read_facts(seats, reports):
        if isinstance(fact, Fight):
            scenes[tuple(map(int, fact.at))].append(_fight_note(fact))
    for at, notes in scenes.items():
        yield squares.burst(at, "\n".join(notes))


def _fight_note(fight: Fight) -> str:
    attacker = fight.attacker, fight.attacker_type, fight.attacker_unit
    defender = fight.defender or "neutral", fight.defender_type, fight.defender_unit
    return (
        f"{' '.join(filter(None, attacker))} attacked {' '.join(filter(None, defender))} and "
        f"{'won' if fight.won else 'lost'}, with a chance of {'about ' * (not fight.exact)}"
        f"{fight.chance:.0%}"
    )


@cache
def _city(livery: Livery, garrison: int) -> Svg:
    return join(livery.token(livery.sign, CASTLE), squares.count(garrison))


@cache
def _piece(livery: Livery, kind: str, cargo: int = 0) -> Svg:
    return join(placed(livery.token(BY_NAME[kind].letter), scale=0.92), squares.count(cargo))


@cache
def _ghost(livery: Livery, kind: str) -> Svg:
    return join(tag("g", _piece(livery, kind), opacity=0.55), placed(haloed("?", 8), 7, -6))


@cache
def _name(city: str) -> Svg:
    return haloed(city, 7.5, class_="fine")


def _city_note(city: CityEntry, view: DeluxeView) -> str:
    facts = [f"{city['name']}, {city['owner'] or 'neutral'} {'port' if city['port'] else 'city'}"]
    if city["building"]:
        facts.append(f"{city['building']} ready in {count(city['turns_left'] or 0, 'turn')}")
    if city["seen"] < view["turn"]:
        facts.append(f"last seen on turn {city['seen']}")
    return "\n".join(facts)


def _unit_notes(stack: list[UnitEntry]) -> Iterator[str]:
    for unit in stack[:MAX_LISTED]:
        facts = [
            f"{unit['owner']} {unit['type']} {unit['id']}",
            _damage(unit),
            "" if unit["fuel"] is None else f"fuel {unit['fuel']}",
            f"aboard {unit['aboard']}" if unit["aboard"] else unit["standing"],
        ]
        yield ", ".join(filter(None, facts))
    if len(stack) > MAX_LISTED:
        yield f"and {len(stack) - MAX_LISTED} more"


def _contact_note(contact: ContactEntry) -> str:
    seen = "" if contact["visible"] else f"last seen on turn {contact['seen']}"
    facts = [f"{contact['owner']} {contact['type']}", _damage(contact), seen]
    return ", ".join(filter(None, facts))


def _damage(piece: UnitEntry | ContactEntry) -> str:
    whole = BY_NAME[piece["type"]].hits
    return f"{piece['hits']} of {whole} hits" if piece["hits"] < whole else ""


def _key(view: DeluxeView, fought: bool) -> dict[str, Svg]:
    """What is on this map, and nothing else."""
    ground = "".join(view["map"])
    kinds = {unit["type"] for unit in view["units"]} | {each["type"] for each in view["contacts"]}
    key = {name: swatch(f"url(#{name})") for symbol, name in _RELIEF.items() if symbol in ground}
    if " " in ground:
        key["unexplored"] = swatch(_UNEXPLORED)
    key["city"] = _city(_NEUTRAL, 0)
    key |= {kind: _piece(ANYONE, kind) for kind in BY_NAME if kind in kinds}
    if not all(contact["visible"] for contact in view["contacts"]):
        key["last seen here"] = _ghost(ANYONE, "infantry")
    if view["units"]:
        key["pieces inside"] = placed(squares.count(2), -10, -10, 1.4)
    if fought:
        key["fight"] = BURST
    return key
