"""What a power may know: the board, the position, its own orders, and what any orders would do."""

cimport cython
from cpython.unicode cimport PyUnicode_GET_LENGTH, PyUnicode_READ_CHAR
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from ..._core cimport Packer, Unpacker

from ...errors import OrderRefused
from .collation import sort_key

include "board.pxi"
include "position.pxi"
include "order.pxi"
include "notation.pxi"
include "convoys.pxi"
include "legality.pxi"
include "choices.pxi"
include "winter.pxi"
include "power.pxi"
include "battle.pxi"
include "deployment.pxi"
