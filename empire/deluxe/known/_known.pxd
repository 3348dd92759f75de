cimport cython
from cpython.list cimport PyList_GET_ITEM
from libc.stdint cimport uint64_t

from ..._core cimport TypedStep

# Inline methods skip the None checks only for fields that their own `__cinit__` sets for good.

include "pieces.pxd"
include "board.pxd"
include "grid.pxd"
include "forces.pxd"
include "course.pxd"
include "side.pxd"
include "bases.pxd"
include "passage.pxd"
include "legality.pxd"
include "odds.pxd"
include "paths.pxd"
include "survey.pxd"
