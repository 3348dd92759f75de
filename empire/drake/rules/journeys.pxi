"""Keeping each seat's journeys. Walking them is outside the fold, and logs plain moves."""

# Why a journey ends, beside its owner's word. The others are the codes of refusals.
WAKING = ("arrived", "blocked", "wheat-first", "missing-goods")


cdef read_journey(Position position, Unit unit, dict data):
    to, carry = data["to"], data.get("carry")
    if to not in KINDS_OF_PLACE:
        to = tuple(position.board.xy(position.board.locate(to)))
    if unit.ship is not None or carry is not None and carry not in GOODS:
        raise ValueError("no such journey can be made")
    return Journey(to, carry)


cdef dict set_journey(Position position, dict journeys, str kind, dict data):
    """Take a `goto` or a `wake` of the mover's, and give its report."""
    require_phase(position, kind)
    cdef Unit unit = position.unit(position.sides[position.mover], data["unit"])
    if kind == "wake":
        if unit.id not in journeys or data.get("cause") not in (None, *WAKING):
            raise ValueError("there is no such journey to end")
        return ending(position, unit, journeys.pop(unit.id), data.get("cause"))
    journey = read_journey(position, unit, data)
    journeys.pop(unit.id, None)
    journeys[unit.id] = journey
    return about(position, unit, journey) | {"kind": "goto"}


cdef dict about(Position position, Unit unit, journey):
    return {
        "owner": (<Side?>position.sides[unit.owner]).name,
        "unit": unit.id,
        "at": position.board.xy(unit.square),
        "to": journey.to if type(journey.to) is str else list(journey.to),
        "carry": journey.carry,
    }


cdef dict ending(Position position, Unit unit, journey, cause):
    return about(position, unit, journey) | {"kind": "woke", "cause": cause}


cdef dict overrule(Position position, dict journeys, dict move):
    """Any move but its own ends a journey. The report is for one that a computer has made."""
    if move.get("by") == STANDING or move["unit"] not in journeys:
        return None
    journey = journeys.pop(move["unit"])
    if move.get("by") not in LEVELS:
        return None
    unit = position.unit(position.sides[position.mover], move["unit"])
    return ending(position, unit, journey, "overruled")


cdef drop_the_lost(Position position, tuple journeys):
    """A piece that is gone, or has gone aboard, is on no journey."""
    cdef Unit unit
    afoot = {(unit.owner, unit.id) for unit in position.units if unit.ship is None}
    for seat, own in enumerate(journeys):
        for name in [name for name in own if (seat, name) not in afoot]:
            del own[name]


cdef pack_journeys(Position position, tuple journeys, Packer packer):
    cdef int size = position.board.size
    for side, own in zip(position.sides, journeys):
        packer.put(len(own))
        for name, (to, carry) in own.items():
            packer.put(position.units.index(position.unit(side, name)))
            packer.put(size + KINDS_OF_PLACE.index(to) if type(to) is str
                       else position.board.locate(to))
            packer.put(NOWHERE if carry is None else GOODS.index(carry))


cdef unpack_journeys(Position position, tuple journeys, Unpacker unpacker):
    cdef Unit unit
    cdef int size = position.board.size, place, good
    for seat, own in enumerate(journeys):
        for _ in range(unpacker.take(0, len(position.units))):
            unit = position.units[unpacker.take(0, len(position.units) - 1)]
            place = unpacker.take(0, size + len(KINDS_OF_PLACE) - 1)
            good = unpacker.take(NOWHERE, GOOD_KINDS - 1)
            if unit.owner != seat or unit.ship is not None:
                raise ValueError("the snapshot holds a journey that could not be")
            to = tuple(position.board.xy(place)) if place < size else KINDS_OF_PLACE[place - size]
            own[unit.id] = Journey(to, None if good == NOWHERE else GOODS[good])
