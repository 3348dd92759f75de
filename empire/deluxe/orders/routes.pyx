"""Finding one unit's route on its seat's chart. The fold never does this, so it may be improved.

An *aim* is (square, cost). A unit makes for whichever has the least distance plus cost.
"""

from ..known._known cimport (
    AIR, ARMOR, CITY, DRY, FAR, INFANTRY, MARCH, NOWHERE, Paths, RESERVE, Side, Survey, TOO_SLOW,
    Town, UNEXPLORED, Unit, WATER, among, directions_of, downhill, footing, homes, judge_now,
    slow_going, survey_of,
)

cdef enum:
    DETOUR = 2         # the extra steps that a unit will take to get round a friend on the move
    ELBOW_ROOM = 5     # how far apart explorers try to keep
    MOST_DULLNESS = 8  # how much further one goes for a frontier with more behind it

FUEL_RESERVE = RESERVE


cdef int chart_course(Paths paths, Unit unit, list aims, bint charted, int care) except -1:
    """Spread paths from some aims, and give the unit's distance. `care` avoids friends."""
    cdef Side side = paths.side
    cdef Unit friend
    cdef Town town
    cdef int grounds = footing(unit.piece) & ~(charted << UNEXPLORED)
    paths.clear(grounds, slow_going(unit.piece))
    if care and unit.piece.domain == AIR and not side.terms.touch_and_go:
        for town in side.towns.values():  # to land on the way would end its turn
            paths.bar(town.square)
    for friend in side.units.values() if care else ():
        if friend is not unit and side.unit_at(friend.square) is friend:
            beside = side.board.distance(friend.square, unit.square) == 1
            if not friend.under_way() or care > 1 and beside:
                paths.bar(friend.square)
    for square, cost in aims:
        paths.aim(square, cost)
    paths.seek(unit.square)
    paths.spread()
    return paths.via(paths.best_neighbour(unit.square))


def next_leg(Side side not None, Unit unit not None, list aims not None, bint charted=False):
    """The length of a unit's route, its next move, the square that it wants, and its goal.

    There may be no route; and the move is None if something is in the way. Unless `charted`, the
    route may cross unexplored squares.
    """
    cdef Paths paths = Paths(side)
    cdef int length = chart_course(paths, unit, aims, charted, 1)
    if length == FAR:
        length = chart_course(paths, unit, aims, charted, 0)
    if length == FAR:
        return None
    if paths.goal(unit.square) == unit.square:
        return 0, None, unit.square, unit.square
    cdef int wanted = paths.best_neighbour(unit.square), goal = paths.goal(wanted)
    directions = directions_of(downhill(unit, paths)) or None
    if directions is None and side.unit_at(wanted) is not None and wanted != goal:
        if chart_course(paths, unit, aims, charted, 2) <= length + DETOUR:
            directions = directions_of(downhill(unit, paths)) or None
    return length, directions, wanted, goal


def whole_route(Side side not None, Unit unit not None, int goal):
    """The squares that a unit would cross to a goal if nothing turned up; none if it cannot."""
    cdef Paths paths = Paths(side)
    cdef int square = unit.square
    cdef list squares = []
    if chart_course(paths, unit, [(goal, 0)], False, 1) == FAR:
        if chart_course(paths, unit, [(goal, 0)], False, 0) == FAR:
            return squares
    while square != goal:
        square = min([
            (paths.via(near), side.board.spread(near, goal), direction, near)
            for direction, near in enumerate([square + offset for offset in side.board.offset])
        ])[3]
        squares.append(square)
    return squares


def open_next_turn(Side side not None, Unit unit not None, int square):
    """Whether only the moves already spent keep a unit from a square, as with armor and forest."""
    return judge_now(side, unit, square) == TOO_SLOW


def has_footing(Side side not None, Unit unit not None, int square):
    return among(side.chart.at(square), footing(unit.piece))


cdef Paths paths_to_bases(Side side, Unit aircraft):
    cdef Paths paths = Paths(side)
    paths.clear(footing(aircraft.piece))
    for square in homes(side, aircraft):
        paths.aim(square)
    return paths


def way_home(Side side not None, Unit aircraft not None, int square):
    """The fuel that an aircraft would need to land from a square, or None if it could not."""
    cdef Paths paths = paths_to_bases(side, aircraft)
    paths.seek(square)
    paths.spread()
    return None if paths.reach(square) == FAR else paths.reach(square)


def frontier(Side side not None, Unit unit not None):
    """The aims of an explorer. An aircraft's are those that it could come back from."""
    cdef Survey survey = survey_of(side)
    cdef Unit other
    cdef Paths bases = None
    cdef int square, cost
    cdef list aims = [], others = [
        other for other in side.units.values()
        if other.standing == unit.standing and other.piece.domain == unit.piece.domain
        and other is not unit
    ]
    if unit.piece.domain == AIR:
        bases = paths_to_bases(side, unit)
        bases.spread()
    for square in survey.land_frontier + survey.sea_frontier:
        if side.chart.at(square) == CITY or not among(side.chart.at(square), footing(unit.piece)):
            continue
        if square in side.contacts:
            continue
        if bases is not None:
            trip = side.board.distance(unit.square, square) + bases.distance(square)
            if trip + RESERVE > unit.fuel:
                continue
        cost = survey.dullness(square, 2 * unit.piece.move, MOST_DULLNESS)
        for other in others:
            cost += max(0, ELBOW_ROOM - side.board.distance(other.square, square))
        aims.append((square, cost))
    return aims


def beaches(Side side not None, Unit ship not None, int place):
    """The aims of a ship whose troops are bound for a place: free shores, and maybe the place."""
    cdef Paths land = Paths(side)
    cdef Unit friend
    cdef int square
    cdef bint armored = ship.places_taken() > len(ship.cargo)
    cdef bint unexplored = side.chart.at(place) == UNEXPLORED
    land.clear(footing(ARMOR if armored else INFANTRY) & (DRY | unexplored << UNEXPLORED))
    if side.chart.at(place) != WATER:
        land.aim(place)
    land.spread()
    cdef list aims = [(place, 0)] if unexplored else []
    for square in survey_of(side).shore:
        friend = side.unit_at(square)
        if land.distance(square) < FAR and (friend is None or friend.under_way()):
            aims.append((square, MARCH * land.distance(square)))
    return aims


def quay(Side side not None, int place):
    """The shore that is the shortest walk from a place, or NO_SQUARE."""
    cdef Paths land = Paths(side)
    cdef int square, nearest = NOWHERE
    land.clear(DRY)
    land.aim(place)
    land.spread()
    for square in survey_of(side).shore:
        if land.distance(square) < land.distance(nearest):
            nearest = square
    return nearest
