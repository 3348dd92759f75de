"""Troops that stand for long with no enemy near. They are counted every so many turns."""

from collections import defaultdict
from dataclasses import dataclass

from ...analysis import Mistake
from ..known import Side, Unit
from .worth import WORTH

PERIOD = 10  # turns
WRITTEN_OFF = 5  # periods, after which a piece has cost all that it is worth
QUIET = 3  # squares within which an enemy gives troops a reason to stay


@dataclass
class Spell:
    """A run of periods in which troops stood idle around one city."""

    city: int
    first: int
    last: int
    most: int = 0
    cost: float = 0


class Idleness:
    def __init__(self, side: Side) -> None:
        self._side = side
        self._counted = 0  # the turn of the last count
        self._posts: dict[str, tuple[int, int]] = {}  # by troop: its square, and periods there
        self._latest: dict[int, Spell] = {}  # by city
        self._spells: list[Spell] = []

    def watch(self) -> None:
        """Called as each of the seat's turns ends."""
        side, since = self._side, self._counted
        if since and side.turn < since + PERIOD:
            return
        self._counted = side.turn
        for city, troops in self._idle_by_city().items():
            troops = troops[1:]  # one is a guard
            if not troops:
                continue
            spell = self._latest.get(city)
            if spell is None or spell.last != since:
                spell = self._latest[city] = Spell(city, since, since)
                self._spells.append(spell)
            spell.last, spell.most = side.turn, max(spell.most, len(troops) + 1)
            charged = (unit for unit in troops if self._posts[unit.id][1] <= WRITTEN_OFF)
            spell.cost += sum(WORTH[unit.piece.name] for unit in charged) / WRITTEN_OFF

    def _idle_by_city(self) -> dict[int, list[Unit]]:
        side, distance = self._side, self._side.board.distance
        cities = [square for square, town in side.towns.items() if town.building]
        before, self._posts = self._posts, {}
        idle = defaultdict(list)
        for unit in side.units.values():
            if not unit.piece.troop or unit.holder is not None:
                continue
            here = unit.square
            square, periods = before.get(unit.id, (None, 0))
            self._posts[unit.id] = here, periods + 1 if square == here else 0
            if square == here and cities and all(distance(here, e) > QUIET for e in side.contacts):
                idle[min((distance(here, city), city) for city in cities)[1]].append(unit)
        return idle

    def mistakes(self) -> list[Mistake]:
        board, towns = self._side.board, self._side.towns
        return [
            Mistake(
                spell.first,
                "idle-troops",
                spell.cost,
                board.xy(spell.city),
                f"Up to {spell.most} troops stood idle near {towns[spell.city].name} "
                f"({board.label(spell.city)}) until turn {spell.last}.",
            )
            for spell in self._spells
            if spell.cost
        ]
