cimport cython

from ..known._known cimport (
    GOOD_KINDS, MOST_SEATS, MOST_SQUARES, UNIT_KINDS, Board, Position, Route, Side, Unit,
)

include "weights.pxd"
include "temper.pxd"
include "survey.pxd"
include "people.pxd"
