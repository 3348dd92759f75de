"""The compiled part of orders. The fold never finds a route, so all this may be improved."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Realloc

from ..known._known cimport (
    AIR, ARMOR, AWAKE, BOARD, Board, CITY, CONQUER, Contact, Course, DRY, EDGE, ENTER, ESCORT,
    EXPLORE, FAR, FERRY, FIGHTER, GOTO, Grid, Ground, INFANTRY, MARCH, MOST_COST, NOWHERE,
    NO_COURSE, OVERFLY, Passage, Paths, Piece, RESERVE, SENTRY, Side, Survey, TOO_SLOW, TOUCH_DOWN,
    TRANSPORT, Town, UNEXPLORED, Unit, WATER, among, check_move, directions_of, footing, homes,
    is_barred, is_fight, joined, judge, judge_now, needs_orders, objection, objection_to_building,
    one_step, slow_going, step_cost, survey_of,
)

from ...errors import OrderRefused
from ..known import DIRECTIONS, PIECES

include "census.pxi"
include "aims.pxi"
include "search.pxi"
include "navigator.pxi"
include "ferries.pxi"
include "reach.pxi"
include "legal.pxi"
