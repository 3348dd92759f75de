"""The parts of building a world that visit each square many times."""

from math import isqrt

from ..._core cimport Dice

include "relief.pxi"
include "walk.pxi"
