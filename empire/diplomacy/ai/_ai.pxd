cimport cython

from ..._core cimport Dice
from ..known._known cimport MAX_POWERS, MAX_SITES, MAX_UNITS, Battle, Position, Task

include "promises.pxd"
include "appraisal.pxd"
include "ideas.pxd"
include "weights.pxd"
