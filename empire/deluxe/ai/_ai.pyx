"""The computer player, as one compiled module, so that calls between its files are inlined."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Malloc
from libc.string cimport memset

from ..known._known cimport (
    AIR, AIRBASE, ARMOR, BATTLESHIP, BOMBER, Board, Bout, CITY, CRUISER, Chart, Contact,
    Course, DELEGATED, DESTROYER, DRY, EDGE, ENTER, FAR, FIGHTER, Grid, Ground, INFANTRY, LAND,
    MARCH, MARGIN, MOST_MOVES, NEUTRAL, NOWHERE, NO_COURSE, OVERFLY, PIECE_COUNT, Passage, Paths,
    Piece, RESERVE, SEA, SUBMARINE, Side, Squares, Survey, TOUCH_DOWN, TRANSPORT, Town, UNEXPLORED,
    UNJUDGED, Unit, WATER, among, chance, downhill, first_step, footing, foresee, homes, is_fight,
    joined, judge, judge_now, later_steps, loadable, move_of, no_squares, one_step, slow_going,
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
include "staging.pxi"
include "ferries.pxi"
include "warships.pxi"
include "bastions.pxi"
include "aircraft.pxi"
include "sweeps.pxi"
include "production.pxi"
