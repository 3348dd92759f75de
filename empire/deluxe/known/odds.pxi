# The ratings in a fight, and the exact chance that follows from them.

cdef enum:
    CITY_DEFENCE = 2
    CITY_HITS = 1
    CITY_SHOT = 1


cdef Bout unit_bout(
    Terms terms, Unit attacker, Piece piece, int owner, int hits, int ground
) except *:
    cdef Piece assailant = attacker.piece
    cdef int attack = assailant.attack, defence = piece.defence
    if assailant.domain == SEA and piece.domain == AIR:
        attack = 1
    if assailant is BOMBER and piece is FIGHTER:
        attack = 1
    if assailant is FIGHTER and piece is BOMBER:
        defence = 1
    if piece.domain == LAND:
        if among(ground, COVER) and assailant is not INFANTRY:
            defence *= 2
        if assailant.bombards:
            defence //= 2
    return handicapped(terms, attacker, attack, owner, defence, hits, piece.shot)


cdef Bout city_bout(Terms terms, Unit attacker, int owner) except *:
    cdef int attack = attacker.piece.attack
    return handicapped(terms, attacker, attack, owner, CITY_DEFENCE, CITY_HITS, CITY_SHOT)


cdef Bout handicapped(
    Terms terms, Unit attacker, int attack, int owner, int defence, int hits, int shot
) except *:
    # To divide one side's rating is to multiply the other's, which keeps to whole numbers.
    attack *= 100 if owner == NEUTRAL else terms.combat[owner]
    defence *= terms.combat[attacker.owner]
    return Bout(attack, defence, attacker.hits, attacker.piece.shot, hits, shot)


cdef Bout foresee(Side side, Unit attacker, int square) except *:
    """The fight for a city or a contact, as the seat knows it."""
    if side.chart.at(square) == CITY:
        return city_bout(side.terms, attacker, side.town_at(square).owner)
    cdef Contact enemy = side.contact_at(square)
    return unit_bout(
        side.terms, attacker, enemy.piece, enemy.owner, enemy.hits, side.chart.at(square)
    )


cdef tuple chance(Bout bout):
    """The attacker's chance as (numerator, denominator)."""
    # Had the fight run for its longest, the winner is whoever landed the blows it needs.
    needed = -(-bout.defender_hits // bout.attacker_shot)
    rounds = needed - (-bout.attacker_hits // bout.defender_shot) - 1
    cdef object attack = bout.attack, defence = bout.defence, blows
    wins = 0
    for blows in range(needed, rounds + 1):
        wins += comb(rounds, blows) * attack ** blows * defence ** (rounds - blows)
    cases = (attack + defence) ** rounds
    common = gcd(wins, cases)
    return wins // common, cases // common


def odds(Side side not None, Unit unit not None, str direction):
    """The square attacked, and the chance of winning there as (numerator, denominator)."""
    check_move(side, unit, course_of([direction]))
    cdef int square = side.board.beside(unit.square, direction)
    return square, odds_at(side, unit, square)


def odds_at(Side side not None, Unit unit not None, int square):
    """The same chance, however far off the target is, and whatever moves the unit has left."""
    cdef Contact enemy = side.contact_at(square)
    cdef Town town = side.town_at(square)
    if (enemy is None or not enemy.visible) and (town is None or town.owner == side.seat):
        raise OrderRefused(
            "no-target",
            f"{unit.id} sees nothing to attack at {side.board.label(square)}. "
            f"`empire map --around {unit.id}` shows what is near.",
        )
    cdef Passage passage = judge(side, unit, square, unit.piece.move, None)
    if not is_fight(passage):
        raise OrderRefused(
            "illegal-move",
            f"{unit.id} cannot attack there: {obstacle(side, unit, square, passage)}. "
            f"`empire legal {unit.id}` lists what it can do.",
        )
    return chance(foresee(side, unit, square))


def supposed_odds(Piece attacker not None, Piece defender, str symbol not None):
    """The chance between whole pieces with no handicaps, or against an enemy's city for None.

    It is None if the defender could not be on that terrain, or could not be attacked there.
    """
    cdef Terms terms = Terms(("", ""), (100, 100), (100, 100), ("", ""), False, False, 0, 0)
    cdef Side side = Side(0, terms, Board(1, 1))
    cdef Unit unit = Unit(attacker, 0, 1)
    cdef int square = side.board.square(0, 0)
    cdef Ground ground = Chart(side.board, [symbol]).at(square)
    cdef Contact enemy
    if defender is None:
        side.discover(square, "").owner = 1
    elif among(ground, footing(defender)):
        side.chart.draw(square, ground)
        enemy = new_contact(defender, 1, square)
        enemy.hits, enemy.visible = defender.hits, True
        side.note(enemy)
    return chance(foresee(side, unit, square)) if is_fight(judge_now(side, unit, square)) else None


def assault_odds(Side side not None, Unit unit not None, int square):
    """The same chance, for a known city that may yet be far off."""
    return chance(city_bout(side.terms, unit, (<Town?>side.towns[square]).owner))
