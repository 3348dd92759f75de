"""The Deluxe state as the fold sees it: one method that takes any primitive step."""

from .._core cimport Packer, Unpacker
from .forces cimport deploy, destroy, disembark, embark, enlist, remove
from .legality cimport check, loadable
from .movement cimport move
from .pieces cimport AIRBASE, Piece
from .placement cimport place_position
from .side cimport AWAKE, GOTO, SENTRY, Side, Terms, Town, Unit
from .snapshot cimport pack_war, unpack_war
from .turns cimport end_turn, put_out, settle
from .war cimport War

from ..ruleset import STANDING
from .pieces import BY_NAME


cdef class DeluxeState(War):
    def __init__(self, Terms terms not None, dict position, bytes secret, int max_turns):
        War.__init__(self, terms.seats, secret, max_turns)
        self.terms = terms
        self.glimpsed, self.fights = {}, {}
        place_position(self, position)
        settle(self)

    cpdef apply(self, int seat, str kind, dict data):
        if seat != self.mover:
            raise ValueError("every step is the mover's")
        cdef Side side = self.sides[seat]
        path = check(side, kind, data)
        cdef Unit unit = side.units.get(data.get("unit"))
        if kind == "move":
            if data.get("by") != STANDING:
                unit.stand(AWAKE)
            move(self, side, unit, path)
        elif kind == "end":
            end_turn(self, side)
        elif kind == "build":
            self.build(side, side.towns[self.board.locate(data["city"])], BY_NAME[data["type"]])
        elif kind == "resign":
            put_out(self, side, "resigned")
        elif kind == "load" or kind == "unload":
            self.tranship(side, unit, kind == "load")
        elif kind == "airbase":
            self.make_airbase(side, unit)
        elif kind == "disband":
            destroy(self, unit, "disbanded")
        else:
            self.post(unit, kind, data)
        settle(self)

    cdef build(self, Side side, Town town, Piece piece):
        if piece is not town.building:
            town.building, town.work, town.repeating = piece, 0, False
        self.report(side.seat, {
            "kind": "building",
            "city": town.name,
            "at": self.board.xy(town.square),
            "type": piece.name,
            "turns_left": side.build_time(town) - town.work,
        })

    cdef tranship(self, Side side, Unit ship, bint loading):
        cdef Unit unit
        cdef list units = loadable(side, ship) if loading else list(ship.cargo)
        for unit in units:
            unit.stand(AWAKE)
            if loading:
                embark(unit, ship)
                unit.skipped = True
            else:
                disembark(unit)
        self.report(side.seat, {
            "kind": "loaded" if loading else "unloaded",
            "unit": ship.id,
            "at": self.board.xy(ship.square),
            "cargo": [unit.id for unit in units],
        })

    cdef make_airbase(self, Side side, Unit unit):
        cdef Unit airbase = enlist(side, AIRBASE)
        cdef int square = unit.square
        self.report(side.seat, {
            "kind": "airbase", "unit": airbase.id, "was": unit.id, "at": self.board.xy(square)
        })
        # It takes the square before the unit leaves, so that sight around it never lapses.
        side.afield[square] = None
        deploy(self, airbase, square)
        remove(self, unit)

    cdef post(self, Unit unit, str kind, dict data):
        """Set or lift a standing order."""
        fields = {"kind": kind, "unit": unit.id, "at": self.board.xy(unit.square)}
        if kind == "goto":
            unit.stand(GOTO, self.board.locate(data["to"]))
            fields["to"] = self.board.xy(unit.goal)
            if data.get("by") == STANDING:
                fields["kind"] = "turned-back"
        elif kind == "sentry":
            unit.stand(SENTRY)
        elif kind == "skip":
            unit.skipped = True
        else:
            unit.stand(AWAKE)
            fields.update(kind="woke", cause=data.get("cause"))
        self.report(unit.owner, fields)

    cpdef pack(self, Packer packer):
        pack_war(self, packer)

    cpdef unpack(self, Unpacker unpacker):
        unpack_war(self, unpacker)
