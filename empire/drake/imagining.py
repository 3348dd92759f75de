"""A whole game from one seat's view, but for the dice to come, and rivals' journeys.

Only the fields that say something of their own are read. The view of the game that they give is
then compared with the one given, which checks all the rest.
"""

import re
from collections import Counter
from typing import Any, NamedTuple

from .._core import LAST_TURN
from ..reading.fields import (
    BadField,
    read_entries,
    read_flag,
    read_number,
    read_object,
    read_seat,
    read_square,
    read_word,
)
from ..reading.options import COLORS
from ..reading.text import quote
from ..ruleset import Json, Sighting
from .known import GOODS, UNITS, Position
from .known.viewpoint import KINDS_OF_PLACE, Journey, Viewpoint
from .rules import TURNS_TO_CONQUER, DrakeState
from .view import JourneyEntry, SeatEntry, seat_table
from .world.scenario import Reader

# The views of earlier releases lack these.
OPTIONAL = ("numbered", "unit_order", "journeys")
MOST_ENTRIES = 200_000  # of a list: every seat may have every good on every square
MOST = 100_000_000  # goods in all, or ids of one kind


class _Side(NamedTuple):
    out: bool
    missed: int
    permits: int  # a bit for each seat
    numbered: list[int]


def imagine(sighting: Sighting, secret: bytes) -> DrakeState:
    view, reader = sighting.view, Reader(sighting.seats, sighting.view.get("map"), MOST)
    pieces = _read_pieces(view, reader)
    colors, sides = _read_seats(sighting, pieces)
    limit = read_number(view.get("turn_limit"), "turn_limit", sighting.turn, LAST_TURN)
    if len(sighting.awaiting) > 1:
        raise BadField("awaiting", "names several seats, but they move in turn: keep one")
    # When a game ends, the last to move has a capital or has resigned.
    founded = {capital["owner"] for capital in pieces["capitals"]}
    done = [seat for seat, name in enumerate(sighting.seats) if name in founded or sides[seat].out]
    if not (sighting.awaiting or done):
        raise BadField("outcome", "ends a game in which nobody has moved: remove it")
    progress = {
        "sides": sides,
        "oldest_first": _read_order(sighting, pieces["units"]),
        "dice": _read_dice(view),
    }
    state = DrakeState(sighting.seats, colors, reader.rows, secret, limit)
    state.resume(pieces | progress, sighting.turn, (sighting.awaiting or done)[0])
    _check_turn(state.position, sighting)
    side, journeys = state.position.sides[sighting.seat], state.journeys[sighting.seat]
    journeys |= _read_journeys(sighting, pieces["units"], reader.rows)
    _compare(view, dict(seat_table(Viewpoint(state.position, side, journeys))))
    return state


def _read_pieces(view: Json, reader: Reader) -> Json:
    """As a scenario has them, with each capital's `missed` and each unit's `id` and `number`."""
    readers = {
        "capitals": reader.capital,
        "units": reader.unit,
        "goods": reader.pile,
        "forts": reader.fort,
    }
    pieces: Json = {
        name: [read(entry, where) for where, entry in read_entries(view, name, MOST_ENTRIES)]
        for name, read in readers.items()
    }
    for index, capital in enumerate(pieces["capitals"]):
        missed = view["capitals"][index].get("missed")
        capital["missed"] = read_number(missed, f"capitals[{index}].missed", 0, LAST_TURN)
    seen = set()
    for index, unit in enumerate(pieces["units"]):
        name = view["units"][index].get("id")
        match = re.fullmatch("[A-Z]([1-9][0-9]{0,7})", name) if isinstance(name, str) else None
        if not match or (unit["owner"], name) in seen:
            raise BadField(f"units[{index}].id", f"is {quote(name)}: give it its own, such as P1")
        seen.add((unit["owner"], name))
        unit |= {"id": name, "number": int(match[1])}
    founded = {capital["owner"] for capital in pieces["capitals"]}
    for field in ("units", "goods", "forts"):
        for index, entry in enumerate(pieces[field]):
            if entry["owner"] not in founded:
                raise BadField(f"{field}[{index}]", "belongs to a seat with no capital: remove it")
    held = sum(sum(unit["goods"].values()) for unit in pieces["units"])
    if held + sum(pile["count"] for pile in pieces["goods"]) > MOST:
        raise BadField("goods", f"are over {MOST} in all: give fewer")
    return pieces


def _read_seats(sighting: Sighting, pieces: Json) -> tuple[list[str], list[_Side]]:
    seats = sighting.seats
    entries = read_entries(sighting.view, "seats", len(seats))
    if len(entries) < len(seats):
        raise BadField("seats", "must have an entry for each player")
    missed = {capital["owner"]: capital["missed"] for capital in pieces["capitals"]}
    numbered = _read_numbered(sighting, pieces["units"])
    colors, sides = list[str](), []
    for name, (where, entry) in zip(seats, entries, strict=True):
        fields = read_object(entry, where, SeatEntry.__annotations__, ("color", "state", "permits"))
        free = [color for color in COLORS if color not in colors]
        colors.append(read_word(fields["color"], f"{where}.color", free))
        out = fields["state"] == "out"
        if out and name in missed:
            raise BadField(f"{where}.state", "is out, but the seat has a capital: mend one")
        field = f"{where}.permits"
        guests = read_entries({field: fields["permits"]}, field, len(seats))
        names = {read_seat(guest, place, seats) for place, guest in guests} - {name}
        permits = sum(1 << seats.index(guest) for guest in names)
        sides.append(_Side(out, missed.get(name, 0), permits, numbered[name]))
    return colors, sides


def _read_numbered(sighting: Sighting, units: list[Json]) -> dict[str, list[int]]:
    """The ids given so far, by seat and kind. Without the field, none has been lost of late."""
    given = sighting.view.get("numbered", {})
    if not isinstance(given, dict):
        raise BadField("numbered", "must be an object, by seat")
    numbered = {}
    for name in sighting.seats:
        where = f"numbered.{name}"
        counts = read_object(given.get(name, {}), where, UNITS)
        numbered[name] = [read_number(counts.get(k, 0), f"{where}.{k}", 0, MOST) for k in UNITS]
    for unit in units:
        own, kind = numbered[unit["owner"]], UNITS.index(unit["type"])
        own[kind] = max(own[kind], unit["number"])
    return numbered


def _read_order(sighting: Sighting, units: list[Json]) -> list[int]:
    """Indices of the units, oldest first. Without `unit_order`, `idle` tells a part of it."""
    view, places = sighting.view, list[int]()
    if "unit_order" in view:
        entries = read_entries(view, "unit_order", MOST_ENTRIES)
        places = [read_number(place, where, 0, MOST_ENTRIES) for where, place in entries]
        if sorted(places) != list(range(len(units))):
            raise BadField("unit_order", "must number the units once each, from 0")
    else:
        entries = read_entries(view, "idle", MOST_ENTRIES)
        idle = {(sighting.seats[sighting.seat], str(id)): n for n, (_, id) in enumerate(entries)}
        latest: dict[tuple[str, str], int] = {}
        for unit in units:  # one that is not idle follows the last of its kind
            kind = unit["owner"], unit["type"]
            latest[kind] = idle.get((unit["owner"], unit["id"]), latest.get(kind, -1))
            places.append(latest[kind])
    return sorted(range(len(units)), key=places.__getitem__)


def _read_journeys(sighting: Sighting, units: list[Json], rows: list[str]) -> dict[str, Journey]:
    seat, journeys = sighting.seats[sighting.seat], {}
    afoot = {unit["id"] for unit in units if unit["owner"] == seat and not unit["aboard"]}
    for where, entry in read_entries(sighting.view, "journeys", MOST_ENTRIES):
        fields = read_object(entry, where, JourneyEntry.__annotations__, ("unit", "to"))
        unit, to, carry = str(fields["unit"]), fields["to"], fields.get("carry")
        if unit not in afoot:
            raise BadField(f"{where}.unit", f"is {quote(unit)}: give one of the seat's, not aboard")
        if to not in KINDS_OF_PLACE:
            to = tuple(read_square(to, f"{where}.to", rows))
        if carry is not None:
            carry = read_word(carry, f"{where}.carry", GOODS)
        journeys[unit] = Journey(to, carry)
    return journeys


def _read_dice(view: Json) -> tuple[tuple[int, ...], list[int], bool]:
    throw, dice = (
        [read_number(die, where, 1, 6) for where, die in read_entries(view, name, 2)]
        for name in ("throw", "dice")
    )
    if len(throw) == 1:
        raise BadField("throw", "has one die: give two, or none")
    if Counter(dice) - Counter(throw):
        raise BadField("dice", "has a die that was not thrown: remove it")
    produced = read_flag(view.get("produced"), "produced")
    if produced and len(set(throw)) != 1:
        raise BadField("produced", "is true, but no doubles were thrown: make it false")
    return tuple(throw), sorted(dice), produced


def _check_turn(position: Position, sighting: Sighting) -> None:
    """What the passing of turns would never leave."""
    playing = [side for side in position.sides if not side.out]
    choosers = [side for side in playing if side.capital < 0]
    if position.throw and (choosers or not sighting.awaiting):
        raise BadField("throw", "must be empty while capitals are chosen, and after the game")
    if choosers and sighting.turn > 1:
        raise BadField("capitals", f"leave out {choosers[0].name}, after turn 1: give it one")
    for side in playing:
        if side.missed and not position.captors(side):
            raise BadField("capitals", f"have {side.name} miss turns, but it is not petrified")
    if sighting.awaiting:
        movers = choosers[:1] or [side for side in playing if not position.captors(side)]
        if position.sides[position.mover] not in movers:
            raise BadField("awaiting", "names a seat that could not have the move: name another")
        if sum(side.missed < TURNS_TO_CONQUER for side in playing) < 2:
            raise BadField("awaiting", "must be empty, as only one seat has any hope left")


def _compare(given: Json, derived: dict[str, Any]) -> None:
    for field in ("map", "capitals", "units", "goods", "forts", *derived):  # causes first
        value = derived[field]
        if field not in given and field not in OPTIONAL:
            raise BadField(field, "is missing: add it")
        if given.get(field, value) != value:
            raise BadField(field, f"disagrees with the other fields, which give {quote(value)}")
