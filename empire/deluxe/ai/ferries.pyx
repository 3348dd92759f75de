"""Transports: fetching spare troops, and landing them where they are wanted."""

from ..board cimport DRY, footing
from ..legality cimport loadable
from ..pieces cimport ARMOR, TRANSPORT
from ..routes cimport FAR, Field, bar_enemies
from ..side cimport NOWHERE, Side, Unit
from .survey cimport Goal, Survey
from .tactics cimport best_attack, heading_for, move, nearest_first, next_move

from ...ruleset import Step

cdef enum:
    ROUNDS = 3
    MARCH_COST = 2       # a step ashore takes as long as two at sea
    CAMP_BLOCK = 8       # spare troops in one block of this size share their ships
    LONE_TROOP_COST = 3  # for each place that a camp would leave empty
    PATIENCE = 4         # how far a ship goes for more troops, for each empty place
    EXPLORE_COST = 24    # a laden ship prefers a known goal that is up to this much further
    BEACH_WIDTH = 2      # how much worse than the best a landing square may be


cdef class Ferries:
    cdef Survey survey
    cdef Side side
    cdef Field land, sea

    def __cinit__(self, Survey survey not None):
        self.survey, self.side = survey, survey.side
        self.land, self.sea = Field(self.side), Field(self.side)

    cdef spread_ashore(self, int explore_cost):
        """Spread the land field, and from its distances on the shore, the sea field."""
        cdef int square
        bar_enemies(self.land, self.side)
        self.land.spread(footing(ARMOR) & DRY)
        self.sea.clear()
        bar_enemies(self.sea, self.side)
        for square in self.survey.shore:
            if self.land.distance(square) < FAR:
                self.sea.aim(square, MARCH_COST * self.land.distance(square))
        for square in self.survey.sea_frontier if explore_cost else ():
            self.sea.aim(square, explore_cost)
        self.sea.spread(footing(TRANSPORT))

    cdef int room(self, Unit ship) except -1:
        return self.side.capacity(ship) - ship.places_taken()

    def load(self, Unit ship):
        cdef Unit unit
        if ship.square != NOWHERE and self.side.in_city(ship):
            for unit in loadable(self.side, ship):
                if unit in self.survey.spare:
                    yield Step("load", {"unit": ship.id})
                    self.survey.spare = [unit for unit in self.survey.spare if not unit.holder]
                    return

    def sail(self, Unit ship):
        cdef Unit passenger
        while ship.square != NOWHERE:
            for passenger in list(ship.cargo):
                if (directions := best_attack(self.side, passenger)) is not None:
                    yield move(passenger, directions)
            if (directions := next_move(self.side, ship, self.sea, 0)) is None:
                return
            yield move(ship, directions)

    def fetch(self, list ships, list unemployed):
        """Send ships with room to spare troops, if those are near enough to wait for."""
        cdef Unit ship, unit
        cdef int camp
        cdef dict camps = {}
        for unit in self.survey.spare:
            camp = self.survey.block(unit.square, CAMP_BLOCK)
            camps[camp] = camps.get(camp, 0) + unit.piece.places
        for _ in range(ROUNDS):
            self.land.clear()
            for unit in self.survey.spare:
                waiting = camps[self.survey.block(unit.square, CAMP_BLOCK)]
                if waiting > 0:
                    empty = max(0, TRANSPORT.hold - waiting)
                    self.land.aim(unit.square, empty * LONE_TROOP_COST // (2 * MARCH_COST))
            if not ships or not self.land.aims:
                break
            self.spread_ashore(0)
            candidates, ships = nearest_first(ships, self.sea), []
            for ship in candidates:
                distance = self.sea.distance(ship.square)
                if distance == FAR or ship.cargo and distance > PATIENCE * (self.room(ship) + 1):
                    unemployed.append(ship)
                    continue
                camp = self.survey.block(self.land.goal(heading_for(ship, self.sea)), CAMP_BLOCK)
                if camps.get(camp, 0) <= 0:
                    ships.append(ship)
                    continue
                camps[camp] -= self.room(ship)
                yield from self.sail(ship)
                yield from self.load(ship)
        unemployed += ships

    def deliver(self, list ships):
        cdef Unit ship
        cdef Goal goal
        cdef int round, beach, square, wanted
        cdef bint last
        for round in range(ROUNDS):
            last = round == ROUNDS - 1
            if not ships:
                return
            self.land.clear()
            self.survey.aim_at_goals(self.land, DRY, last)
            self.spread_ashore(EXPLORE_COST)
            candidates, ships = nearest_first(ships, self.sea), []
            for ship in candidates:
                beach = heading_for(ship, self.sea)
                square = self.land.goal(beach)
                goal = self.survey.goals.get(square)
                if beach == NOWHERE or goal is not None and not self.survey.wants(square, last):
                    if not last:
                        ships.append(ship)
                        continue
                wanted = 0
                if goal is not None:
                    wanted = TRANSPORT.hold if goal.war else max(1, goal.need)
                    goal.need -= len(ship.cargo)
                yield from self.sail(ship)
                if wanted and ship.square != NOWHERE:
                    if self.side.board.distance(ship.square, beach) <= BEACH_WIDTH:
                        yield from self.disembark(ship, wanted)

    def disembark(self, Unit ship, int wanted):
        cdef Unit passenger
        for passenger in list(ship.cargo):
            directions = next_move(self.side, passenger, self.land, BEACH_WIDTH)
            if wanted > 0 and directions is not None:
                wanted -= 1
                yield move(passenger, directions)

    def wait(self, list ships):
        """Empty ships with nobody to fetch explore, or go home for repair and for troops."""
        cdef Unit ship
        for damaged in (True, False):
            chosen = [ship for ship in ships if (ship.hits < ship.piece.hits) == damaged]
            if not chosen:
                continue
            self.sea.clear()
            bar_enemies(self.sea, self.side)
            self.survey.aim_at_cities(self.sea, EXPLORE_COST, True)
            for square in () if damaged else self.survey.sea_frontier:
                self.sea.aim(square)
            self.sea.spread(footing(TRANSPORT))
            for ship in nearest_first(chosen, self.sea):
                yield from self.sail(ship)


def ferry(Survey survey not None):
    cdef Ferries ferries = Ferries(survey)
    cdef Unit ship
    cdef list roomy = [], others = []
    for ship in survey.pieces(TRANSPORT):
        sound = ship.hits == ship.piece.hits
        if sound:
            yield from ferries.load(ship)
        (roomy if sound and ferries.room(ship) else others).append(ship)
    yield from ferries.fetch(roomy, others)
    empty = [ship for ship in others if not ship.cargo]
    yield from ferries.deliver([ship for ship in others if ship.cargo])
    yield from ferries.wait(empty)
