"""A view arranged by square, and the words for what stands on one."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from empire.deluxe.known import BY_NAME, TERRAIN
from empire.deluxe.view import CityEntry, DeluxeView, UnitEntry

from ...viewport import Square, label, square
from ..bases import Bases
from ..marks import things
from ..reports import rally_of

STEPS = {
    "n": (0, -1),
    "ne": (1, -1),
    "e": (1, 0),
    "se": (1, 1),
    "s": (0, 1),
    "sw": (-1, 1),
    "w": (-1, 0),
    "nw": (-1, -1),
}


def distance(one: Sequence[int], other: Sequence[int]) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def beside(at: Sequence[int], direction: str, steps: int = 1) -> Square:
    across, down = STEPS[direction]
    return at[0] + across * steps, at[1] + down * steps


def domain(unit: UnitEntry) -> str:
    piece = BY_NAME[unit["type"]]
    return "sea" if piece.is_ship else "air" if piece.fuel else "land"


class Scene:
    def __init__(self, view: DeluxeView) -> None:
        self.view = view
        self.width, self.height = len(view["map"][0]), len(view["map"])
        self.marks, self.bases = things(view), Bases(view)
        self.units = {unit["id"]: unit for unit in view["units"]}
        self.cities = {square(city["at"]): city for city in view["cities"]}
        self.contacts = {square(contact["at"]): contact for contact in view["contacts"]}
        self.own_cities = [city for city in view["cities"] if city["building"]]
        self._stacks: dict[Square, list[UnitEntry]] = defaultdict(list)
        for unit in view["units"]:
            self._stacks[square(unit["at"])].append(unit)

    def within(self, at: Square) -> Square:
        return min(max(at[0], 0), self.width - 1), min(max(at[1], 0), self.height - 1)

    def stack(self, at: Square) -> list[UnitEntry]:
        """The seat's units on a square, with any cargo last."""
        return sorted(self._stacks.get(at, ()), key=lambda unit: unit["aboard"] is not None)

    def cargo(self, unit: UnitEntry) -> list[str]:
        stack = self.stack(square(unit["at"]))
        return [each["id"] for each in stack if each["aboard"] == unit["id"]]

    def own_city(self, at: Square) -> CityEntry | None:
        city = self.cities.get(at)
        return city if city and city["building"] else None

    def is_foreign(self, at: Square) -> bool:
        return at in self.contacts or (at in self.cities and not self.own_city(at))

    def goals(self, start: Square, unit: str | None) -> list[Square]:
        """The other cities, nearest first. For troops, those that they could take come first."""
        conquering = unit in self.units and BY_NAME[self.units[str(unit)]["type"]].troop
        others = sorted(set(self.cities) - {start}, key=lambda at: (distance(at, start), at))
        return sorted(others, key=lambda at: conquering and not self.is_foreign(at))

    def unit_line(self, unit: UnitEntry) -> str:
        idle = "needs orders" if unit["id"] in self.view["idle"] else "done"
        state = unit["standing"] or (f"aboard {unit['aboard']}" if unit["aboard"] else idle)
        state += f", base {note}" if (note := self.bases.note(unit)) else ""
        return f"{unit['id']:4} {unit['type']:10} {label(unit['at']):7} {state}"

    def is_last_return(self, unit: UnitEntry, direction: str) -> bool:
        """Whether a step would take an aircraft past the point of no return."""
        fuel, at, in_range = unit["fuel"], unit["at"], self.bases.is_in_range
        if fuel is None or not in_range(unit, at, fuel):
            return False
        return not in_range(unit, beside(at, direction), fuel - 1)

    def targets(self, start: Square) -> list[Square]:
        """The enemies in sight and the cities of others, nearest first."""
        seen = [at for at, contact in self.contacts.items() if contact["visible"]]
        return sorted([*seen, *filter(self.is_foreign, self.cities)], key=partial(distance, start))

    def unit_facts(self, unit: UnitEntry) -> list[str]:
        piece = BY_NAME[unit["type"]]
        facts = [f"moves {unit['moves']}, hits {unit['hits']}/{piece.hits}"]
        if unit["fuel"] is not None:
            note = self.bases.note(unit)
            facts.append(f"fuel {unit['fuel']}" + (f", base {note}" if note else ""))
        cargo = self.cargo(unit)
        facts += [f"carries {' '.join(cargo)}"] if cargo else []
        facts += [f"aboard {unit['aboard']}"] if unit["aboard"] else []
        return facts + ([f"orders: {unit['standing']}"] if unit["standing"] else [])

    def square_facts(self, at: Square) -> list[str]:
        x, y = at
        if city := self.cities.get(at):
            kind = f"{city['owner'] or 'neutral'} {'port' if city['port'] else 'city'}"
            facts = [f"{label(at)} {city['name']}", kind]
            if city["building"]:
                facts[1] = f"{city['building']} in {city['turns_left']}" + ", port" * city["port"]
            facts += filter(None, [rally_of(city)])
            facts += ["delegated"] * city["delegated"]
        else:
            facts = [f"{label(at)} {TERRAIN.get(self.view['map'][y][x], 'unexplored')}"]
        if contact := self.contacts.get(at):
            hits = f"hits {contact['hits']}/{BY_NAME[contact['type']].hits}"
            seen = "" if contact["visible"] else f", seen turn {contact['seen']}"
            facts += [f"{contact['owner']} {contact['type']}", hits + seen]
        return facts
