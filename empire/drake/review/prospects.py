"""A position as features for the fitted chances."""

from collections import Counter
from collections.abc import Iterator
from math import exp

from ...analysis import Appraisal, Features, Incident, against_the_clock, grown
from ..known import GOODS, PIECES, SYMBOLS, Board, Position, Side, Unit
from ..rules import TURNS_TO_CONQUER

MIDGAME = 80  # the turn at which the stage is one half
MARCH = 6  # squares from a capital, within which an army is a danger worth telling of

# In goods. A birth is as rare as a throw of doubles, which yields about two.
WORTH = dict.fromkeys(GOODS, 1) | {piece.name: len(piece.goods) for piece in PIECES}
WORTH["population"] = 2
WORTH["capital"] = 30  # enough that its fall comes before any other news
WORTH["army"] += WORTH["population"]

[_MAKINGS] = (piece.goods for piece in PIECES if piece.name == "army")


def distance(board: Board, one: int, other: int) -> int:
    """With nothing in the way, on a world that wraps."""
    (y, x), (v, u) = divmod(one, board.width), divmod(other, board.width)
    return abs(y - v) + min(abs(x - u), board.width - abs(x - u))


def resource(board: Board, square: int) -> str | None:
    y, x = divmod(square, board.width)
    return SYMBOLS[board.rows[y][x]][1]


class Overview:
    def __init__(self) -> None:
        self._petrified: set[str] = set()  # as it was last time
        self._goods: Counter[tuple[str, str]] | None = None  # by seat and good
        self._sites: set[tuple[int, int]] | None = None  # a seat, and a resource that it was on
        self._marches: set[tuple[int, str]] = set()  # a seat, and a capital that its army was near

    def appraise(self, position: Position, turn: int) -> Appraisal:
        ashore: list[list[Unit]] = [[] for _ in position.sides]
        for unit in position.units:
            if unit.ship is None:
                ashore[unit.owner].append(unit)
        armies = [unit for units in ashore for unit in units if unit.type == "army"]
        forts = Counter(owner for _, _, owner in position.fortifications())
        seats = [
            None
            if side.out
            else _features(position, side, ashore[side.seat], armies, turn)
            | grown(forts=forts[side.name])
            for side in position.sides
        ]
        incidents = [*self._revivals(position), *self._advances(position, armies)]
        incidents += [*self._yields(position), *self._claims(position)]
        return Appraisal("truth", turn / (turn + MIDGAME), seats, incidents)

    def _revivals(self, position: Position) -> Iterator[Incident]:
        before = self._petrified
        self._petrified = {side.name for side in position.sides if position.captors(side)}
        for side in position.sides:
            if side.name in before - self._petrified and not side.out:
                at = position.board.xy(side.capital)
                yield Incident(
                    side.name, None, WORTH["capital"], at, f"{side.name} comes back to life"
                )

    def _yields(self, position: Position) -> Iterator[Incident]:
        before, self._goods, places = self._goods, Counter(), {}
        for side in position.sides:
            for square, good, count in side.piles():
                self._goods[side.name, good] += count
                places[side.name, good] = position.board.xy(square)
        for (seat, good), count in (self._goods - before).items() if before is not None else ():
            yield Incident(seat, None, count, places[seat, good], f"{seat} gains {count} {good}")

    def _claims(self, position: Position) -> Iterator[Incident]:
        before, board = self._sites, position.board
        people = (unit for unit in position.units if unit.type == "population" and not unit.ship)
        self._sites = {(unit.owner, unit.square) for unit in people if resource(board, unit.square)}
        for owner, square in sorted(self._sites - before) if before else ():
            seat = position.sides[owner].name
            text = f"{seat} occupies the {resource(board, square)} at {board.label(square)}"
            yield Incident(seat, None, 0.5, board.xy(square), text)

    def _advances(self, position: Position, armies: list[Unit]) -> Iterator[Incident]:
        before, self._marches = self._marches, set()
        for army in armies:
            for side in position.sides:
                if side.capital < 0 or side.seat == army.owner:
                    continue
                away = distance(position.board, army.square, side.capital)
                if 0 < away <= MARCH:
                    self._marches.add((army.owner, side.name))
                    owner = position.sides[army.owner].name
                    text = (
                        f"{owner}'s army is {away} square{'s' * (away != 1)} from "
                        f"{side.name}'s capital"
                    )
                    worth = 2 if (army.owner, side.name) in before else 4
                    yield Incident(owner, side.name, worth, position.board.xy(army.square), text)


def _features(
    position: Position, side: Side, units: list[Unit], armies: list[Unit], turn: int
) -> Features:
    if position.choosing():  # the seats are level until all have capitals
        return {}
    board, kinds = position.board, Counter(unit.type for unit in units)
    held = {side.capital, *(unit.square for unit in units if unit.type in ("population", "army"))}
    sites = Counter(resource(board, square) for square in held)
    goods: Counter[str] = Counter()
    for _, good, count in side.piles():
        goods[good] += count
    threats = [distance(board, each.square, side.capital) for each in armies if each not in units]
    guards = [distance(board, each.square, side.capital) for each in armies if each in units]
    danger, cover = (exp(-min(each, default=99) / 8) for each in (threats, guards))
    is_alive = not position.captors(side)
    return {
        **grown(
            squares=len(held),
            people=kinds["population"],
            wheat=sites["wheat"],
            mines=sum(sites[good] for good in GOODS),
            goods=goods.total(),
            armies=kinds["army"],
            bombers=kinds["airplane"] + sum(unit.armed for unit in units),
        ),
        **against_the_clock(len(held) ** 0.5 * is_alive, turn, position.turn_limit),
        "mines.kinds": sum(sites[good] > 0 for good in _MAKINGS),
        "makings": sum(goods[good] > 0 for good in _MAKINGS) ** 2 / 3,
        "safety": -danger,
        "safety.near": -(danger**3),
        "safety.unguarded": -max(0, danger - cover),
        "alive": is_alive,
        "alive.still": -min(side.missed / TURNS_TO_CONQUER, 1),
    }
