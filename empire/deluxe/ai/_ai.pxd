from ..known._known cimport Paths, Piece, Side, Survey, Unit

include "doctrine.pxd"
include "intelligence.pxd"
include "campaign.pxd"
