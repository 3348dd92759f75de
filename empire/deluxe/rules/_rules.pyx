"""The truth, as one compiled module, so that calls between its files are inlined."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from cpython.tuple cimport PyTuple_GET_ITEM, PyTuple_GET_SIZE
from libc.stdint cimport uint64_t
from libc.string cimport memchr, memcpy, memset

from ..._core cimport Dice, NOBODY, Packer, State, TypedStep, Unpacker
from ..known._known cimport (
    AFLOAT, AIR, AIRBASE, ARMOR, ASHORE, AWAKE, BOARD, BOMB, BOMBER, Board, Bout, CITY, CITY_SIGHT,
    CLEAR, CONQUER, Chart, Contact, Course, DELEGATED, EDGE, ENTER, ESCORT, EVERY_PROFILE, EXPLORE,
    FERRY, GOTO, Ground, INFANTRY, LoggedMove, MARGIN, Move, NEUTRAL, NOWHERE, OVERFLY, PATROL,
    PIECE_COUNT, Passage, Piece, SEA, SENTRY, Side, Standing, TOUCH_DOWN, Terms, Town, UNEXPLORED,
    UNTIL_REPAIRED, Unit, WATER, advances, among, chance, check, check_move, city_bout, consignment,
    count_eyes, course_of, disembark, embark, eyes_for, first_step, footing, is_barred, is_fight,
    is_for_a_city, judge_now, later_steps, new_contact, read_move, roster_key, step_cost, unit_bout,
)

from ..._core import LAST_TURN
from ...reading.fields import fault
from ...ruleset import STANDING, UNTOLD
from ..known import BY_NAME, PIECES, STANDING_ORDERS

include "war.pxi"
include "sight.pxi"
include "forces.pxi"
include "posting.pxi"
include "combat.pxi"
include "movement.pxi"
include "turns.pxi"
include "placement.pxi"
include "snapshot.pxi"
include "state.pxi"
