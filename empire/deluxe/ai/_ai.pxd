from ..known._known cimport Field, Piece, Side, Survey, Unit

include "doctrine.pxd"
include "intelligence.pxd"
include "campaign.pxd"
