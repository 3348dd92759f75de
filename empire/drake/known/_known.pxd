# The fields of each part, and the functions that `rules` and `ai` may call.

cimport cython

include "board.pxd"
include "pieces.pxd"
include "position.pxd"
include "passage.pxd"
include "action.pxd"
include "seats.pxd"
include "legality.pxd"
include "routes.pxd"
