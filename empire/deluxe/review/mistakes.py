"""One seat's mistakes. Each is judged by what the seat knew when it could have done otherwise."""

from collections.abc import Iterable
from typing import NamedTuple

from ...analysis import Critic, Mistake
from ...ruleset import Json
from ..known import BY_NAME, PIECES, Contact, Side, Unit
from .idleness import Idleness
from .worth import WORTH, worth_of

LONG_ODDS = 1 / 3
ESCORT_RANGE = 2  # squares
ALARM_RANGE = 2  # squares from a city, at which enemy troops threaten it
LEAST_WASTE = 2  # turns of work; a new city's first is spent before it can be told

_PIECES = {piece.letter: piece for piece in PIECES}
_TRANSPORT = BY_NAME["transport"]


class Peril(NamedTuple):
    """A laden transport that ended its turn unescorted, with enemies known to be in range."""

    turn: int
    worth: int
    troops: int
    enemies: dict[str, int]  # how far off the nearest was, by type


class Alarm(NamedTuple):
    """Enemy troops near a city, and a piece that could have met them."""

    turn: int
    guard: str


class SeatCritic(Critic):
    def __init__(self, side: Side) -> None:
        self._side, self._idleness = side, Idleness(side)
        self._found: list[Mistake] = []
        self._targets: dict[int, str] = {}  # the type of each enemy that it knows of, by square
        self._work: dict[int, tuple[str, int]] = {}  # as its turn began, by city
        self._perils: dict[str, Peril] = {}  # by transport
        self._alarms: dict[int, Alarm] = {}  # by city

    def begin(self, turn: int) -> None:
        side = self._side
        self._targets = {square: enemy.piece.name for square, enemy in side.contacts.items()}
        towns = side.towns.values()
        self._work = {t.square: (t.building.name, t.work) for t in towns if t.building}
        invaders = [enemy for enemy in side.contacts.values() if enemy.piece.troop]
        before, self._alarms = self._alarms, {}
        for city in self._work if invaders else ():
            near = self._within(ALARM_RANGE, city, invaders)
            if near and (alarm := before.get(city) or self._alarm(city, near)):
                self._alarms[city] = alarm

    def end(self) -> None:
        side = self._side
        self._perils = {
            unit.id: peril
            for unit in (side.units.values() if side.contacts else ())
            if unit.cargo and unit.piece is _TRANSPORT and (peril := self._peril(unit))
        }
        self._idleness.watch()

    def hear(self, reports: list[Json]) -> None:
        for report in reports:
            match report["kind"]:
                case "attacked":
                    self._attacked(report, reports)
                case "defended":
                    self._defended(report)
                case "city-lost":
                    self._city_lost(report, reports)
                case "lost" if report["cause"] in ("fuel", "disbanded"):
                    self._thrown_away(report, reports)
                case "building":
                    self._building(report)
        # Last, since a move of several steps may be forced onto an enemy that it has just found.
        for report in reports:
            if report["kind"] in ("sighted", "attacked"):
                self._targets[self._side.board.locate(report["at"])] = report["type"]

    def mistakes(self) -> list[Mistake]:
        return self._found + self._idleness.mistakes()

    def _note(self, turn: int, kind: str, cost: float, report: Json, text: str) -> None:
        self._found.append(Mistake(turn, kind, cost, report["at"], text))

    def _within(self, reach: int, square: int, enemies: Iterable[Contact]) -> list[Contact]:
        distance = self._side.board.distance
        return [enemy for enemy in enemies if distance(enemy.square, square) <= reach]

    # Attacks

    def _attacked(self, report: Json, reports: list[Json]) -> None:
        square, chance = self._side.board.locate(report["at"]), report["chance"]
        self._call_off_alarms(square)
        if chance >= LONG_ODDS or self._targets.get(square) != report["type"]:
            return
        target, distance = BY_NAME[report["type"]], self._side.board.distance
        if target.troop and any(distance(city, square) <= target.move for city in self._work):
            return  # any odds will do, to save a city
        name = report["unit"]
        survivor = self._side.units.get(name)
        risked = worth_of(survivor) if survivor else _worth(name) + _lost(reports, "aboard")
        prize = WORTH[target.name] + target.hold * WORTH["infantry"] / 2  # it may be half full
        if (cost := (1 - chance) * risked - chance * prize) > 0:
            odds = f"a {chance:.0%} chance" if chance >= 0.01 else "under a 1% chance"
            text = (
                f"{_PIECES[name[0]].name.title()} {name} attacked {report['owner']} {target.name} "
                f"at {_label(report)} with {odds}, and {'won' if report['won'] else 'was lost'}."
            )
            self._note(report["turn"], "long-odds", cost, report, text)

    # Transports

    def _peril(self, ship: Unit) -> Peril | None:
        side, distance = self._side, self._side.board.distance
        enemies: dict[str, int] = {}
        for enemy in side.contacts.values():
            away, name = distance(enemy.square, ship.square), enemy.piece.name
            turns = 1 if enemy.visible else 1 + side.turn - enemy.seen
            if away <= enemy.piece.move * turns and not enemy.piece.troop:
                enemies[name] = min(away, enemies.get(name, away))
        if not enemies or side.in_city(ship):
            return None
        for unit in side.units.values():
            is_warship = unit.piece.is_ship and not unit.piece.hold
            if is_warship and distance(unit.square, ship.square) <= ESCORT_RANGE:
                return None
        return Peril(side.turn, worth_of(ship), len(ship.cargo), enemies)

    def _defended(self, report: Json) -> None:
        if BY_NAME[report["type"]].troop:  # a guard that stood in their way did its part
            self._call_off_alarms(self._side.board.locate(report["at"]))
        peril = self._perils.get(report["unit"])
        if peril and not report["won"] and (away := peril.enemies.get(report["type"])):
            text = (
                f"Transport {report['unit']} was left unescorted at {_label(report)} with "
                f"{peril.troops} aboard, {away} square{'s' * (away != 1)} from a known "
                f"{report['owner']} {report['type']}, and was sunk."
            )
            self._note(peril.turn, "unescorted-transport", peril.worth, report, text)

    # Cities

    def _alarm(self, city: int, invaders: list[Contact]) -> Alarm | None:
        side, distance = self._side, self._side.board.distance
        for unit in side.units.values():
            if unit.holder is None and (unit.piece.troop or unit.piece.fuel):
                at_home = unit.piece.troop and distance(unit.square, city) <= 1
                if at_home or self._within(unit.moves, unit.square, invaders):
                    return Alarm(side.turn, unit.id)
        return None

    def _call_off_alarms(self, fight: int) -> None:
        distance = self._side.board.distance
        for city in [city for city in self._alarms if distance(city, fight) <= ALARM_RANGE]:
            del self._alarms[city]

    def _city_lost(self, report: Json, reports: list[Json]) -> None:
        if alarm := self._alarms.pop(self._side.board.locate(report["at"]), None):
            cost = WORTH["city"] + _lost(reports, "city-fell", "aboard")
            text = (
                f"{report['city']} ({_label(report)}) fell to {report['owner']} "
                f"{report['type']}. The threat was known, and {alarm.guard} was at hand but did "
                "not meet it."
            )
            self._note(alarm.turn, "city-left-open", cost, report, text)

    # Waste

    def _thrown_away(self, report: Json, reports: list[Json]) -> None:
        name, crashed = report["unit"], report["cause"] == "fuel"
        fate = "ran out of fuel and crashed" if crashed else "was disbanded"
        cost = _worth(name) + (0 if crashed else _lost(reports, "aboard"))
        text = f"{_PIECES[name[0]].name.title()} {name} {fate} at {_label(report)}."
        self._note(report["turn"], "crash" if crashed else "wasted-production", cost, report, text)

    def _building(self, report: Json) -> None:
        city = self._side.board.locate(report["at"])
        was, work = self._work.get(city, (report["type"], 0))
        if was != report["type"]:
            self._work[city] = report["type"], 0
            if work >= LEAST_WASTE:
                text = (
                    f"{report['city']} ({_label(report)}) threw away {work} turns "
                    f"of work on {was}, to build {report['type']}."
                )
                self._note(report["turn"], "wasted-production", work, report, text)


def _label(report: Json) -> str:
    return "{},{}".format(*report["at"])


def _worth(unit: str) -> int:
    return WORTH[_PIECES[unit[0]].name]


def _lost(reports: list[Json], *causes: str) -> int:
    lost = (each for each in reports if each["kind"] == "lost" and each["cause"] in causes)
    return sum(_worth(each["unit"]) for each in lost)
