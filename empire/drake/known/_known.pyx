"""What every seat knows: all that lies on the table, and what each step would do to it."""

from collections import namedtuple

cimport cython
from libc.string cimport memset

from ...errors import OrderRefused
from ...reading.text import quote

include "board.pxi"
include "pieces.pxi"
include "position.pxi"
include "action.pxi"
include "movement.pxi"
include "cargo.pxi"
include "industry.pxi"
include "seats.pxi"
include "legality.pxi"
include "routes.pxi"
include "homes.pxi"
