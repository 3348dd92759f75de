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
    RESOURCES,
    SYMBOLS,
    Position,
    Side,
    Unit,
    allows,
    dice_on_offer,
    farthest,
    require_phase,
    steps_toward,
)
from .syntax import BUILT, phrase

SUGGESTED_CAPITALS = 4


def steps_for(position: Position, side: Side, order: Step) -> Iterator[Step]:
    """One step, or none if the order is already so."""
    verb, data = order.kind, dict(order.data)
    if verb == "capital" and side.capital >= 0 and _names(position, side, data, side.capital):
        return
    require_phase(position, verb)
    if verb == "goto":
        if not _names(position, side, data, position.unit(side, data["unit"]).square):
            yield _goto(position, side, data)
        return
    if "place" in data:
        data["at"] = _find_place(position, side, data.pop("place"))
    if "seat" in data:
        names = (each.name for each in position.sides)
        data["seat"] = find_name(data["seat"], names) or data["seat"]
    if not _is_so(position, side, verb, data):
        yield Step(verb, data)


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
        f"{quote(place)} is no place.{suggest(place, [*capitals, *RESOURCES, 'seaport'])} Give "
        "x,y, a unit, `capital` or a seat's name; `goto` also takes a resource or `seaport`.",
    )


def _goto(position: Position, side: Side, data: Json) -> Step:
    board, unit, place = position.board, position.unit(side, data["unit"]), data.pop("place")
    most = farthest(unit, dice_on_offer(position, unit, data.get("with")))
    if place in ("seaport", "port"):
        goals = [board.xy(square) for square in board.seaports if square != unit.square]
        place = "another seaport"
    elif place in RESOURCES:
        free = (board.xy(square) for square in board.sites if not position.occupants(square))
        goals = [[x, y] for x, y in free if SYMBOLS[board.rows[y][x]][1] == place]
        place = f"free {place}"
    else:
        goals = [_find_place(position, side, place)]
        place = "{},{}".format(*goals[0])
    return Step("move", data | {"steps": steps_toward(position, unit, goals, place, most)})


def legal(position: Position, side: Side, unit: Unit | None) -> list[str]:
    """Every order that would be accepted, but that moves go one square and cargo goes whole."""
    if not _is_moving(position, side):
        return []
    if unit is not None:
        return _allowed(position, _unit_steps(position, side, unit))
    if position.choosing():
        sites = (Step("capital", {"at": position.board.xy(at)}) for at in position.board.sites)
        return [*_allowed(position, sites), "resign"]
    orders = openings(position, side)
    for each in position.units:
        if each.owner == side.seat:
            orders += _allowed(position, _unit_steps(position, side, each))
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
