"""The truth: the position, with the dice to come."""

cimport cython

from ..._core cimport NOBODY, Dice, Packer, State, Unpacker
from ..known._known cimport (
    AIRPLANE, GOOD_KINDS, LAND, MERCHANT, NOWHERE, UNIT_KINDS, WHEAT, Board, Position, Side, Unit,
    begin_turn, carrier, footing, populate, room_for_capitals, settle, take_step,
)

from ..._core import LAST_TURN
from ...errors import OrderRefused
from ...reading.fields import fault
from ..known import CORNERS, GOODS, TURN_ENDERS, UNITS

include "placement.pxi"
include "snapshot.pxi"
include "turns.pxi"
