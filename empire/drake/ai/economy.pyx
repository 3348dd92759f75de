"""What to build next, and what to produce for it."""

from ..board cimport GOOD_KINDS, NOWHERE
from ..legality cimport allows
from ..pieces cimport AIRPLANE, ARMY, BATTLESHIP, BOMB, FORT, MERCHANT, Unit, is_ship, takes

from ..board import CORNERS, GOODS
from ..pieces import KINDS

cdef enum:
    HORIZON = 3        # wishes for which it gathers goods at once
    FIRST_VOYAGE = 9   # the population at which it can spare settlers
    SIEGE = 12         # an army this near the capital calls for one in return


cdef list wishes(Survey survey):
    """Kinds of piece, the most urgent first. It is the same until something is built or lost."""
    cdef Unit airplane
    cdef list kinds = []
    cdef int armies = len(survey.own(ARMY)), airplanes = len(survey.own(AIRPLANE))
    cdef int forts = survey.position.fortified_corners(survey.side.capital)
    cdef bint at_war = survey.target is not None
    cdef bint overseas = at_war and survey.board.landmass[survey.target.capital] != survey.home
    cdef bint besieged = survey.invader <= SIEGE
    if armies == 0 and (besieged or at_war and not overseas):
        kinds.append(ARMY)
    if [airplane for airplane in survey.own(AIRPLANE) if not airplane.armed]:
        kinds.append(BOMB)
    if not survey.own(MERCHANT) and is_crowded(survey):
        kinds.append(MERCHANT)
    if overseas and not survey.own(BATTLESHIP):
        kinds.append(BATTLESHIP)
    if overseas and armies == 0 and not besieged:
        kinds.append(ARMY)
    if airplanes == 0:
        kinds.append(AIRPLANE)
    if forts < 3 and survey.invader <= 2 * SIEGE:
        kinds.append(FORT)
    if armies < survey.temper.armies:
        kinds.append(ARMY)
    if 0 < airplanes < survey.temper.bombers:
        kinds.append(AIRPLANE)
    if forts < 3:
        kinds.append(FORT)
    if not survey.own(MERCHANT):
        kinds.append(MERCHANT)
    if not survey.own(BATTLESHIP):
        kinds.append(BATTLESHIP)
    return [kind for kind in kinds if is_possible(survey, kind)][:HORIZON]


cdef bint is_crowded(Survey survey) noexcept:
    """Whether settlers abroad would make room for more births at home."""
    return survey.population >= FIRST_VOYAGE and survey.population + 3 > survey.support


cdef bint is_possible(Survey survey, int kind) noexcept:
    cdef int good
    for good in range(GOOD_KINDS):
        if takes(kind, good) and not (survey.deposits[good] or survey.stock[good]):
            return False
    return survey.port != NOWHERE or not is_ship(kind)


cdef plan(Survey survey):
    """Share the stock among the wishes in order. The first that it covers is the project."""
    cdef int[GOOD_KINDS] left = survey.stock
    cdef int rank, kind, good
    cdef bint covered
    cdef list kinds = wishes(survey)
    survey.project = -1
    for rank, kind in enumerate(kinds):
        covered = True
        for good in range(GOOD_KINDS):
            if takes(kind, good):
                left[good] -= 1
                if left[good] < 0:
                    covered, survey.want[good] = False, max(survey.want[good], HORIZON - rank)
        if covered and survey.project == -1:
            survey.project = kind
    if kinds and survey.project == -1:
        survey.project = kinds[0]
    survey.site = survey.port if is_ship(survey.project) else survey.side.capital


cdef bint is_supplied(Survey survey) except -1:
    cdef int good
    if survey.project == -1:
        return False
    for good in range(GOOD_KINDS):
        if takes(survey.project, good) and not survey.side.stock(survey.site, good):
            return False
    return True


cdef tuple produce(Survey survey, bint last_chance):
    """Until the dice are spent it waits, in case it can reach a mine that it needs more."""
    cdef int good, most_wanted = 0
    if survey.position.produced or not survey.position.doubles():
        return None
    choices = []
    for good in range(GOOD_KINDS):
        most_wanted = max(most_wanted, survey.want[good])
        if survey.mines[good]:
            choices.append((survey.want[good], survey.mines[good] - survey.stock[good], -good))
    if choices and (last_chance or max(choices)[0] == most_wanted):
        return "produce", {"good": GOODS[-max(choices)[2]]}
    return None


cdef tuple build(Survey survey):
    if not is_supplied(survey):
        return None
    at = survey.board.xy(survey.site)
    if survey.project != FORT:
        data = {"at": at, "type": KINDS[survey.project]}
        return ("build", data) if allows(survey.position, "build", data) else None
    for corner in corners_by_danger(survey):
        if allows(survey.position, "fortify", {"at": at, "corner": corner}):
            return "fortify", {"at": at, "corner": corner}
    return None


cdef list corners_by_danger(Survey survey):
    """The corner that faces the nearest rival, and then its two neighbours."""
    cdef int facing = 0
    if survey.target is not None:
        x, y = survey.board.xy(survey.side.capital)
        their_x, their_y = survey.board.xy(survey.target.capital)
        east = (their_x - x) % survey.board.width < survey.board.width // 2
        facing = CORNERS.index(("s" if their_y > y else "n") + ("e" if east else "w"))
    return [CORNERS[(facing + turn) % 4] for turn in (0, 1, 3, 2)]
