"""`goto`: as far as the dice allow now, and the rest with whatever dice are left in later turns."""

from collections.abc import Iterator

from ...errors import OrderRefused
from ...ruleset import STANDING, Json, Step
from ..known import (
    GOODS,
    SYMBOLS,
    Position,
    Side,
    Unit,
    check,
    dice_on_offer,
    farthest,
    steps_toward,
)
from ..known.viewpoint import Journey, Viewpoint, tell_place

Squares = list[list[int]]


def set_off(seat: Viewpoint, unit: Unit, journey: Journey, die: int | None) -> Iterator[Step]:
    position, side, journeys = seat
    goals = squares_of(position, side, unit, journey.to)
    if position.dice or die is not None or unit.ship:
        yield _leg(position, unit, journey, goals, die)
        if position.board.xy(unit.square) in goals:
            return
    elif journeys.get(unit.id) == journey:
        return
    else:
        _require_a_start(position, side, unit, journey, goals)
    to = journey.to if isinstance(journey.to, str) else list(journey.to)
    yield Step("goto", {"unit": unit.id, "to": to, **_burden(journey)})


def carry_on(seat: Viewpoint) -> Iterator[Step]:
    """Give the unspent dice to the journeys, the earliest first."""
    position, side, journeys = seat
    for name, journey in list(journeys.items()):
        if position.dice and name in journeys:  # an army before it may have ended it
            unit = position.unit(side, name)
            for kind, data in _go_on(position, side, unit, journey):
                yield Step(kind, data | {"by": STANDING})


def _go_on(position: Position, side: Side, unit: Unit, journey: Journey) -> Iterator[Step]:
    board, goals = position.board, squares_of(position, side, unit, journey.to)
    try:
        leg = _leg(position, unit, journey, _harmless(position, side, unit, goals), None)
        check(position, *leg)
    except OrderRefused as refusal:
        is_plain = refusal.code in ("wheat-first", "missing-goods")
        yield Step("wake", {"unit": unit.id, "cause": refusal.code if is_plain else "blocked"})
        return
    yield leg
    if board.xy(unit.square) in goals:
        yield Step("wake", {"unit": unit.id, "cause": "arrived"})


def _harmless(position: Position, side: Side, unit: Unit, goals: Squares) -> Squares:
    """Left to itself, an army never enters a goal on which it would destroy its own side's."""
    if unit.type != "army":
        return goals
    own = {square for square, _, _ in side.piles()}
    own |= {u.square for u in position.units if u.owner == side.seat and not _is_spared(u)}
    return [goal for goal in goals if position.board.locate(goal) not in own]


def _is_spared(unit: Unit) -> bool:
    return unit.type == "battleship" or unit.ship is not None


def _leg(position: Position, unit: Unit, journey: Journey, goals: Squares, die: int | None) -> Step:
    most = farthest(unit, dice_on_offer(position, unit, die))
    steps = steps_toward(position, unit, goals, tell_place(journey.to), most)
    chosen = {} if die is None else {"with": die}
    return Step("move", {"unit": unit.id, "steps": steps, **_burden(journey), **chosen})


def _burden(journey: Journey) -> Json:
    return {"carry": journey.carry} if journey.carry else {}


def _require_a_start(
    position: Position, side: Side, unit: Unit, journey: Journey, goals: Squares
) -> None:
    """With no dice there is no move for the rules to refuse."""
    steps_toward(position, unit, goals, tell_place(journey.to), 1)
    at_hand = (good for square, good, _ in side.piles() if square == unit.square)
    if journey.carry and (unit.type != "population" or journey.carry not in at_hand):
        raise OrderRefused(
            "missing-goods" if unit.type == "population" else "cannot-carry",
            f"{unit.id} cannot carry {journey.carry}: only population can, from where it lies. "
            "`empire units` shows your goods.",
        )


def squares_of(position: Position, side: Side, unit: Unit, to: tuple[int, int] | str) -> Squares:
    board = position.board
    if not isinstance(to, str):
        return [list(to)]
    if to == "seaport":
        return [board.xy(square) for square in board.seaports if square != unit.square]

    def suits(ground: str, resource: str | None) -> bool:
        if to == "free":
            return ground != "sea" and (side.settled or resource not in GOODS)
        return resource == to

    symbols = {symbol for symbol, square in SYMBOLS.items() if suits(*square)}
    return [
        [x, y]
        for y, row in enumerate(board.rows)
        for x, symbol in enumerate(row)
        if symbol in symbols and not position.occupants(board.locate([x, y]))
    ]
