# The fields of each part, and the functions that `rules` and `ai` may call.

cimport cython

from ..._core cimport Packer, Unpacker

include "board.pxd"
include "position.pxd"
include "order.pxd"
include "legality.pxd"
include "winter.pxd"
include "power.pxd"
include "battle.pxd"
