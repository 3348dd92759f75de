"""A computer that plays a person's turn leaves the standing orders as it found them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from ..._core import TypedStep
from ...errors import OrderRefused
from ...ruleset import Json, Step
from ..known import NO_SQUARE, Side, Unit, check
from ._orders import under_orders


def keep_orders(side: Side, steps: Iterator[Step | TypedStep]) -> Iterator[Step | TypedStep]:
    units, towns = under_orders(side)
    if not (units or towns):
        return steps
    orders = {unit: _order_of(side, unit) for unit in units}

    def lifted() -> Iterator[Step]:
        for unit, order in orders.items():
            if unit.square != NO_SQUARE and _order_of(side, unit) != order:
                yield _if_open(side, order) or Step("wake", {"unit": unit.id})
        for town in towns:
            if town.building and not town.delegated:
                yield Step("delegate", {"city": side.board.xy(town.square)})

    return _before_end(steps, lifted())


def _before_end(
    steps: Iterable[Step | TypedStep], last: Iterable[Step]
) -> Iterator[Step | TypedStep]:
    for step in steps:
        if step.kind == "end":
            yield from last
        yield step


def _order_of(side: Side, unit: Unit) -> Step:
    kind, _, until = (unit.order or "wake").partition(" ")
    data: Json = {"unit": unit.id, "until": until, "ward": unit.ward}
    for field, square in (("from", unit.origin), ("to", unit.goal)):
        data[field] = square != NO_SQUARE and side.board.xy(square)
    return Step(kind, {field: value for field, value in data.items() if value})


def _if_open(side: Side, order: Step) -> Step | None:
    """It is not, if the unit has come to its goal, or is in the air and was on sentry."""
    with suppress(OrderRefused):
        check(side, *order)
        return order
    return None
