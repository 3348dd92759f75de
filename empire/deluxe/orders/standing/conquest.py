"""Which city each troop on `conquer` is to take. It is worked out afresh, so nothing is stored."""

from collections import Counter
from heapq import nsmallest

from ...known import BY_NAME, NEUTRAL_OWNER, Piece, Unit, survey_of
from .._orders import Ferries, Navigator
from .steps import ferry_of

ENOUGH = 2  # hits sent at one city, which then falls three times in four
COMPANY = 8  # how much further a troop goes to a city that nobody is bound for
SHIPLOAD = BY_NAME["transport"].hold
# A small army plans again at every change. A larger one does so about four times a turn.
SMALL_ARMY, PLANS_A_TURN = 40, 4


class Conquest:
    def __init__(self, navigator: Navigator, ferries: Ferries) -> None:
        self.side, self.navigator, self.ferries = navigator.side, navigator, ferries
        self._planned_on: tuple[int, int] | None = None  # how many cities and units were known
        self._next_plan = 0  # not before so many steps
        self._neutral: list[int] = []
        self._beyond: dict[tuple[int, int], int | None] = {}  # by ferry line: the city past it
        self._unexplored: dict[tuple[int, Piece], bool] = {}  # by landmass

    def goal(self, troop: Unit) -> int | None:
        """A neutral city, or the far end of a ferry. With None, the troop is to explore."""
        targets = self.ferries.targets
        if troop in targets and not self._still_serves(troop, targets[troop]):
            self.drop(troop)
        self.review()
        if ship := ferry_of(troop):
            city = self._beyond.get((ship.origin, ship.goal))
            self.ferries.targets.setdefault(troop, city or ship.goal)
        return self.ferries.targets.get(troop)

    def drop(self, troop: Unit) -> None:
        """Its goal no longer serves, so the cities are to be shared out again."""
        del self.ferries.targets[troop]
        self._planned_on = None

    def last_resort(self, troop: Unit) -> int | None:
        """For one with nothing to explore: a city that has enough takers, or another shore."""
        side, landmass = self.side, survey_of(self.side).landmass
        here = landmass(troop.square)
        ashore = (c for c in self._neutral if self._is_neutral(c) and here in (0, landmass(c)))
        nearest = sorted(ashore, key=lambda city: side.board.distance(city, troop.square))
        goal = next((city for city in nearest if self.navigator.can_reach(troop, city)), None)
        if goal := goal or self._goal_overseas(troop):
            self.ferries.targets[troop] = goal
        return goal

    def _goal_overseas(self, troop: Unit) -> int | None:
        landmass = survey_of(self.side).landmass
        for (start, end), city in self._beyond.items():
            is_new = landmass(end) != landmass(start) and self._has_frontier(troop, end)
            if (city or is_new) and self._is_ferried(troop, city or end):
                return city or end
        return None

    def review(self) -> None:
        """Share the cities out again if one has been found or attacked."""
        known = len(self.side.towns), len(self.side.units)
        if known != self._planned_on and self.navigator.steps >= self._next_plan:
            troops = [unit for unit in self.side.units.values() if unit.order == "conquer"]
            self._planned_on = known
            self._next_plan = self.navigator.steps + (len(troops) - SMALL_ARMY) // PLANS_A_TURN
            if troops:
                self._plan(troops)

    def _plan(self, troops: list[Unit]) -> None:
        targets: dict[Unit, int] = {}
        self.ferries.targets, self._unexplored = targets, {}
        self._neutral = list(filter(self._is_neutral, self.side.towns))
        self._beyond = {line: self._city_beyond(*line, troops[0]) for line in self.ferries.lines()}
        for troop in troops:
            if ship := ferry_of(troop):
                targets[troop] = self._beyond.get((ship.origin, ship.goal)) or ship.goal
        sent: Counter[int] = Counter()
        self._share(troops, sent, charted=True)
        self._fill_ferries(troops, sent)
        self._share(troops, sent, charted=False)
        for troop in troops:
            if troop not in targets and not self._has_frontier(troop, troop.square):
                self.last_resort(troop)

    def _share(self, troops: list[Unit], sent: Counter[int], charted: bool) -> None:
        """In each round, every city that needs more takes the nearest of those that prefer it."""
        targets = self.ferries.targets
        while costs := {c: COMPANY * sent[c] for c in self._neutral if sent[c] < ENOUGH}:
            troops = [troop for troop in troops if troop not in targets]
            nearest = self.navigator.nearest_troops(troops, costs, charted)
            if not nearest:
                return
            for city, (_, troop) in nearest.items():
                targets[troop] = city
                sent[city] += troop.hits

    def _fill_ferries(self, troops: list[Unit], sent: Counter[int]) -> None:
        targets, distance = self.ferries.targets, self.side.board.distance
        for (start, _), city in self._beyond.items():
            if city is None:
                continue
            spare = [t for t in troops if t not in targets and self._is_ferried(t, city)]
            walks = {troop: distance(troop.square, start) for troop in spare}
            for troop in nsmallest(SHIPLOAD, spare, key=walks.__getitem__):
                targets[troop] = city
                sent[city] += troop.hits

    def _city_beyond(self, start: int, end: int, troop: Unit) -> int | None:
        """The neutral city for which a ferry is worth taking, best on the land that it goes to."""
        landmass, distance = survey_of(self.side).landmass, self.side.board.distance
        home, over = landmass(start), landmass(end)
        quays = {landmass(quay) for quay, _ in self.ferries.lines()}
        leads_on = over in quays or self._has_frontier(troop, end)

        def is_served(city: int) -> bool:
            is_nearer = leads_on and distance(city, end) < distance(city, start)
            return landmass(city) != home and (landmass(city) == over or is_nearer)

        cities = filter(is_served, self._neutral)
        return min(cities, key=lambda c: (landmass(c) != over, distance(c, end)), default=None)

    def _has_frontier(self, troop: Unit, square: int) -> bool:
        """Whether the land at a square may have more to explore."""
        key = survey_of(self.side).landmass(square), troop.piece
        if key not in self._unexplored:
            self._unexplored[key] = not key[0] or self.navigator.can_explore(troop, square)
        return self._unexplored[key]

    def _still_serves(self, troop: Unit, goal: int) -> bool:
        if self._is_neutral(goal) or ferry_of(troop):
            return True
        is_an_end = any(goal == end and not city for (_, end), city in self._beyond.items())
        return is_an_end and self._is_ferried(troop, goal)

    def _is_ferried(self, troop: Unit, goal: int) -> bool:
        return self.ferries.ferry_for(troop, goal) is not None

    def _is_neutral(self, square: int) -> bool:
        town = self.side.towns.get(square)
        return town is not None and town.owner == NEUTRAL_OWNER
