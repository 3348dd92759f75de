"""How far each aircraft is from where it could land."""

from collections import defaultdict
from collections.abc import Sequence

from empire.deluxe.known import BY_NAME
from empire.deluxe.view import DeluxeView, UnitEntry

from ..viewport import Square, square


class Bases:
    """The cities, and the airbases and carriers that have room, as the crow flies."""

    def __init__(self, view: DeluxeView) -> None:
        self._squares: dict[tuple[str | None, str], set[Square]] = defaultdict(set)  # owner, type
        for city in view["cities"]:
            for kind in ("fighter", "bomber"):
                self._squares[city["owner"], kind].add(square(city["at"]))
        for unit in view["units"]:
            places, kinds = 0, ["fighter"]
            if unit["type"] == "carrier":
                places = BY_NAME["carrier"].hold - (BY_NAME["carrier"].hits - unit["hits"])
            elif unit["type"] == "airbase":
                places, kinds = view["terms"]["airbase_capacity"], ["fighter", "bomber"]
            for kind in kinds if len(unit["cargo"]) < places else ():
                self._squares[unit["owner"], kind].add(square(unit["at"]))

    def distance(self, aircraft: UnitEntry, at: Sequence[int]) -> int | None:
        """From a square to the nearest, if it has any. One that it is aboard has room for it."""
        squares = self._squares[aircraft["owner"], aircraft["type"]]
        squares = squares | {square(aircraft["at"])} if aircraft["aboard"] else squares
        return min((max(abs(x - at[0]), abs(y - at[1])) for x, y in squares), default=None)

    def is_in_range(self, aircraft: UnitEntry, at: Sequence[int], fuel: int) -> bool:
        distance = self.distance(aircraft, at)
        return distance is not None and distance <= fuel

    def note(self, unit: UnitEntry) -> str | None:
        """For an aircraft aloft."""
        if unit["fuel"] is None or (distance := self.distance(unit, unit["at"])) == 0:
            return None
        if distance is None:
            return "none"
        return f"{distance} away" + ", too far" * (distance > unit["fuel"])
