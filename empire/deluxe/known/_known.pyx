"""What a seat may know, as one compiled module, so that calls between its files are inlined."""

from math import comb, gcd
from sys import intern

cimport cython
from cpython.bytes cimport PyBytes_GET_SIZE
from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Malloc
from cpython.unicode cimport PyUnicode_AsUTF8AndSize, PyUnicode_DecodeASCII
from libc.string cimport memchr, memcmp, memcpy, memset

from ..._core import REFEREE
from ...errors import OrderRefused
from ...ruleset import STANDING

include "pieces.pxi"
include "board.pxi"
include "grid.pxi"
include "forces.pxi"
include "course.pxi"
include "side.pxi"
include "bases.pxi"
include "passage.pxi"
include "legality.pxi"
include "odds.pxi"
include "paths.pxi"
include "survey.pxi"
include "rehearsal.pxi"
