"""What deserves a player's attention, and so stops a run of turns.

Any throw could move a piece, but one that holds a square of its own has nowhere better to be.
"""

from collections import Counter

from ..errors import OrderRefused
from ..shapes import NewsItem, Stop
from .known import RESOURCES, Position, Side, Unit, steps_toward
from .known.viewpoint import Viewpoint
from .orders.journeys import squares_of
from .orders.steps import openings
from .view import Table, table

ARMY_RANGE = 6  # squares from a capital: three turns' march
LONGEST_THROW = 12
_STANDING = ("population", "army")

# Kinds of news, the gravest first.
_OF_ANYONE = {
    "petrified": "a capital has fallen",
    "revived": "a capital is free again",
    "resigned": "a seat has resigned",
}


def needs_player(seat: Viewpoint, news: list[NewsItem]) -> Stop | None:
    position, side, _ = seat
    if position.choosing():
        return Stop(code="idle", message="you have no capital")
    if reason := _in_the_news(side, news) or danger(table(position), side.name):
        return Stop(code="news", message=reason)
    if offers := openings(position, side):
        return Stop(code="throw", message=f"you may {offers[0].split()[0]}")
    for item in news:
        if item["kind"] == "woke" and not _has_settled_down(position, item):
            return Stop(code="idle", message=f"{item['unit']} needs orders")
    if spare := _spare_population(seat):
        return Stop(code="idle", message=f"{spare.id} could take a square: `goto {spare.id} free`")
    return None


def _has_settled_down(position: Position, woke: NewsItem) -> bool:
    """Population that was sent with no burden, and not to a ship, was sent to stay."""
    in_port = position.board.locate(woke["at"]) in position.board.seaports
    has_more_to_do = woke["carry"] or (in_port and woke["to"] not in (*RESOURCES, "free"))
    return woke["cause"] == "arrived" and woke["unit"][0] == "P" and not has_more_to_do


def _in_the_news(side: Side, news: list[NewsItem]) -> str | None:
    for item in news:
        if item.get("victim") == side.name or any(
            loss["owner"] == side.name for loss in item.get("losses", ())
        ):
            return "you have losses"
    kinds = {item["kind"] for item in news}
    if reason := next((reason for kind, reason in _OF_ANYONE.items() if kind in kinds), None):
        return reason
    for item in news:
        if item["kind"] == "grew" and item["owner"] == side.name:
            return f"{item['unit']} is born"
    return None


def danger(view: Table, seat: str) -> str | None:
    """A capital's counter blocks nobody, which a new player would learn by losing."""
    x, y = next(capital["at"] for capital in view["capitals"] if capital["owner"] == seat)
    width, near = len(view["map"][0]), Counter[str]()
    for unit in view["units"]:
        across = abs(unit["at"][0] - x)
        distance = min(across, width - across) + abs(unit["at"][1] - y)
        if unit["owner"] == seat:
            stands = unit["type"] in _STANDING and not unit["aboard"]
            near["guard"] += stands and distance == 0
        elif view["scores"][unit["owner"]]:
            reach = ARMY_RANGE if unit["type"] == "army" else LONGEST_THROW
            near[unit["type"]] += distance <= reach
    if near["army"]:
        return f"an army is within {ARMY_RANGE} squares of your capital"
    if near["population"] and not near["guard"]:
        return "your capital is unguarded, with a rival's population within one throw of it"
    return None


def _stands(unit: Unit) -> bool:
    return unit.type in _STANDING and unit.ship is None


def _spare_population(seat: Viewpoint) -> Unit | None:
    """One that shares a square, and can walk to a free one. One on the capital is its guard."""
    position, side, journeys = seat
    own = [
        u for u in position.units if u.owner == side.seat and u.id not in journeys and _stands(u)
    ]
    crowds = Counter(unit.square for unit in own)
    spare = [unit for unit in own[::-1] if crowds[unit.square] > 1 and unit.type == "population"]
    free = squares_of(position, side, spare[0], "free") if spare else []
    return next((unit for unit in spare if _has_a_way(position, unit, free)), None)


def _has_a_way(position: Position, unit: Unit, goals: list[list[int]]) -> bool:
    try:
        return bool(steps_toward(position, unit, goals, "", 1))
    except OrderRefused:
        return False
