"""The compiled part of the computer players. It is made from `known` alone."""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memcpy, memset

from ..._core cimport Dice
from ..known._known cimport (
    ARMY, AUTUMN, AUTUMN_RETREATS, BOARD, BUILD, CAPITAL, CONVOY, COUNTS, DISBAND, FAR, FLEET, HOLD,
    LADEN, LAND, MAX_SITES, MAX_UNITS, MOVE, NEUTRAL, NOWHERE, NO_UNIT, RETREAT, SPRING, SUPPORT,
    WINTER, Actor, Battle, Board, Order, Position, Task, Unit, afloat, got_through, new_order,
    season, vet,
)

include "promises.pxi"
include "appraisal.pxi"
include "ideas.pxi"
include "guess.pxi"
include "search.pxi"
