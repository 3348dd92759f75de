"""A position as features for the fitted chances. Sealed orders play no part in it."""

from collections import Counter
from collections.abc import Iterator

from ...analysis import Appraisal, Features, Incident, against_the_clock, grown
from ...ruleset import Json
from ..known import PHASE_LETTERS
from ..view import Seat
from ..world.atlas import province_of

TURNS_A_YEAR = 4


class Overview:
    def __init__(self) -> None:
        self._reaches: dict[str, set[str]] = {}  # by a unit's label, the centres beside it
        self._holders: dict[str, str] | None = None  # as they were last time

    def appraise(self, seat: Seat, turn: int) -> Appraisal:
        position, board = seat.power.position, seat.atlas.document
        facts, provinces = position.describe(), board["provinces"]
        owners = {code: name for name, codes in facts["centers"].items() for code in codes}
        holders = dict(owners)  # who would own each centre, if the year ended now
        pressure: dict[str, Counter[str]] = {}  # on each centre, by power
        for name, units in facts["units"].items():
            for unit in units:
                if provinces[code := province_of(unit.split()[1])].get("center"):
                    holders[code] = name
                for code in self._reach(provinces, unit):
                    pressure.setdefault(code, Counter())[name] += 1
        threats, aims = _contests(holders, pressure)
        held, victory = Counter(holders.values()), position.board.victory
        seats: list[Features | None] = []
        for number, name in enumerate(position.board.powers):
            centres, units = position.center_count(number), position.unit_count(number)
            if number in seat.power.resigned or not (centres or units):
                seats.append(None)
                continue
            homes = sum(holders.get(code) == name for code in board["powers"][name]["home"])
            score = units if position.prototype else (centres + held[name]) / 2
            seats.append(
                grown(centres=centres, occupied=held[name], units=units, homes=homes)
                | against_the_clock(score, turn, _last_turn(seat, turn))
                | {
                    "occupied": held[name] / victory,
                    "occupied.late": (held[name] / victory) ** 4,
                    "reach": aims[name] / victory,
                    "safety": -threats[name] / victory,
                    "safety.share": -threats[name] / (held[name] + 1),
                }
            )
        stage = min(1, max(held.values(), default=0) / victory)
        model = "1958" if position.prototype else "standard"
        return Appraisal(model, stage, seats, list(self._entries(holders, owners)))

    def _reach(self, provinces: Json, unit: str) -> set[str]:
        if unit not in self._reaches:
            kind, site = unit.split()
            code, _, coast = site.partition("/")
            entry = provinces[code]
            ways = (
                entry["coasts"][coast] if coast else entry.get("army" if kind == "A" else "fleet")
            )
            beside = map(province_of, ways or ())
            self._reaches[unit] = {code for code in beside if provinces[code].get("center")}
        return self._reaches[unit]

    def _entries(self, holders: dict[str, str], owners: dict[str, str]) -> Iterator[Incident]:
        """A centre that is entered in spring changes the chances then, before it changes owner."""
        before, self._holders = self._holders or holders, holders
        changes: dict[tuple[str, str, bool], list[str]] = {}
        for code, name in holders.items():
            if name != (was := before.get(code, "")):
                changes.setdefault((name, was, owners.get(code) == name), []).append(code)
        for (name, was, is_owner), codes in changes.items():
            seat, loser, centres = name.lower(), was.lower() or None, " and ".join(codes)
            verb, joint = ("takes", " from") if is_owner else ("enters", ", held by")
            text = f"{seat} {verb} {centres}" + (f"{joint} {loser}" if loser else "")
            yield Incident(seat, loser, len(codes), codes[0], text)


def _last_turn(seat: Seat, turn: int) -> int:
    """Or 0. Up to a last year it is a guess, since phases may be skipped."""
    position = seat.power.position
    years = position.last_year + 1 - position.phase / len(PHASE_LETTERS)
    by_year = position.last_year and turn + round(TURNS_A_YEAR * years)
    return min(filter(None, (seat.turn_limit, by_year)), default=0)


def _contests(
    holders: dict[str, str], pressure: dict[str, Counter[str]]
) -> tuple[Counter[str], Counter[str]]:
    """By power: its centres that a rival has more units beside, and others' that it has."""
    threats: Counter[str] = Counter()
    aims: Counter[str] = Counter()
    for code, units in pressure.items():
        holder = holders.get(code, "")
        stronger = [name for name, count in units.items() if count > units[holder]]
        threats[holder] += bool(stronger)
        aims.update(stronger)
    return threats, aims
