cimport cython

include "pieces.pxd"
include "board.pxd"
include "side.pxd"
include "bases.pxd"
include "passage.pxd"
include "legality.pxd"
include "odds.pxd"
include "paths.pxd"
include "survey.pxd"
