"""The position as JSON. A seat also gets advice, and its own journeys."""

from typing import NotRequired, TypedDict

from ..shapes import View
from .known import CORNERS, DIRECTIONS, GOODS, SYMBOLS, UNITS, Position, Side, Unit
from .known.viewpoint import Viewpoint
from .orders.steps import openings


class Placed(TypedDict):
    owner: str
    at: list[int]


class CapitalEntry(Placed):
    settled: bool
    captors: list[str]
    missed: int


class UnitEntry(Placed):
    id: str
    type: str
    aboard: str | None
    goods: dict[str, int]
    bomb: bool


class PileEntry(Placed):
    type: str
    count: int


class FortEntry(Placed):
    corner: str


class WallEntry(Placed):
    edge: str


class SiteEntry(TypedDict):
    at: list[int]
    resource: str | None
    seaport: bool
    occupants: list[str]


class SeatEntry(TypedDict):
    name: str
    color: str
    state: str
    population: int
    support: int
    permits: list[str]


class JourneyEntry(TypedDict):
    unit: str
    to: list[int] | str
    carry: str | None


class Summary(TypedDict):
    throw: list[int]
    dice: list[int]
    produced: bool
    scores: dict[str, int]
    seats: list[SeatEntry]
    capitals: list[CapitalEntry]
    turn_limit: int


class Table(Summary):
    map: list[str]
    sites: list[SiteEntry]
    units: list[UnitEntry]
    goods: list[PileEntry]
    forts: list[FortEntry]
    walls: list[WallEntry]
    idle: list[str]
    openings: list[str]


class SeatTable(Table):
    """A seat is also given the rest of what play depends on, so that it can imagine the game."""

    journeys: list[JourneyEntry]
    unit_order: list[int]
    numbered: dict[str, dict[str, int]]


class DrakeView(View, Table):
    journeys: NotRequired[list[JourneyEntry]]  # only a seat has any


def table(position: Position) -> Table:
    board, names = position.board, [each.name for each in position.sides]
    return Table(
        **summary(position),
        map=list(board.rows),
        sites=[_site(position, square) for square in board.sites],
        units=[
            UnitEntry(
                id=unit.id,
                type=unit.type,
                owner=names[unit.owner],
                at=board.xy(unit.square),
                aboard=unit.ship.id if unit.ship else None,
                goods={good: count for good, count in zip(GOODS, unit.hold, strict=True) if count},
                bomb=unit.armed,
            )
            for _, unit in _listed(position)
        ],
        goods=[
            PileEntry(owner=each.name, at=board.xy(square), type=good, count=count)
            for each in position.sides
            for square, good, count in each.piles()
        ],
        forts=[
            FortEntry(owner=owner, at=board.xy(square), corner=CORNERS[corner])
            for square, corner, owner in position.fortifications()
        ],
        walls=[
            WallEntry(owner=owner, at=board.xy(square), edge=DIRECTIONS[edge])
            for square, edge, owner in position.walls()
        ],
        idle=[],
        openings=[],
    )


def _listed(position: Position) -> list[tuple[int, Unit]]:
    return sorted(enumerate(position.units), key=lambda each: (each[1].owner, each[1].kind))


def seat_table(seat: Viewpoint) -> SeatTable:
    position, side, journeys = seat
    view = table(position)
    view["idle"] = [unit for unit in _idle(position, side) if unit not in journeys]
    view["openings"] = openings(position, side)
    bound = [
        JourneyEntry(unit=unit, to=to if isinstance(to, str) else list(to), carry=carry)
        for unit, (to, carry) in journeys.items()
    ]
    numbered = {
        each.name: {kind: count for kind, count in zip(UNITS, each.numbered, strict=True) if count}
        for each in position.sides
    }
    order = [place for place, _ in _listed(position)]
    return SeatTable(**view, journeys=bound, unit_order=order, numbered=numbered)


def summary(position: Position) -> Summary:
    return Summary(
        throw=list(position.throw),
        dice=list(position.dice),
        produced=position.produced,
        scores={side.name: position.score(side) for side in position.sides},
        seats=[
            SeatEntry(
                name=side.name,
                color=side.color,
                state="out" if side.out else "petrified" if position.captors(side) else "live",
                population=position.population(side),
                support=position.support(side),
                permits=position.permitted(side),
            )
            for side in position.sides
        ],
        capitals=[
            CapitalEntry(
                owner=side.name,
                at=position.board.xy(side.capital),
                settled=side.settled,
                captors=position.captors(side),
                missed=side.missed,
            )
            for side in position.sides
            if side.capital >= 0
        ],
        turn_limit=position.turn_limit,
    )


def _site(position: Position, square: int) -> SiteEntry:
    x, y = position.board.xy(square)
    ground, resource = SYMBOLS[position.board.rows[y][x]]
    occupants = position.occupants(square)
    return {
        "at": [x, y],
        "resource": resource,
        "seaport": ground == "seaport",
        "occupants": occupants,
    }


def _idle(position: Position, side: Side) -> list[str]:
    """The units that an unspent die could go to."""
    if side.seat != position.mover or not position.dice:
        return []
    return [unit.id for unit in position.units if unit.owner == side.seat and not unit.ship]
