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
    if not is_fight(judge_now(side, unit, square)):
        raise OrderRefused(
            "no-target",
            f"{unit.id} sees nothing to attack at {side.board.label(square)}. "
            f"`empire map --around {unit.id}` shows what is near.",
        )
    return square, chance(foresee(side, unit, square))


def assault_odds(Side side not None, Unit unit not None, int square):
    """The same chance, for a known city that may yet be far off."""
    return chance(city_bout(side.terms, unit, (<Town?>side.towns[square]).owner))
