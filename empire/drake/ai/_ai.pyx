"""The compiled part of the computer player. It is made from `known` alone."""

cimport cython

from ..known._known cimport (
    AIRPLANE, ARMY, BATTLESHIP, BOMB, FAR, FORT, GOOD_KINDS, MERCHANT, NOWHERE, POPULATION, SEAPORT,
    WHEAT, Position, Side, Unit, allows, gatekeeper, is_ship, may_enter, may_stop, stands, takes,
)

from ..known import CORNERS, DIRECTIONS, FED_PER_WHEAT, GOODS, KINDS

include "survey.pxi"
include "economy.pxi"
include "people.pxi"
include "fleet.pxi"
include "armies.pxi"
include "airplanes.pxi"
include "choice.pxi"
