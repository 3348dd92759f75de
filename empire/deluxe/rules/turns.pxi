# The passing of turns: production, repair and fuel, and how seats and the game end.


cdef end_turn(War war, Side side):
    cdef Unit unit
    cdef list aircraft = []  # set apart, since one that crashes leaves `units`
    for unit in side.units.values():
        unit.skipped = False
        if unit.piece.domain == AIR:
            aircraft.append(unit)
        else:
            unit.moves = 0
    for unit in aircraft:
        burn(war, side, unit, unit.moves)
        unit.moves = 0
    pass_turn(war)


cdef pass_turn(War war):
    """Hand the move to the next seat in play. There must be one."""
    cdef Side side
    cdef int seat = war.mover + 1
    war.expose("ended the turn")
    while not war.in_play(seat % len(war.sides)):
        seat += 1
    if seat >= len(war.sides):
        if war.turn >= (war.max_turns or LAST_TURN):
            most = max([side.cities for side in war.sides])
            war.finish(
                [side.seat for side in war.sides if side.cities == most and not side.out],
                "turn-limit",
            )
            return
        war.next_turn()
        for side in war.sides:
            side.turn = war.turn
            fade(side)
    war.mover = seat % len(war.sides)
    if war.turn > 1:  # on the first turn, everything is as the scenario says
        begin_turn(war, war.sides[war.mover])
    begin_afresh(war)


cdef begin_turn(War war, Side side):
    cdef Unit unit
    cdef City city
    for unit in side.units.values():
        if unit.hits < unit.piece.hits and side.in_city(unit):
            unit.hits += 1
        unit.moves = unit.allowance()
        stowed = unit.holder is not None and unit.piece.troop
        if unit.standing == SENTRY and not stowed and side.enemies_in_sight(unit):
            wake(war, unit, "enemy")
        elif unit.standing == UNTIL_REPAIRED and unit.hits == unit.piece.hits:
            wake(war, unit, "repaired")
    for city in war.cities.values():
        if city.owner == side.seat:
            produce(war, side, side.town_at(city.square))


cdef produce(War war, Side side, Town town):
    town.work += 1
    if town.work < side.build_time(town):
        return
    town.work, town.repeating = 0, True
    cdef Unit unit = enlist(side, town.building)
    deploy(war, unit, town.square)
    take_first_orders(side, town, unit)
    if war.reports is None:
        return
    war.report(side.seat, {
        "kind": "built",
        "unit": unit.id,
        "type": unit.piece.name,
        "city": town.name,
        "at": war.board.xy(town.square),
    })


cdef put_out(War war, Side side, str cause):
    cdef Unit unit
    cdef City city
    cdef Side other
    side.out = True
    for other in war.sides:
        other.departed |= 1 << side.seat
    war.report(NOBODY, {"kind": "out", "owner": war.seats[side.seat], "cause": cause})
    # Passengers go first, since a unit must be empty to be removed.
    for passengers in (True, False):
        for unit in list(side.units.values()):
            if (unit.holder is not None) == passengers:
                remove(war, unit)
    for city in war.cities.values():
        if city.owner == side.seat:
            hand_over(war, city, NEUTRAL)


cdef settle(War war):
    """After any order: put out the beaten, end a game that is won, and move on if need be."""
    cdef Side side
    cdef int standing = 0, share = war.terms.victory_share
    if war.winners is not None:
        return
    for side in war.sides:
        if not side.out and side.cities == 0 and side.troops == 0:
            put_out(war, side, "beaten")
        standing += not side.out
    if standing < 2:
        winners = [side.seat for side in war.sides if not side.out]
        war.finish(winners, "conquest" if winners else "no-survivors")
        return
    if war.goal and (holder := goal_holder(war)) != NEUTRAL:
        war.finish([holder], "goal")
        return
    if share:
        winners = [
            side.seat for side in war.sides
            if side.cities and 100 * side.cities >= share * len(war.cities)
        ]
        if winners:
            war.finish(winners, "victory-share")
            return
    if not war.in_play(war.mover):
        pass_turn(war)


cdef int goal_holder(War war) except? -1:
    cdef int holder = (<City?>war.cities[war.goal[0]]).owner
    for square in war.goal:
        if (<City?>war.cities[square]).owner != holder:
            return NEUTRAL
    return holder
