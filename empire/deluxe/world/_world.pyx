"""The parts of building a world that visit each square many times."""

from math import isqrt

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free

from ..._core cimport Dice

include "relief.pxi"
include "walk.pxi"
