cimport cython

from ..._core cimport Dice
from ..known._known cimport MAX_SITES, MAX_UNITS, Battle, Position, Task

include "appraisal.pxd"
include "ideas.pxd"
