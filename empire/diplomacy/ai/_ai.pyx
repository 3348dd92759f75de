"""The compiled part of the computer players. It is made from `known` alone."""

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING
from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memcpy, memset

from ..._core cimport Dice
from ..known._known cimport (
    ARMY, AUTUMN, AUTUMN_RETREATS, BOARD, BUILD, CAPITAL, CONVOY, COUNTS, DISBAND, FAR, FLEET, HOLD,
    LADEN, LAND, MAX_POWERS, MAX_SITES, MAX_UNITS, MOVE, NEUTRAL, NOWHERE, NO_UNIT, RETREAT,
    SEASONS, SPRING, SUPPORT, WAIVE, WINTER, Actor, Battle, Board, Order, Position, Task, Unit,
    Winter, afloat, got_through, new_order, season, vet, winter_choices,
)

include "promises.pxi"
include "appraisal.pxi"
include "ideas.pxi"
include "guess.pxi"
include "search.pxi"
include "placement.pxi"
include "influence.pxi"
include "adjustments.pxi"
include "revisions.pxi"
include "equilibrium.pxi"
