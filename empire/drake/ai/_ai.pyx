"""The compiled part of the computer player. It is made from `known` alone."""

cimport cython

from ..known._known cimport (
    AIRPLANE, ARMY, BATTLESHIP, BOMB, CHEMICALS, FAR, FORT, GOOD_KINDS, MERCHANT, MOST_SQUARES,
    NOWHERE, POPULATION, SEAPORT, WHEAT, Board, Position, Route, Side, Unit, allows, gatekeeper,
    is_ship, may_enter, may_stop, stands, takes,
)

from ..known import CORNERS, DIRECTIONS, FED_PER_WHEAT, GOODS, KINDS

include "temper.pxi"
include "survey.pxi"
include "rivals.pxi"
include "capitals.pxi"
include "sites.pxi"
include "economy.pxi"
include "people.pxi"
include "roster.pxi"
include "fleet.pxi"
include "armies.pxi"
include "airplanes.pxi"
include "choice.pxi"
include "appraisal.pxi"
