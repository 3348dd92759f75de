"""What things are worth, in turns of one city's production."""

from ..known import BY_NAME, PIECES, Unit

WORTH = {piece.name: piece.first for piece in PIECES}
WORTH["airbase"] = BY_NAME["infantry"].first  # the least that one is made of
WORTH["city"] = 30  # a round figure: enough for a transport, or six infantry


def worth_of(unit: Unit) -> int:
    """With all that is aboard."""
    return WORTH[unit.piece.name] + sum(WORTH[rider.piece.name] for rider in unit.cargo)
