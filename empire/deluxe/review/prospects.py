"""A position as features for the fitted chances: from the truth, or from one seat's knowledge."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import exp, log
from operator import mul
from typing import NamedTuple

from ...analysis import Appraisal, Features, Incident, against_the_clock, grown
from ..known import BY_NAME, NEUTRAL_OWNER, PIECES, Side, Survey, Unit, survey_of
from ..rules import War
from .worth import WORTH

MIDGAME = 80  # the turn at which the stage is one half
HORIZON = 30  # squares; a neutral city this far away counts for 1/e of one next door
FARTHEST = 2 * HORIZON  # any city beyond counts as this far
LANDFALL = 6  # squares from a city at which troops at sea begin to count on its landmass
MARCH = 6  # squares from a city at which troops ashore begin to besiege it
GARRISON = 2  # the hits of troops that a city counts as, in a contest for its landmass

_WORTHS = [WORTH[piece.name] for piece in PIECES]
_INFANTRY, _TRANSPORT, _FIGHTER = (BY_NAME[name] for name in ("infantry", "transport", "fighter"))
_TROOPS = [piece.index for piece in PIECES if piece.troop]
_WARSHIPS = [piece.index for piece in PIECES if piece.is_ship and not piece.hold]


Claims = tuple[dict[int, float], dict[int, float]]


class Muster(NamedTuple):
    """One seat's own forces. The seat knows all of this."""

    output: float  # cities, by their rate of work
    features: Features
    ashore: Counter[int]  # the hits of its troops, by square
    laden: list[Unit]


def _muster(side: Side, owed: int = 0) -> Muster:
    """A piece counts bit by bit as it is built, so that no routine turn moves the chances.

    `owed` is the work that each city has still to do in this turn.
    """
    hits, afloat, laden = [0] * len(PIECES), 0, []
    ashore: Counter[int] = Counter()
    for unit in side.units.values():
        piece = unit.piece
        hits[piece.index] += unit.hits
        if not piece.troop:
            if piece is _TRANSPORT and unit.cargo:
                laden.append(unit)
        elif unit.holder is None:
            ashore[unit.square] = ashore.get(unit.square, 0) + unit.hits
        else:
            afloat += unit.hits
    pieces = [total / piece.hits for total, piece in zip(hits, PIECES, strict=True)]
    output, fielded = 0.0, pieces[_INFANTRY.index]
    for town in side.towns.values():
        if town.building:
            output += town.efficiency / side.terms.production[side.seat]
            pieces[town.building.index] += (town.work + owed) / side.build_time(town)
    vigour = 100 / side.terms.combat[side.seat]
    worths = [count * worth * vigour for count, worth in zip(pieces, _WORTHS, strict=True)]
    squares = side.board.width * side.board.height
    explored = squares - "".join(side.chart.rows()).count(" ")
    killed, lost = (sum(map(mul, tally, _WORTHS)) for tally in (side.kills, side.losses))
    features = grown(
        cities=output,
        troops=sum(worths[index] for index in _TROOPS) / 6,
        infantry=pieces[_INFANTRY.index],
        raised=side.numbered[_INFANTRY.index] + pieces[_INFANTRY.index] - fielded,
        afloat=afloat,
        transports=pieces[_TRANSPORT.index],
        fighters=worths[_FIGHTER.index] / 12,
        warships=sum(worths[index] for index in _WARSHIPS) / 24,
        forces=sum(worths) / 12,
        explored=explored / 100,
        targets=sum(town.owner == NEUTRAL_OWNER for town in side.towns.values()),
    )
    features["exchange"] = log((killed + 60) / (lost + 60))
    features |= against_the_clock(output**0.5, side.turn, side.terms.max_turns)
    return Muster(output, features, ashore, laden)


def _stage(turn: int) -> float:
    return turn / (turn + MIDGAME)


def _room(side: Side) -> float:
    """Squares for each seat. A smaller map than any that was fitted to counts as the smallest."""
    return max(side.board.width * side.board.height / len(side.terms.seats), 300)


class Overview:
    """The truth. Beside its forces, a seat has claims: on the cities that it is best placed for."""

    def __init__(self, war: War) -> None:
        self._landmass, self._distance = Survey(war.chart).landmass, war.board.distance
        self._stride = war.board.square(0, 1) - war.board.square(0, 0)
        self._cities = list(war.cities)
        self._lands = [self._landmass(square) for square in self._cities]
        self._cities_on: dict[int, list[int]] = defaultdict(list)  # as indices, by landmass
        for city, land in enumerate(self._lands):
            self._cities_on[land].append(city)
        self._rows: dict[int, list[int]] = {}  # from one city to each
        self._nearest: dict[int, tuple[set[int], list[int]]] = {}  # a seat's cities, and to each
        self._marches: dict[int, list[tuple[int, int]]] = {}  # (distance, city), nearest first
        self._landfalls: dict[int, list[tuple[int, int]]] = {}
        self._claimed: tuple[object, Claims] = None, ({}, {})  # with what they depend on
        self._present: list[set[int]] = []  # by seat, the landmasses that it was last on

    def appraise(self, war: War) -> Appraisal:
        owners = [city.owner for city in war.cities.values()]
        # The seats after the mover have yet to work in this turn. Nobody works in the first.
        worked = max(war.awaiting() if war.turn > 1 else (), default=len(war.sides))
        musters = {s.seat: _muster(s, s.seat > worked) for s in war.sides if not s.out}
        forces = {seat: self._forces(seat, muster, owners) for seat, muster in musters.items()}
        basis = owners, {seat: set(lands) for seat, lands in forces.items()}
        if basis != self._claimed[0]:
            self._claimed = basis, self._claims(forces, owners)
        near, far = self._claimed[1]
        prizes = self._prizes(musters, owners)
        seats: list[Features | None] = [None] * len(war.sides)
        for seat, muster in musters.items():
            mastery = sum(
                len(self._cities_on[land])
                * force**2
                / sum(each[land] ** 2 for each in forces.values())
                for land, force in forces[seat].items()
            )
            reach = muster.output + near[seat]
            seats[seat] = muster.features | grown(
                sieges=max(0, muster.output + prizes[seat]),
                reach=reach,
                room=reach + far[seat],
                overseas=far[seat],
                mastery=mastery,
                dominion=mastery + far[seat],
            )
        landings = list(self._landings(war, musters, owners))
        return Appraisal("truth", _stage(war.turn), seats, landings)

    def _row(self, square: int) -> list[int]:
        if square not in self._rows:
            self._rows[square] = [self._distance(square, city) for city in self._cities]
        return self._rows[square]

    def _forces(self, seat: int, muster: Muster, owners: list[int]) -> Counter[int]:
        """By landmass."""
        forces: Counter[int] = Counter()
        for square, hits in muster.ashore.items():
            forces[self._landmass(square)] += hits
        for land, owner in zip(self._lands, owners, strict=True):
            if owner == seat:
                forces[land] += GARRISON
        for ship in muster.laden:
            for land, city in self._landfall(ship.square):
                if owners[city] != seat:
                    forces[land] += ship.places_taken()
                    break
        return forces

    def _landfall(self, square: int) -> list[tuple[int, int]]:
        """The landmass and index of each city near a ship's square, nearest first."""
        if square not in self._landfalls:
            near = self._near(square, LANDFALL - 1)
            ranked = sorted((distance, self._lands[city], city) for distance, city in near)
            self._landfalls[square] = [(land, city) for _, land, city in ranked]
        return self._landfalls[square]

    def _near(self, square: int, reach: int) -> list[tuple[int, int]]:
        """The distance and index of each city within reach. They are in reading order."""
        span, cities = reach * (self._stride + 1), self._cities
        band = range(bisect_left(cities, square - span), bisect_right(cities, square + span))
        return [(d, city) for city in band if (d := self._distance(square, cities[city])) <= reach]

    def _distances(self, seat: int, owners: list[int]) -> list[int]:
        """To each city, from the nearest of the seat's."""
        own = {square for square, owner in zip(self._cities, owners, strict=True) if owner == seat}
        known, nearest = self._nearest.get(seat, (set(), []))
        if not (known and known <= own):
            known, nearest = set(), [FARTHEST] * len(owners)
        if gained := own - known:
            nearest = list(map(min, nearest, *map(self._row, gained)))
        self._nearest[seat] = own, nearest
        return nearest

    def _claims(self, forces: dict[int, Counter[int]], owners: list[int]) -> Claims:
        """Shares of the neutral cities: on land where the seat is, and on land where nobody is."""
        near, far = dict.fromkeys(forces, 0.0), dict.fromkeys(forces, 0.0)
        distances = {seat: self._distances(seat, owners) for seat in forces}
        for city, (land, owner) in enumerate(zip(self._lands, owners, strict=True)):
            if owner == NEUTRAL_OWNER:
                present = [seat for seat in forces if land in forces[seat]]
                pulls = {seat: (distances[seat][city] + 4.0) ** -3 for seat in present or forces}
                claims, total = near if present else far, sum(pulls.values())
                for seat, pull in pulls.items():
                    claims[seat] += pull / total * exp(-distances[seat][city] / HORIZON)
        return near, far

    def _prizes(self, musters: dict[int, Muster], owners: list[int]) -> dict[int, float]:
        """The cities that each seat's troops are about to take, less those that it may lose."""
        prizes = dict.fromkeys((NEUTRAL_OWNER, *musters), 0.0)
        for seat, muster in musters.items():
            sieges: dict[int, float] = {}
            for square, hits in muster.ashore.items():
                for distance, city in self._march(square):
                    if owners[city] != seat:
                        sieges[city] = sieges.get(city, 0) + hits * (1 - distance / (MARCH + 2))
                        break
            for city, hits_at_hand in sieges.items():
                chance = 1 - 0.5**hits_at_hand
                prizes[seat] += chance
                prizes[owners[city]] -= chance
        return prizes

    def _march(self, square: int) -> list[tuple[int, int]]:
        if square not in self._marches:
            land = self._landmass(square)
            near = self._near(square, MARCH)
            self._marches[square] = sorted(each for each in near if self._lands[each[1]] == land)
        return self._marches[square]

    def _landings(
        self, war: War, musters: dict[int, Muster], owners: list[int]
    ) -> Iterator[Incident]:
        before, self._present = self._present, [set() for _ in war.sides]
        for land, owner in zip(self._lands, owners, strict=True):
            if owner != NEUTRAL_OWNER:
                self._present[owner].add(land)
        for seat, muster in musters.items():
            shores = {self._landmass(square): square for square in muster.ashore}
            self._present[seat].update(shores)
            for land, square in shores.items() if before else ():
                if land not in before[seat] and (cities := len(self._cities_on[land])):
                    text = (
                        f"{war.seats[seat]} lands at {war.board.label(square)}, on a landmass of "
                        f"{cities} {'city' if cities == 1 else 'cities'}"
                    )
                    worth = WORTH["city"] * cities / 3
                    yield Incident(war.seats[seat], None, worth, war.board.xy(square), text)


class Guesswork:
    """What one seat knows: its own forces in full, and of its rivals only what it has met."""

    def __init__(self) -> None:
        self._owners: dict[int, int] | None = None  # of the cities that it knew of last time

    def appraise(self, side: Side) -> Appraisal:
        names = side.terms.seats
        cities = Counter(town.owner for town in side.towns.values())
        seen: Counter[int] = Counter()
        for contact in side.contacts.values():
            seen[contact.owner] += WORTH[contact.piece.name]
        # A larger world gives an unseen rival more room.
        world = _room(side) / 1000
        seats: list[Features | None] = []
        for seat in range(len(names)):
            if side.departed >> seat & 1:
                seats.append(None)
            elif seat == side.seat:
                seats.append(self._own(side))
            else:
                pace = 100 / side.terms.production[seat]
                known = grown(known=cities[seat], seen=seen[seat] / 12, world=world * pace)
                clock = against_the_clock(1, side.turn, side.terms.max_turns)
                unseen = {f"unseen.{name}": value for name, value in clock.items()}
                seats.append(known | unseen | {"unseen": 1})
        return Appraisal("seat", _stage(side.turn), seats, list(self._discoveries(side)))

    def _own(self, side: Side) -> Features:
        muster, landmass = _muster(side), survey_of(side).landmass
        towns = side.towns.values()
        lands = {*map(landmass, muster.ashore), *(landmass(t.square) for t in towns if t.building)}
        near = sum(t.owner == NEUTRAL_OWNER and landmass(t.square) in lands for t in towns)
        share = muster.output * 60 / _room(side)
        return muster.features | grown(reach=muster.output + near) | {"cities": share, "own": 1}

    def _discoveries(self, side: Side) -> Iterator[Incident]:
        before, names = self._owners, side.terms.seats
        self._owners = {square: town.owner for square, town in side.towns.items()}
        for square, town in side.towns.items() if before is not None else ():
            was = (before or {}).get(square)
            if side.seat in (was, town.owner) or was == town.owner:
                continue
            owner = side.terms.owner_name(town.owner)
            whose = f"held by {owner}" if owner else "neutral"
            text = f"{names[side.seat]} finds {town.name} ({side.board.label(square)}) {whose}"
            at = side.board.xy(square)
            yield Incident(owner or names[side.seat], None, WORTH["city"] / 3, at, text)
