"""What deserves a player's attention, and so stops a run of turns.

Any throw could move a piece, but one that holds a square of its own has nowhere better to be.
"""

from collections import Counter

from ..errors import OrderRefused
from ..shapes import NewsItem, Stop
from .known import SYMBOLS, Position, Side, Unit, steps_toward
from .orders.steps import openings

ARMY_RANGE = 6  # squares from a capital: three turns' march
LONGEST_THROW = 12

# Kinds of news, the gravest first.
_OF_ANYONE = {
    "petrified": "a capital has fallen",
    "revived": "a capital is free again",
    "resigned": "a seat has resigned",
}


def needs_player(position: Position, side: Side, news: list[NewsItem]) -> Stop | None:
    if position.choosing():
        return Stop(code="idle", message="you have no capital")
    if reason := _in_the_news(side, news) or danger(position, side):
        return Stop(code="news", message=reason)
    if offers := openings(position, side):
        return Stop(code="throw", message=f"you may {offers[0].split()[0]}")
    if spare := spare_population(position, side):
        return Stop(code="idle", message=f"{spare[0].id} could take a square of its own")
    return None


def _in_the_news(side: Side, news: list[NewsItem]) -> str | None:
    for item in news:
        if item.get("victim") == side.name or any(
            loss["owner"] == side.name for loss in item.get("losses", ())
        ):
            return "you have losses"
    kinds = {item["kind"] for item in news}
    if reason := next((reason for kind, reason in _OF_ANYONE.items() if kind in kinds), None):
        return reason
    for item in news:
        if item["kind"] == "grew" and item["owner"] == side.name:
            return f"{item['unit']} is born"
    return None


def danger(position: Position, side: Side) -> str | None:
    """A capital's counter blocks nobody, which a new player would learn by losing."""
    board = position.board
    x, y = board.xy(side.capital)
    nearest: dict[str, int] = {}
    guarded = False
    for unit in position.units:
        i, j = board.xy(unit.square)
        distance = min(abs(i - x), board.width - abs(i - x)) + abs(j - y)
        if unit.owner == side.seat:
            guarded |= distance == 0 and _stands(unit)
        elif not position.captors(position.sides[unit.owner]):
            nearest[unit.type] = min(distance, nearest.get(unit.type, distance))
    if nearest.get("army", board.size) <= ARMY_RANGE:
        return f"an army is within {ARMY_RANGE} squares of your capital"
    if nearest.get("population", board.size) <= LONGEST_THROW and not guarded:
        return "your capital is unguarded"
    return None


def _stands(unit: Unit) -> bool:
    return unit.type in ("population", "army") and unit.ship is None


def spare_population(position: Position, side: Side) -> list[Unit]:
    """Those that share a square, and can walk to a free one. One on the capital is its guard."""
    board, seen, spare = position.board, Counter[int](), []
    for unit in position.units:
        if unit.owner == side.seat and _stands(unit):
            seen[unit.square] += 1
            spare += [unit] * (seen[unit.square] > 1 and unit.type == "population")
    if not spare:
        return []
    free = [
        [x, y]
        for y, row in enumerate(board.rows)
        for x, symbol in enumerate(row)
        if SYMBOLS[symbol][0] != "sea" and not position.occupants(board.locate([x, y]))
    ]
    return [unit for unit in spare if _has_a_way(position, unit, free)]


def _has_a_way(position: Position, unit: Unit, goals: list[list[int]]) -> bool:
    try:
        return bool(steps_toward(position, unit, goals, "", 1))
    except OrderRefused:
        return False
