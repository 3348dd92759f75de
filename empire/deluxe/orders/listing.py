"""The orders that are open to a seat, or to one unit."""

from collections.abc import Iterable, Iterator

from ...errors import OrderRefused
from ...ruleset import Json, Step
from ..known import Side, Unit, survey_of
from . import standing
from ._orders import build_orders, unit_orders
from .attacks import targets_in_reach
from .standing.delegation import has_delegated
from .standing.journeys import Journeys
from .standing.steps import neighbours
from .wording import phrase

TRIED = 5  # places or wards, of which the first that would do is shown


def legal(side: Side, unit: Unit | None) -> list[str]:
    """Every one-step order that would be accepted. For one unit, also those that take more."""
    if unit is not None:
        attacks = [
            f"attack {unit.id} {side.board.label(at)}" for at in targets_in_reach(side, unit)
        ]
        return [*unit_orders(side, unit), *attacks, *_standing_orders(side, unit)]
    orders = [order for each in side.units.values() for order in unit_orders(side, each)]
    orders += build_orders(side)
    if standing.travellers(side) or has_delegated(side):
        orders.append("auto")
    return [*orders, "end", "resign"]


def _standing_orders(side: Side, unit: Unit) -> Iterator[str]:
    """One that needs a place or a ward is shown once, with the nearest that would do."""
    journeys, xy, landmass = Journeys(side), side.board.xy, survey_of(side).landmass

    def away(square: int) -> int:
        return side.board.distance(square, unit.square)

    cities = sorted(side.towns, key=away)
    steps = [square for square in neighbours(side, unit) if _is_on_map(side, square)]
    places = [xy(square) for square in [*filter(away, cities)][:TRIED] + steps]
    others = (each for each in side.units.values() if each is not unit and each.holder is None)
    wards = sorted(others, key=lambda each: away(each.square))[:TRIED]
    overseas = [city for city in cities if landmass(city) != landmass(cities[0])]
    forms: list[tuple[str, Iterable[Json]]] = [
        ("goto", ({"to": to} for to in places)),
        ("explore", [{}]),
        ("conquer", [{}]),
        ("patrol", ({"from": xy(unit.square), "to": to} for to in places)),
        ("escort", ({"ward": ward.id} for ward in wards)),
        ("home", [{}]),
        ("wait", [{"until": "full"}]),
        ("wait", [{"until": "repaired"}]),
        ("ferry", ({"from": xy(cities[0]), "to": xy(city)} for city in overseas[:1])),
    ]
    for verb, choices in forms:
        orders = (Step(verb, {"unit": unit.id} | details) for details in choices)
        if order := next((each for each in orders if _is_open(journeys, each)), None):
            yield phrase(order)
    yield f"{'reclaim' if unit.order == 'delegate' else 'delegate'} {unit.id}"


def _is_on_map(side: Side, square: int) -> bool:
    x, y = side.board.xy(square)
    return 0 <= x < side.board.width and 0 <= y < side.board.height


def _is_open(journeys: Journeys, order: Step) -> bool:
    try:
        standing.require_route(journeys, order)
    except OrderRefused:
        return False
    return True
