"""The master's orders in any phase. Retreats and builds are a beam search over sets of orders."""

from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

from ...ruleset import Briefing, Weights
from ..known import Order, Position, Power, phase_name
from ..world.atlas import province_of
from ._ai import Influence, Promises, adjustments, search_moves
from .weights import TUNING

BEAM = 6  # the sets of orders that are kept at each step

Plan = TypeVar("Plan")
Adjusted = tuple[list[Order], Position]  # some of a winter's orders, and where they lead


def plan(
    power: Power, briefing: Briefing, promises: Promises | None, closed: Collection[str]
) -> list[Order]:
    position, weights = power.position, briefing.weights or TUNING.levels["master"]
    phase = phase_name(position.phase)
    if phase.endswith("M"):
        return search_moves(position, power.number, briefing.dice, weights, promises)
    return _retreats(power, weights, closed) if phase.endswith("R") else _winter(power, weights)


def _search(
    start: Plan, extend: Callable[[Plan], Iterable[Plan]], rate: Callable[[Plan], int], width: int
) -> Plan:
    """The best of the plans that cannot be extended."""
    beam, finished = [start], []
    while beam:
        longer: dict[int, Plan] = {}  # by worth, since equals are mostly one set in another order
        for each in beam:
            following = list(extend(each))
            finished += [] if following else [each]
            longer.update(zip(map(rate, following), following, strict=True))
        beam = [longer[worth] for worth in sorted(longer, reverse=True)[:width]]
    return max(finished, key=rate)


def _retreats(power: Power, weights: Weights, closed: Collection[str]) -> list[Order]:
    """No two units go to one province, and a unit may be lost where a rival's could go too."""
    position, choices = power.position, power.choices()
    facts, influence = position.describe(), Influence(position, weights)
    waiting = facts["dislodged"].get(position.board.powers[power.number], [])
    rivals = [
        set(map(province_of, exits))
        for unit, exits in facts["retreats"].items()
        if unit not in waiting
    ]

    def extend(orders: list[Order]) -> Iterable[list[Order]]:
        taken = {*closed, *map(_goal, orders)} - {""}
        for order in choices if len(orders) < len(waiting) else ():
            if order.text().startswith(f"{waiting[len(orders)]} ") and _goal(order) not in taken:
                yield [*orders, order]

    def rate(orders: list[Order]) -> int:
        worth = whole = influence.rate(position, power.number, orders)
        for order in orders:
            for exits in (exits for exits in rivals if _goal(order) in exits):
                rest = [other for other in orders if other is not order]
                worth -= (whole - influence.rate(position, power.number, rest)) // (len(exits) + 1)
        return worth

    return _search([], extend, rate, BEAM)


def _goal(order: Order) -> str:
    return province_of(order.data().get("to", ""))


def _winter(power: Power, weights: Weights) -> list[Order]:
    """Against the position as it will be if each rival adjusts as seems best for it."""
    expected = power.position
    influence = Influence(expected, weights)
    for rival in range(len(expected.board.powers)):
        if rival != power.number:
            expected = _adjust(influence, expected, rival, 1)[1]
    return _adjust(Influence(expected, weights), power.position, power.number, BEAM)[0]


def _adjust(influence: Influence, position: Position, power: int, width: int) -> Adjusted:
    start: Adjusted = [], position
    return _search(
        start,
        lambda each: adjustments(position, power, each[0]),
        lambda each: influence.rate(each[1], power, []),
        width,
    )
