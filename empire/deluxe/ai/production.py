"""What each city builds next. It chooses only when it has just finished, so no work is lost."""

from collections import Counter
from collections.abc import Iterator

from ...ruleset import Step
from ..pieces import BY_NAME
from ..side import Town
from .survey import Survey

HOLD = BY_NAME["transport"].hold
WARSHIPS = ("destroyer", "destroyer", "submarine", "cruiser")  # built in this rotation

CITIES_A_FIGHTER = 6
CITIES_A_WARSHIP = 7
FRONT_RANGE = 12


def choose_production(survey: Survey) -> Iterator[Step]:
    side = survey.side
    towns = [town for _, town in sorted(side.towns.items()) if town.building]
    ready = [town for town in towns if town.work == 0]
    if not ready:
        return
    planner = _Planner(survey, towns)
    for town in ready:
        choice = planner.choose(town)
        planner.fleet[choice] += 1
        if town.building is not BY_NAME[choice]:
            yield Step("build", {"city": side.board.xy(town.square), "type": choice})


class _Planner:
    def __init__(self, survey: Survey, towns: list[Town]) -> None:
        self.side = side = survey.side
        self.cities = len(towns)
        self.spare = survey.spare
        self.aboard = sum(len(unit.cargo) for unit in side.units.values())
        self.ordered = Counter(town.building.name for town in towns if town.building and town.work)
        self.fleet = Counter(unit.piece.name for unit in side.units.values()) + self.ordered
        self.enemies = [
            town.square for town in side.towns.values() if town.owner not in (side.seat, -1)
        ]

    def choose(self, town: Town) -> str:
        side, fleet = self.side, self.fleet
        front = any(side.board.distance(town.square, at) <= FRONT_RANGE for at in self.enemies)
        port = side.chart.on_coast(town.square)
        if port and self._wants_transport(town):
            return "transport"
        glut = len(self.spare) > 2 * self.cities + HOLD
        warships = sum(fleet[name] for name in set(WARSHIPS))
        if port and not front and warships < self.cities // CITIES_A_WARSHIP * (1 + glut):
            return WARSHIPS[sum(side.numbered[BY_NAME[name].index] for name in WARSHIPS) % 4]
        if not front and fleet["fighter"] < (self.cities + 2) // CITIES_A_FIGHTER * (1 + glut):
            return "fighter"
        return "infantry"

    def _wants_transport(self, town: Town) -> bool:
        ships = self.fleet["transport"]
        if ships == 0:  # the first takes so long that it must be begun before it is needed
            return self.cities > 1 or len(self.spare) > 1
        waiting = sum(
            self.side.board.distance(unit.square, town.square) <= FRONT_RANGE for unit in self.spare
        )
        wanted = (len(self.spare) + self.aboard) // HOLD + 1 + self.cities // 6
        return waiting > 0 and ships < min(wanted, 1 + self.cities * 2 // 3)
