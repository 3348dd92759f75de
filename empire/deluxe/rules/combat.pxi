# Fights, and what follows from them: advances, conquests and bombings.


cdef bint attack(War war, Unit attacker, int square) except -1:
    """Fight for a square and spend the move. True if the attacker now stands on it."""
    cdef Side side = war.sides[attacker.owner]
    cdef bint may_advance = advances(side, attacker, square, attacker.moves)
    cdef Dice dice = dice_for(war, square)
    cdef City city = war.cities.get(square)
    cdef Unit defender = occupant(war, square) if city is None else champion(war, city)
    cdef int foe = city.owner if defender is None else defender.owner
    cdef int origin = attacker.square
    cdef bint watched = is_watched(war, attacker, foe)
    attacker.moves -= 1
    if defender is None:
        fight_city(war, attacker, city, dice, watched)
    elif fight_unit(war, attacker, defender, dice, watched) and may_advance:
        attacker.moves -= step_cost(side, attacker, square) - 1
        shift(war, attacker, square, None)
    if watched and attacker.square != origin:
        # The foe saw it go, though what it saw with may be gone too.
        (<Side?>war.sides[foe]).forget(origin)
    if attacker.square != NOWHERE:
        show_survivor(war, attacker, foe)
    return attacker.square == square


cdef bint is_watched(War war, Unit unit, int foe) except -1:
    if foe == NEUTRAL or occupant(war, unit.square) is not unit:
        return False
    return (<Side?>war.sides[foe]).vision(unit.square) & unit.piece.profile != 0


cdef Dice dice_for(War war, int square):
    """Each fight has a stream of its own, so that no roll depends on a fight out of sight."""
    count = war.fights[square] = war.fights.get(square, 0) + 1
    war.expose("rolled dice")
    return war.dice(f"dice/{war.turn}/{war.mover}/{war.board.label(square)}/{count}")


cdef Bout exchange_fire(Bout bout, Dice dice) except *:
    while bout.attacker_hits > 0 and bout.defender_hits > 0:
        if dice.below(bout.attack + bout.defence) < bout.attack:
            bout.defender_hits = max(0, bout.defender_hits - bout.attacker_shot)
        else:
            bout.attacker_hits = max(0, bout.attacker_hits - bout.defender_shot)
    return bout


cdef Unit champion(War war, City city):
    """Under the house rule, the piece inside with the most hits, the oldest on a tie."""
    cdef Unit unit, best = None
    if war.terms.garrison_defends and city.owner != NEUTRAL:
        for unit in (<Side?>war.sides[city.owner]).garrison(city.square):
            if best is None or unit.hits > best.hits:
                best = unit
    return best


cdef bint fight_unit(War war, Unit attacker, Unit defender, Dice dice, bint watched) except -1:
    cdef int square = defender.square
    cdef Bout bout = unit_bout(
        war.terms, attacker, defender.piece, defender.owner, defender.hits, war.chart.at(square)
    )
    cdef Bout after = exchange_fire(bout, dice)
    attacker.hits, defender.hits = after.attacker_hits, after.defender_hits
    if war.reports is not None:
        exact = defender.piece.hits == 1 or is_watched(war, defender, attacker.owner)
        if not exact:
            truth = attackers_prospect(bout, bout.defender_hits, True)
            war.report(UNTOLD, truth | {"kind": "odds"})
        prospect = attackers_prospect(bout, reckoned_hits(war, defender, attacker.owner), exact)
        report_fight(war, "attacked", attacker, defender, square, prospect)
        prospect = defenders_prospect(war, bout, attacker, defender.owner, watched)
        report_fight(war, "defended", defender, attacker, square, prospect)

    cdef Unit winner = attacker if attacker.hits else defender
    cdef Unit loser = defender if attacker.hits else attacker
    (<Side?>war.sides[winner.owner]).kills[loser.piece.index] += 1
    destroy(war, loser, None)
    shed_cargo(war, winner)
    if winner is defender:
        # On the first turn, its moves were dealt before this damage.
        defender.moves = min(defender.moves, defender.allowance())
        show_survivor(war, defender, attacker.owner)
    elif attacker.allowance() < attacker.piece.move:
        attacker.moves = 0  # crippled to one move a turn, which the attack has used
    return winner is attacker


cdef int reckoned_hits(War war, Unit enemy, int seat) except -1:
    """As the seat last saw them, or else all. The true number would give away unseen damage."""
    cdef Contact contact = (<Side?>war.sides[seat]).contact_at(enemy.square)
    known = contact is not None and contact.piece is enemy.piece and contact.owner == enemy.owner
    return contact.hits if known else enemy.piece.hits


cdef dict attackers_prospect(Bout bout, int enemy_hits, bint exact):
    bout.defender_hits = enemy_hits
    wins, cases = chance(bout)
    return {"chance": wins / cases, "exact": exact}


cdef dict defenders_prospect(War war, Bout bout, Unit attacker, int seat, bint watched):
    bout.attacker_hits = reckoned_hits(war, attacker, seat)
    wins, cases = chance(bout)
    return {"chance": (cases - wins) / cases, "exact": watched or attacker.piece.hits == 1}


cdef report_fight(War war, str kind, Unit unit, Unit enemy, int square, dict prospect):
    war.report(unit.owner, {
        "kind": kind,
        "unit": unit.id,
        "type": enemy.piece.name,
        "owner": war.seats[enemy.owner],
        "at": war.board.xy(square),
        "won": unit.hits > 0,
        "hits": unit.hits,
        "enemy_hits": enemy.hits,
    } | prospect)


cdef show_survivor(War war, Unit unit, int foe):
    """Onlookers see its damage, and its foe knows where it is, even if blind to it."""
    observe_all(war, unit.square)
    if foe != NEUTRAL and occupant(war, unit.square) is unit:
        glimpse(war, war.sides[foe], unit)


cdef fight_city(War war, Unit attacker, City city, Dice dice, bint watched):
    cdef Bout bout = city_bout(war.terms, attacker, city.owner)
    attacker.hits = exchange_fire(bout, dice).attacker_hits
    if war.reports is not None:
        report_siege(war, attacker, city, bout, watched)
    if attacker.hits == 0:
        if city.owner != NEUTRAL:
            (<Side?>war.sides[city.owner]).kills[attacker.piece.index] += 1
        destroy(war, attacker, None)
    elif attacker.piece is BOMBER:
        bomb(war, city, dice)
    else:
        conquer(war, attacker, city)


cdef report_siege(War war, Unit attacker, City city, Bout bout, bint watched):
    cdef bint won = attacker.hits > 0, bombing = attacker.piece is BOMBER
    place = {"city": city.name, "at": war.board.xy(city.square)}
    war.report(attacker.owner, place | {
        "kind": "bombed" if bombing and won else "captured" if won else "repulsed",
        "unit": attacker.id,
        "owner": war.terms.owner_name(city.owner),
    } | attackers_prospect(bout, bout.defender_hits, True))
    if city.owner != NEUTRAL:
        war.report(city.owner, place | {
            "kind": "city-bombed" if bombing and won else "city-lost" if won else "city-held",
            "type": attacker.piece.name,
            "owner": war.seats[attacker.owner],
        } | defenders_prospect(war, bout, attacker, city.owner, watched))


cdef bomb(War war, City city, Dice dice):
    """Only the owner learns what was hit, as nobody sees inside a city."""
    cdef Side side = war.sides[city.owner]
    cdef Town town = side.towns[city.square]
    cdef Unit unit
    inside = [unit for unit in side.units.values() if unit.square == city.square]
    if inside:
        destroy(war, inside[dice.below(len(inside))], "bombed")
    else:
        town.work = 0
        war.report(city.owner, {
            "kind": "work-lost",
            "city": city.name,
            "at": war.board.xy(city.square),
            "type": town.building.name,
        })


cdef conquer(War war, Unit attacker, City city):
    cdef Unit remnant
    if city.owner != NEUTRAL:
        for unit in (<Side?>war.sides[city.owner]).garrison(city.square):
            destroy(war, unit, "city-fell")
    hand_over(war, city, attacker.owner)
    cdef Town town = (<Side?>war.sides[attacker.owner]).towns[city.square]
    pass_on_orders(attacker, town)
    if attacker.piece is ARMOR and attacker.hits == ARMOR.hits:
        remnant = enlist(war.sides[attacker.owner], INFANTRY)
        remnant.moves = 0
        take_first_orders(war.sides[attacker.owner], town, remnant)
        deploy(war, remnant, city.square)
        war.report(attacker.owner, {
            "kind": "occupied",
            "unit": remnant.id,
            "city": city.name,
            "at": war.board.xy(city.square),
        })
    remove(war, attacker)
