"""A hint in words: the master's orders, grouped by what they are for."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from ...errors import OrderRefused
from ...reading.order_words import UNIT, read_unit
from ...reading.text import fold_case
from ...ruleset import Step
from ...shapes import Advice
from ..known import NO_SQUARE, Side, Town, Unit, assault_odds, odds, rehearse
from . import find_place
from ._orders import Navigator
from .wording import phrase

# What `Campaign.explain` may give as a purpose. With none, the goal shows what it is.
PURPOSES = {
    "board": "board {place}",
    "deliver": "land troops for {place}",
    "fetch": "fetch the troops near {place}",
    "muster": "gather at {place} to be shipped",
    "refuel": "turn back to refuel at {place}",
    "repair": "go to {place} for repair",
}

USES = {
    "infantry": "the cheapest way to take cities",
    "armor": "to reach the front sooner",
    "fighter": "to scout, and to hunt transports",
    "bomber": "to strike ports and stacks",
    "transport": "for troops that have nothing to do here",
    "destroyer": "to chart the sea and hunt transports",
    "submarine": "to sink ships unseen",
    "cruiser": "to hold the sea and shell the shore",
    "battleship": "to hold the sea and shell the shore",
    "carrier": "to take fighters further",
}


class Errand(NamedTuple):
    """As the planners note it."""

    unit: str
    goal: int
    purpose: str | None = None


class _Plan:
    def __init__(self, purpose: str) -> None:
        self.purpose = purpose
        self.orders: list[str] = []
        self.turns: dict[str, int] = {}  # by subject: until it is there, or 0 for now
        self.chances: list[Fraction] = []  # of each attack on its one target

    def advice(self) -> Advice:
        turns, words = min(self.turns.values()), [self.purpose]
        if turns:
            words.append(f"{turns} turn{'s' * (turns > 1)}")
        if self.chances:
            words.append(f"{float(1 - prod(1 - chance for chance in self.chances)):.0%}")
        return Advice(pieces=list(self.turns), reason=", ".join(words), orders=self.orders)


def find_subject(side: Side, text: str) -> Unit | Town:
    """The seat's own piece or city that a word names."""
    if UNIT.fullmatch(fold_case(text)):
        return side.unit(read_unit(text))
    square = find_place(side, fold_case(text))
    if square not in side.towns or side.towns[square].building is None:
        raise OrderRefused(
            "unknown-city",
            f"You have no city at {side.board.label(square)}. `empire cities` lists yours.",
        )
    return side.towns[square]


def advise(
    side: Side,
    steps: Sequence[Step],
    errands: Iterable[tuple[str, int, str | None]],
    about: Unit | Town | None,
) -> list[Advice]:
    plans: dict[object, _Plan] = {}
    joined: dict[str, _Plan] = {}  # by unit
    fights, navigator = _foresee_fights(side, steps), Navigator(side)
    latest = {each.unit: each for each in map(Errand._make, errands) if each.goal != NO_SQUARE}

    def join(unit: Unit) -> _Plan:
        if unit.id not in joined:
            fight = fights.get(unit.id)
            errand = Errand(unit.id, fight[0]) if fight else latest.get(unit.id)
            if errand and not fight and (caution := _caution(side, unit, errand, steps)):
                purpose, errand = caution, None
            else:
                purpose = _purpose(side, unit, errand) if errand else _without_errand(unit, steps)
            plan = joined[unit.id] = plans.setdefault(purpose, _Plan(purpose))
            plan.turns[unit.id] = (
                _turns_to(navigator, side, unit, errand.goal) if errand and not fight else 0
            )
            if fight:
                plan.chances.append(fight[1])
            elif errand and unit.piece.troop and _is_foreign(side, errand.goal):
                plan.chances.append(Fraction(*assault_odds(side, unit, errand.goal)))
        return joined[unit.id]

    for step in steps:
        if "unit" in step.data:
            join(side.unit(step.data["unit"])).orders.append(phrase(step))
        elif step.kind == "build":
            town = side.towns[side.board.locate(step.data["city"])]
            kind = step.data["type"]
            plan = plans.setdefault(kind, _Plan(f"build {kind}, {USES[kind]}"))
            plan.turns[town.name] = 0
            plan.orders.append(phrase(step))
    if about is None:
        return [plan.advice() for plan in plans.values()]
    if isinstance(about, Unit):
        own = [phrase(step) for step in steps if step.data.get("unit") == about.id]
        return [join(about).advice() | {"orders": own}]
    return [_about_a_city(side, about, steps)]


def _about_a_city(side: Side, town: Town, steps: Sequence[Step]) -> Advice:
    for step in steps:
        if step.kind == "build" and side.board.locate(step.data["city"]) == town.square:
            reason = f"build {step.data['type']}, {USES[step.data['type']]}"
            return Advice(pieces=[town.name], reason=reason, orders=[phrase(step)])
    assert town.building is not None
    name, left = town.building.name, side.build_time(town) - town.work
    reason = f"go on building {name}, {USES[name]}, {left} turn{'s' * (left != 1)}"
    return Advice(pieces=[town.name], reason=reason, orders=[])


def _foresee_fights(side: Side, steps: Sequence[Step]) -> dict[str, tuple[int, Fraction]]:
    """The target and the chance of each unit that attacks this turn."""
    spare, fights = side.copy(), {}
    for kind, data in steps:
        if kind == "move" and len(data["steps"]) == 1:
            try:
                square, chance = odds(spare, spare.unit(data["unit"]), data["steps"][0])
                fights[data["unit"]] = square, Fraction(*chance)
            except OrderRefused:
                pass  # it is a plain move
        rehearse(spare, kind, data)
    return fights


def _is_foreign(side: Side, square: int) -> bool:
    return square in side.towns and side.towns[square].owner != side.seat


def _caution(side: Side, unit: Unit, errand: Errand, steps: Sequence[Step]) -> str | None:
    """Why a ship stops short of its goal, if it does so by choice."""
    contact = side.contacts.get(errand.goal)
    beside = side.board.distance(unit.square, errand.goal) == 1
    if contact and contact.visible and contact.piece.is_ship and beside and _could_fight(unit):
        return f"shadow the {contact.piece.name}, since an attack would not pay"
    return _wary_of_siege(side, unit, errand, steps)


def _could_fight(unit: Unit) -> bool:
    return unit.piece.is_ship and not unit.piece.hold and unit.moves > 0


def _wary_of_siege(side: Side, unit: Unit, errand: Errand, steps: Sequence[Step]) -> str | None:
    """Why a ship leaves the port that is its goal, or stops short of it."""
    port = side.towns.get(errand.goal)
    if not (port and port.owner == side.seat and unit.piece.bombards):
        return None
    at_gate = (side.contacts.get(square) for square in _around(side, port.square))
    if not any(each and each.piece.troop for each in at_gate):
        return None
    sails = any(step.kind == "move" and step.data["unit"] == unit.id for step in steps)
    distance = side.board.distance(unit.square, port.square)
    if distance == 0 and sails:
        return f"leave {port.name}, which enemy troops may take"
    if distance == 1 and not sails:
        return f"wait outside {port.name}, which enemy troops may take"
    return None


def _purpose(side: Side, unit: Unit, errand: Errand) -> str:
    goal = errand.goal
    town, contact, friend = side.towns.get(goal), side.contacts.get(goal), side.piece_at(goal)
    ship = friend if friend and friend is not unit and friend.piece.is_ship else None
    place = town.name if town else ship.id if ship else side.board.label(goal)
    if errand.purpose == "repair" and unit.square == goal:
        return f"stay in {place} for repair"
    if errand.purpose:
        return PURPOSES[errand.purpose].format(place=place)
    if _is_foreign(side, goal):
        verb = "take" if unit.piece.troop else "blockade" if unit.piece.is_ship else "raid"
        return f"{verb} {place}"
    if contact:
        return f"attack the {contact.piece.name} {'at' if contact.visible else 'last at'} {place}"
    if ship:
        return f"{'board' if unit.piece.troop else 'escort'} {place}"
    if town and unit.piece.hold:
        return f"wait for troops at {place}"
    if town and unit.piece.bombards:
        return f"hold the port of {place} against troops"
    near = _around(side, goal)
    if any(side.chart.terrain(square) == "unexplored" for square in near):
        return "explore " + ("the sea" if side.chart.terrain(goal) == "sea" else "the land")
    guarded = (side.towns[each] for each in near if each in side.towns)
    home = next((each for each in guarded if each.owner == side.seat), None)
    return f"guard {home.name}" if home else "patrol, to look for the enemy"


def _around(side: Side, square: int) -> list[int]:
    board, (x, y) = side.board, side.board.xy(square)
    columns, rows = (
        range(board.width)[max(0, x - 1) : x + 2],
        range(board.height)[max(0, y - 1) : y + 2],
    )
    return [board.square(column, row) for row in rows for column in columns]


def _without_errand(unit: Unit, steps: Sequence[Step]) -> str:
    kinds = {step.kind for step in steps if step.data.get("unit") == unit.id}
    if unit.holder is not None:
        return f"go ashore from {unit.holder.id}" if kinds else f"stay aboard {unit.holder.id}"
    if "move" in kinds:
        return "take up a better position"
    return "take troops aboard" if "load" in kinds else "make ready" if kinds else "wait here"


def _turns_to(navigator: Navigator, side: Side, unit: Unit, goal: int) -> int:
    """By the route that `goto` would take, or as the crow flies where there is none yet."""
    steps = len(navigator.whole_route(unit, goal)) if unit.piece.troop and not unit.holder else 0
    return -(-(steps or side.board.distance(unit.square, goal)) // max(1, unit.piece.move))
