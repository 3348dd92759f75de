"""The compiled part of imagining a world: its land, and what each seat remembers of it."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free

from ..._core cimport Dice
from ..known._known cimport (
    Board, CITY, CLEAR, Chart, Contact, DRY, EDGE, FOREST, Ground, MARGIN, MOUNTAIN, NOWHERE, Piece,
    RIVER, ROUGH, Side, Standing, Survey, Town, UNEXPLORED, Unit, WATER, among, new_contact,
)
from ..rules._rules cimport City, War

from ..known import PIECES, STANDING_ORDERS

include "land.pxi"
include "memory.pxi"
