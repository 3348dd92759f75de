"""One seat's mistakes in the 1938 game."""

from collections import Counter

from ...analysis import Critic, Mistake
from ...ruleset import Json
from ..known import GOODS, Position, Side
from .prospects import WORTH, distance, resource

LONGEST_THROW = 12


class SeatCritic(Critic):
    def __init__(self, position: Position, side: Side) -> None:
        self._position, self._side = position, side
        self._turn = 0
        self._found: list[Mistake] = []
        self._guard: str | None = None  # a piece near enough to end this turn on the capital
        self._left_open = False

    def begin(self, turn: int) -> None:
        position, side = self._position, self._side
        self._turn, self._left_open = turn, False
        near = (
            (distance(position.board, unit.square, side.capital), unit.id)
            for unit in position.units
            if unit.owner == side.seat and unit.type == "population" and unit.ship is None
        )
        away, guard = min(near, default=(0, None))
        self._guard = guard if away <= sum(position.throw) else None

    def end(self) -> None:
        position, side, board = self._position, self._side, self._position.board
        people = [u for u in position.units if u.type in ("population", "army") and not u.ship]
        own = {unit.square for unit in people if unit.owner == side.seat}
        self._left_open = side.capital not in own and any(
            unit.owner != side.seat and distance(board, unit.square, side.capital) <= LONGEST_THROW
            for unit in people
        )
        if position.doubles() and not position.produced:
            mines = [square for square in sorted(own) if resource(board, square) in GOODS]
            for good, count in Counter(resource(board, mine) for mine in mines).most_common(1):
                at = board.xy(next(mine for mine in mines if resource(board, mine) == good))
                text = f"Threw doubles, and did not produce the {count} {good} on offer."
                self._found.append(Mistake(self._turn, "wasted-production", count, at, text))

    def hear(self, reports: list[Json]) -> None:
        for report in reports:
            if report.get("owner") != self._side.name:
                continue
            if report["kind"] == "petrified":
                self._petrified(report)
            elif report["kind"] in ("destroyed", "bombed"):
                self._struck(report)

    def mistakes(self) -> list[Mistake]:
        return self._found

    def _petrified(self, report: Json) -> None:
        position, side = self._position, self._side
        by_army = any(unit.type == "army" for unit in position.units_at(side.capital))
        if self._left_open and self._guard and not by_army:  # no guard stops an army
            cost = sum(WORTH[unit.type] for unit in position.units if unit.owner == side.seat)
            text = (
                f"The capital was left empty, though {self._guard} could have held it, and "
                f"{' and '.join(report['by'])} walked in."
            )
            self._found.append(Mistake(self._turn, "capital-left-open", cost, report["at"], text))
            self._left_open = False

    def _struck(self, report: Json) -> None:
        own = [loss for loss in report["losses"] if loss["owner"] == self._side.name]
        cost = 2 * _worth(own) - _worth(report["losses"])
        if cost > 0:
            lost = ", ".join(loss["id"] or f"{loss['count']} {loss['type']}" for loss in own)
            x, y = report["at"]
            text = f"{report['unit']} destroyed its own side's {lost} at {x},{y}."
            self._found.append(Mistake(report["turn"], "friendly-fire", cost, [x, y], text))


def _worth(losses: list[Json]) -> int:
    return sum(WORTH[loss["type"]] * loss["count"] for loss in losses)
