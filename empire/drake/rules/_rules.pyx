"""The truth: the position, with the dice to come and each seat's journeys."""

cimport cython

from ..._core cimport NOBODY, Dice, Packer, State, Unpacker
from ..known._known cimport (
    AIRPLANE, GOOD_KINDS, LAND, MERCHANT, NOWHERE, UNIT_KINDS, WHEAT, Board, Position, Side, Unit,
    begin_turn, carrier, footing, populate, room_for_capitals, settle, take_step,
)

from ..._core import LAST_TURN
from ...errors import OrderRefused
from ...reading.fields import fault
from ...ruleset import LEVELS, STANDING
from ..known import CORNERS, GOODS, TURN_ENDERS, UNITS, require_phase
from ..known.viewpoint import KINDS_OF_PLACE, Journey

include "journeys.pxi"
include "placement.pxi"
include "snapshot.pxi"
include "turns.pxi"
