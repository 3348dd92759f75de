"""The truth: every power's sealed orders, and the phases that open them."""

cimport cython

from ..._core cimport NOBODY, Packer, State, Unpacker
from ..known._known cimport (
    ARMY, AUTUMN, AUTUMN_RETREATS, BOARD, BUILD, CAPITAL, CONVOY, COUNTS, FLEET, HOLD, LADEN, LAND,
    MAX_UNITS, MOVE, NEUTRAL, NO, NOWHERE, NO_UNIT, REPEATED, RETREAT, SEASONS, SPRING, SUPPORT,
    UNSAID, WINTER, Actor, Battle, Board, Order, Position, Power, Task, Unit, afloat, assign,
    forbid, from_step, got_through, is_retreat, new_order, play_winter, season, succeeded,
    winter_choices,
)

from ...errors import OrderRefused
from ..known import LAST_PHASE, VERBS, phase_name

include "movement.pxi"
include "calendar.pxi"
include "phases.pxi"
