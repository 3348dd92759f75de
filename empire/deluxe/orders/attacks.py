"""Closing on a target and striking it, and the odds of that."""

from collections.abc import Iterator

from ...errors import MalformedOrder, OrderRefused
from ...reading.order_words import read_alone
from ...reading.text import fold_case, quote, suggest
from ...ruleset import Json, Step
from ..known import BY_NAME, NO_SQUARE, TERRAIN, Piece, Side, Unit, odds, odds_at, supposed_odds
from ._orders import strike
from .groups import members
from .places import find_place
from .wording import PIECE_NAMES, read_direction

_SYMBOLS = {name: symbol for symbol, name in TERRAIN.items()}


def attack(side: Side, group: Json, words: list[str]) -> Iterator[Step]:
    """One unit after another, until the target is gone. Those that are named must all be able."""
    place, units = " ".join(words), members(side, group)
    direction = _direction(place)
    goal = None if direction else find_place(side, place)
    targets: dict[Unit, int] = {}
    unable: list[tuple[Unit, int]] = []
    for unit in units:
        target = goal or side.board.beside(unit.square, str(direction))
        if side.board.distance(unit.square, target) <= unit.moves and strike(side, unit, target):
            targets[unit] = target
        else:
            unable.append((unit, target))
    if unable and ("ids" in group or not targets):
        _refuse(side, *min(unable, key=lambda each: side.board.distance(each[0].square, each[1])))
    for unit, target in targets.items():
        while way := strike(side, unit, target):
            left = unit.moves - len(way)
            yield Step("move", {"unit": unit.id, "steps": way})
            if unit.square == NO_SQUARE or unit.moves <= left:  # else something made it halt
                break


def _refuse(side: Side, unit: Unit, target: int) -> None:
    odds_at(side, unit, target)  # which refuses what the unit could never attack
    label = side.board.label(target)
    if not unit.moves:
        raise OrderRefused("no-moves", f"{unit.id} has no moves left. It can attack next turn.")
    raise OrderRefused(
        "no-route",
        f"{unit.id} cannot reach {label} this turn and still attack. "
        f"`empire goto {unit.id} {label}` takes it nearer.",
    )


def targets_in_reach(side: Side, unit: Unit) -> list[int]:
    distance = side.board.distance
    near = (at for at in (*side.towns, *side.contacts) if distance(at, unit.square) <= unit.moves)
    return [square for square in sorted(near) if strike(side, unit, square)]


def _direction(word: str) -> str | None:
    try:
        return read_direction(word)
    except ValueError:
        return None


def odds_report(side: Side, unit: Unit, where: str) -> Json:
    """In a direction, for an attack that is open now; or at a place, however far."""
    where = " ".join(fold_case(where).split())
    if _direction(where) or (len(where) <= 2 and not _is_city(side, where)):
        square, chance = odds(side, unit, read_alone(read_direction, where))
    else:
        square = find_place(side, where)
        chance = odds_at(side, unit, square)
    is_city = square in side.towns
    owner = side.terms.owner_name((side.towns.get(square) or side.contacts[square]).owner)
    return {
        "unit": unit.id,
        "at": side.board.xy(square),
        "target": "city" if is_city else side.contacts[square].piece.name,
        "owner": owner,
        **_stated(*chance),
        # Nobody sees inside a city, so under the house rule the defender may be another.
        "exact": not (is_city and owner and side.terms.garrison_defends),
    }


def _is_city(side: Side, name: str) -> bool:
    return any(fold_case(town.name) == name for town in side.towns.values())


def what_if(attacker: str, defender: str, terrain: str | None) -> Json:
    piece = _piece(attacker)
    other = None if fold_case(defender) == "city" else _piece(defender)
    ground = fold_case(terrain or ("sea" if other and other.is_ship else "clear"))
    ground = TERRAIN.get(ground, ground)
    if ground not in _SYMBOLS:
        raise MalformedOrder(
            "bad-syntax",
            f"{quote(ground)} is no terrain.{suggest(ground, _SYMBOLS)} "
            f"Use one of: {', '.join(_SYMBOLS)}.",
        )
    target = other.name if other else "city"
    chance = supposed_odds(piece, other, _SYMBOLS[ground]) if other or ground == "clear" else None
    if chance is None:
        raise OrderRefused(
            "no-target",
            f"There is no such fight as {piece.name} against {target} on {ground} terrain. "
            "The rulebook says where each piece can stand, and what it may attack.",
        )
    return {"attacker": piece.name, "target": target, "terrain": ground, **_stated(*chance)}


def _piece(word: str) -> Piece:
    name = fold_case(word)
    if name not in PIECE_NAMES:
        raise MalformedOrder(
            "bad-syntax",
            f"{quote(word)} is no type of piece.{suggest(name, BY_NAME)} Write `odds UNIT PLACE`, "
            "or for a what-if, the likes of `odds armor infantry forest`.",
        )
    return PIECE_NAMES[name]


def _stated(wins: int, cases: int) -> Json:
    return {"chance": wins / cases, "fraction": f"{wins}/{cases}"}
