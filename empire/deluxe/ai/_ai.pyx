"""The computer player, as one compiled module, so that calls between its files are inlined."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free

from ..known._known cimport (
    AIR, AIRBASE, ARMOR, BOMBER, Board, Bout, BATTLESHIP, CITY, COVER, CRUISER, Chart, Contact, Course, DELEGATED,
    DESTROYER, DRY, EDGE, ENTER, FAR, FIGHTER, Grid, INFANTRY, LAND, MARCH, NEUTRAL, NOWHERE,
    NO_COURSE, PIECE_COUNT, Passage, Paths, Piece, RESERVE, SEA, SUBMARINE, Side, Squares, Survey,
    TOUCH_DOWN, TRANSPORT, Town, UNEXPLORED, Unit, WATER, among, chance, downhill, footing, foresee,
    homes, is_fight, joined, judge, judge_now, loadable, move_of, no_squares, one_step, slow_going,
    survey_of,
)

from ...errors import OrderRefused
from ...ruleset import Step
from ..known import PIECES

include "doctrine.pxi"
include "intelligence.pxi"
include "campaign.pxi"
include "tactics.pxi"
include "assignment.pxi"
include "troops.pxi"
include "helm.pxi"
include "ferries.pxi"
include "warships.pxi"
include "aircraft.pxi"
include "production.pxi"
