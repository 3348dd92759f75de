cimport cython

from ..known._known cimport Contact, Grid, Paths, Piece, Side, Squares, Survey, Unit

include "weights.pxd"
include "doctrine.pxd"
include "intelligence.pxd"
include "campaign.pxd"
