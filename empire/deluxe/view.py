"""A seat's knowledge, and the referee's, as JSON."""

from collections import Counter
from typing import TypedDict

from ..ruleset import Json
from ..shapes import View
from .known import BY_NAME, NO_SQUARE, PIECES, Side, Terms, Town, Unit, needs_orders
from .rules import War


class UnitEntry(TypedDict):
    id: str
    type: str
    owner: str
    at: list[int]
    hits: int
    moves: int
    fuel: int | None
    aboard: str | None
    standing: str | None
    skipped: bool
    cargo: list[str]


class CityEntry(TypedDict):
    at: list[int]
    name: str
    owner: str | None
    seen: int
    building: str | None
    turns_left: int | None
    work: int | None
    repeat: bool | None
    efficiency: int | None
    port: bool
    rally: list[int] | str | None
    delegated: bool


class ContactEntry(TypedDict):
    type: str
    owner: str
    at: list[int]
    hits: int
    seen: int
    visible: bool


class SeatEntry(TypedDict):
    name: str
    color: str
    production: int
    combat: int
    out: bool


class TermsEntry(TypedDict):
    victory_share: int | None
    garrison_defends: bool
    touch_and_go: bool
    airbase_capacity: int
    max_turns: int | None


class Position(TypedDict):
    map: list[str]
    sight: list[str]
    units: list[UnitEntry]
    cities: list[CityEntry]
    contacts: list[ContactEntry]
    idle: list[str]
    seats: list[SeatEntry]
    terms: TermsEntry
    numbered: dict[str, int] | None


class DeluxeView(View, Position):
    pass


def seat_view(side: Side) -> Position:
    return Position(
        map=side.chart.rows(),
        sight=side.sight_rows(),
        units=_units(side),
        cities=_cities(side),
        contacts=[
            ContactEntry(
                type=contact.piece.name,
                owner=side.terms.seats[contact.owner],
                at=side.board.xy(contact.square),
                hits=contact.hits,
                seen=side.turn if contact.visible else contact.seen,
                visible=contact.visible,
            )
            for contact in side.sightings()
        ],
        idle=_idle(side),
        seats=_seats(side),
        terms=_terms(side.terms),
        numbered=dict(zip(BY_NAME, side.numbered, strict=True)),
    )


def referee_view(war: War) -> Position:
    cities = []
    for square, city in war.cities.items():
        entry = CityEntry(
            at=war.board.xy(square),
            name=city.name,
            owner=None,
            seen=war.turn,
            building=None,
            turns_left=None,
            work=None,
            repeat=None,
            efficiency=city.efficiency,
            port=war.chart.on_coast(square),
            rally=None,
            delegated=False,
        )
        if war.terms.owner_name(city.owner) is not None:
            entry = _city(war.sides[city.owner], war.sides[city.owner].towns[square])
        cities.append(entry)
    return Position(
        map=war.chart.rows(),
        sight=["+" * war.board.width] * war.board.height,
        units=[unit for side in war.sides for unit in _units(side)],
        cities=cities,
        contacts=[],
        idle=[],
        seats=_seats(war.sides[0]),
        terms=_terms(war.terms),
        numbered=None,
    )


def status(side: Side) -> Json:
    known = _cities(side)
    own = [city for city in known if city["building"]]
    squares = side.board.width * side.board.height
    unexplored = sum(row.count(" ") for row in side.chart.rows())
    units = Counter(unit.piece.name for unit in side.units.values())
    building = Counter(city["building"] for city in own)
    return {
        "out": side.out,
        "cities": len(own),
        "explored": round((squares - unexplored) / squares, 4),
        "production": {piece.name: building[piece.name] for piece in PIECES},
        "units": {piece.name: units[piece.name] for piece in PIECES},
        "losses": {piece.name: side.losses[piece.index] for piece in PIECES},
        "kills": {piece.name: side.kills[piece.index] for piece in PIECES},
        "idle": _idle(side),
    }


def _idle(side: Side) -> list[str]:
    return [unit.id for unit in side.units.values() if needs_orders(side, unit)]


def _units(side: Side) -> list[UnitEntry]:
    return [
        UnitEntry(
            id=unit.id,
            type=unit.piece.name,
            owner=side.terms.seats[side.seat],
            at=side.board.xy(unit.square),
            hits=unit.hits,
            moves=unit.moves,
            fuel=unit.fuel if unit.piece.fuel else None,
            aboard=unit.holder.id if unit.holder else None,
            standing=_standing(side, unit),
            skipped=unit.skipped,
            cargo=[passenger.id for passenger in unit.cargo],
        )
        for unit in side.units.values()
    ]


def _standing(side: Side, unit: Unit) -> str | None:
    """The order that would set it again, less the unit's id."""
    places = [side.board.label(end) for end in (unit.origin, unit.goal) if end != NO_SQUARE]
    return unit.order and " ".join([unit.order, *places, *filter(None, [unit.ward])])


def _cities(side: Side) -> list[CityEntry]:
    return [_city(side, town) for town in side.towns.values()]


def _city(side: Side, town: Town) -> CityEntry:
    return CityEntry(
        at=side.board.xy(town.square),
        name=town.name,
        owner=side.terms.owner_name(town.owner),
        seen=side.turn if town.visible else town.seen,
        building=town.building.name if town.building else None,
        turns_left=side.build_time(town) - town.work if town.building else None,
        work=town.work if town.building else None,
        repeat=town.repeating if town.building else None,
        efficiency=town.efficiency or None,
        port=side.chart.on_coast(town.square),
        rally=town.rally_order if town.rally == NO_SQUARE else side.board.xy(town.rally),
        delegated=town.delegated,
    )


def _seats(side: Side) -> list[SeatEntry]:
    terms = side.terms
    return [
        SeatEntry(
            name=name,
            color=terms.colors[seat],
            production=terms.production[seat],
            combat=terms.combat[seat],
            out=bool(side.departed >> seat & 1),
        )
        for seat, name in enumerate(terms.seats)
    ]


def _terms(terms: Terms) -> TermsEntry:
    return TermsEntry(
        victory_share=terms.victory_share or None,
        garrison_defends=terms.garrison_defends,
        touch_and_go=terms.touch_and_go,
        airbase_capacity=terms.airbase_capacity,
        max_turns=terms.max_turns or None,
    )
