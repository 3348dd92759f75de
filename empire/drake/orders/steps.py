"""From a parsed order to the step that is logged, and the list of orders that are open."""

from collections.abc import Iterator

from ...errors import OrderRefused
from ...reading.order_words import SQUARE, UNIT, read_unit
from ...reading.text import find_name, fold_case, quote, suggest
from ...ruleset import Json, Step
from ..known import (
    CORNERS,
    DIRECTIONS,
    GOODS,
    PIECES,
    Position,
    Side,
    Unit,
    allows,
    require_phase,
)
from ..known.viewpoint import KINDS_OF_PLACE, Journey, Viewpoint
from .journeys import carry_on, set_off
from .syntax import BUILT, phrase

SUGGESTED_CAPITALS = 4


def steps_for(seat: Viewpoint, order: Step) -> Iterator[Step]:
    """None if the order is already so."""
    position, side, _ = seat
    verb, data = order.kind, dict(order.data)
    if verb == "capital" and side.capital >= 0 and _names(position, side, data, side.capital):
        return
    require_phase(position, verb)
    if verb in ("goto", "wake"):
        yield from _send(seat, verb, data)
        return
    if verb in ("auto", "end"):
        yield from carry_on(seat)
        yield from [order] * (verb == "end")
        return
    if "place" in data:
        data["at"] = _find_place(position, side, data.pop("place"))
    if "seat" in data:
        names = (each.name for each in position.sides)
        data["seat"] = find_name(data["seat"], names) or data["seat"]
    if not _is_so(position, side, verb, data):
        yield Step(verb, data)


def _send(seat: Viewpoint, verb: str, data: Json) -> Iterator[Step]:
    """A piece that is sent to where it stands gives up any journey that would take it away."""
    position, side, journeys = seat
    unit = position.unit(side, data["unit"])
    if verb == "wake" or _names(position, side, data, unit.square):
        yield from [Step("wake", {"unit": unit.id})] * (unit.id in journeys)
        return
    to = "seaport" if data["place"] == "port" else data["place"]
    is_a_seat = to == "free" and find_name(to, (each.name for each in position.sides))
    if to not in KINDS_OF_PLACE or is_a_seat:
        to = tuple(_find_place(position, side, to))
    yield from set_off(seat, unit, Journey(to, data.get("carry")), data.get("with"))


def _names(position: Position, side: Side, data: Json, square: int) -> bool:
    """Whether an order's place is that square. A resource or `seaport` means another one."""
    try:
        return _find_place(position, side, data["place"]) == position.board.xy(square)
    except OrderRefused:
        return False


def _is_so(position: Position, side: Side, verb: str, data: Json) -> bool:
    match verb:
        case "permit":
            return data["seat"] in position.permitted(side)
        case "revoke":
            others = {each.name for each in position.sides if each is not side}
            return data["seat"] in others.difference(position.permitted(side))
        case "fortify":
            wanted = _corner(position, position.board.locate(data["at"]), data["corner"])
            return any(
                owner == side.name and _corner(position, square, CORNERS[corner]) == wanted
                for square, corner, owner in position.fortifications()
            )
        case "load" | "unload" if "goods" not in data:
            ship = position.unit(side, data["unit"])
            if ship.type not in ("merchant", "battleship"):
                return False
            if "units" in data:
                holder = ship if verb == "load" else None
                return all(position.unit(side, id).ship is holder for id in data["units"])
            laden = any(ship.hold) or any(unit.ship is ship for unit in position.units)
            return verb == "unload" and not laden
    return False


def _corner(position: Position, square: int, compass: str) -> tuple[int, int]:
    """The same for each of the four squares that share it."""
    x, y = position.board.xy(square)
    return (x + ("e" in compass)) % position.board.width, y + ("s" in compass)


def _find_place(position: Position, side: Side, place: str) -> list[int]:
    if match := SQUARE.fullmatch(place):
        return [int(match[1]), int(match[2])]
    founded = [each for each in position.sides if each.capital >= 0]
    capitals = {fold_case(each.name): each.capital for each in founded}
    if side in founded:
        capitals["capital"] = side.capital
    if place in capitals:
        return position.board.xy(capitals[place])
    if UNIT.fullmatch(place):
        return position.board.xy(position.unit(side, read_unit(place)).square)
    raise OrderRefused(
        "unknown-place",
        f"{quote(place)} is no place.{suggest(place, [*capitals, *KINDS_OF_PLACE])} Give "
        "x,y, a unit, `capital` or a seat's name; `goto` also takes a resource, `seaport` "
        "or `free`.",
    )


def legal(seat: Viewpoint, unit: Unit | None) -> list[str]:
    """Every order that would be accepted, but that moves go one square and cargo goes whole."""
    position, side, journeys = seat
    if not _is_moving(position, side):
        return []
    if unit is not None:
        waking = [f"wake {unit.id}"] * (unit.id in journeys)
        return _allowed(position, _unit_steps(position, side, unit)) + waking
    if position.choosing():
        sites = (Step("capital", {"at": position.board.xy(at)}) for at in position.board.sites)
        return [*_allowed(position, sites), "resign"]
    orders = openings(position, side)
    for each in position.units:
        if each.owner == side.seat:
            orders += _allowed(position, _unit_steps(position, side, each))
    orders += [f"wake {name}" for name in journeys] + ["auto"] * bool(journeys and position.dice)
    orders += _allowed(position, _other_steps(position, side))
    return list(dict.fromkeys(orders))


def openings(position: Position, side: Side) -> list[str]:
    """What costs no die and is easily missed. At the start, the best capitals."""
    if not _is_moving(position, side):
        return []
    if position.choosing():
        from ..known import rate_capitals

        best = rate_capitals(position)[:SUGGESTED_CAPITALS]
        return [f"capital {position.board.label(square)}" for _, square in best]
    return _allowed(position, _opening_steps(position, side))


def _is_moving(position: Position, side: Side) -> bool:
    return side.seat == position.mover and (position.choosing() or bool(position.throw))


def _allowed(position: Position, steps: Iterator[Step]) -> list[str]:
    return [phrase(step) for step in steps if allows(position, *step)]


def _opening_steps(position: Position, side: Side) -> Iterator[Step]:
    own = [unit for unit in position.units if unit.owner == side.seat]
    yield from (Step("produce", {"good": good}) for good in GOODS)
    yield from (Step("bomb", {"unit": unit.id}) for unit in own if unit.armed)
    for square in sorted({square for square, _, _ in side.piles()}):
        at = position.board.xy(square)
        yield from (Step("build", {"at": at, "type": kind}) for kind in BUILT)
        yield from (Step("fortify", {"at": at, "corner": corner}) for corner in CORNERS)
    if any(map(position.captors, position.sides)):
        for square in sorted({side.capital, *(unit.square for unit in own)}):
            yield Step("steal", {"at": position.board.xy(square)})


def _unit_steps(position: Position, side: Side, unit: Unit) -> Iterator[Step]:
    named: Json = {"unit": unit.id}
    burdens = [{"carry": good} for square, good, _ in side.piles() if square == unit.square]
    for burden in ({}, *burdens):
        for direction in DIRECTIONS:
            yield Step("move", {**named, "steps": [direction], **burden})
    yield from (Step(verb, named) for verb in ("load", "unload", "bomb"))
    yield from (Step("scrap", named | {"good": good}) for good in PIECES[unit.kind].goods)
    if unit.armed:
        yield Step("scrap", named | {"bomb": True, "good": "chemicals"})


def _other_steps(position: Position, side: Side) -> Iterator[Step]:
    if any(owner == side.name for _, _, owner in position.fortifications()):
        squares = {unit.square for unit in position.units if unit.owner == side.seat}
        for square in sorted(squares | {side.capital}):
            for corner in CORNERS:
                fort = {"at": position.board.xy(square), "corner": corner}
                yield from (Step("scrap", fort | {"good": good}) for good in PIECES[-1].goods)
    for other in position.sides:
        yield from (Step(verb, {"seat": other.name}) for verb in ("permit", "revoke"))
    yield from (Step("end", {}), Step("resign", {}))
