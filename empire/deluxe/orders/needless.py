"""Orders that are already so. The fold would refuse them, so they come to no step at all."""

from ...ruleset import Step
from ..known import Side, Unit


def is_so(side: Side, unit: Unit, order: Step) -> bool:
    verb, data = order
    piece = unit.piece
    match verb:
        case "goto":
            return side.board.locate(data["to"]) == unit.square
        case "home":
            return side.in_city(unit) or bool(piece.fuel and not side.aloft(unit))
        case "wait" if data["until"] == "repaired":
            return unit.hits == piece.hits
        case "airbase":
            return piece.name == "airbase"
        case "load" | "unload" | "wait" if piece.is_ship and piece.hold:
            if "cargo" in data:
                holder = unit if verb == "load" else None
                return all(side.unit(id).holder is holder for id in data["cargo"])
            if verb == "unload":
                return not unit.cargo
            return unit.places_taken() >= side.capacity(unit)
    return False


def would_leave(unit: Unit, order: Step) -> bool:
    """Whether a unit that is told to be as it is has an earlier order, which would undo that."""
    return order.kind in ("goto", "home", "wait") and unit.order not in (None, "sentry")
