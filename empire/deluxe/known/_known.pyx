"""What a seat may know, as one compiled module, so that calls between its files are inlined."""

from math import comb, gcd

from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Malloc

from ...errors import OrderRefused

include "pieces.pxi"
include "board.pxi"
include "side.pxi"
include "bases.pxi"
include "passage.pxi"
include "legality.pxi"
include "odds.pxi"
include "paths.pxi"
include "survey.pxi"
include "rehearsal.pxi"
