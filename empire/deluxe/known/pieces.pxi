# The eleven pieces: the one table that the rules, the help and the rulebook draw from.


cdef class Piece:
    def __init__(self, name, letter, domain, ratings, build, *, sees=AFLOAT | ASHORE, profile=0,
                 fuel=0, hold=0, hold_per_hit=0, carries=(), places=1, bombards=False):
        self.name, self.letter, self.domain = name, letter, domain
        self.move, self.hits, self.shot, self.attack, self.defence, self.sight = ratings
        self.first, self.repeat = build
        self.sees = sees
        self.profile = profile or (AFLOAT if domain == SEA else ASHORE)
        self.fuel = fuel
        self.hold, self.hold_per_hit, self.carries = hold, hold_per_hit, carries
        self.places = places
        self.bombards = bombards
        self.troop = self.domain == LAND and self.move > 0

    cdef bint can_carry(self, Piece piece) except -1:
        for each in self.carries:  # `in` would try to compare them as well
            if each is piece:
                return True
        return False

    @property
    def is_ship(self):
        return self.domain == SEA

    @property
    def blind_to(self):
        if not self.sees & SUBMERGED:
            return "submarines"
        return "" if self.sees & ASHORE else "land and air units"


# Ratings are (move, hits, shot, attack, defence, sight); build times are (first, repeat).
INFANTRY = Piece("infantry", "I", LAND, (1, 1, 1, 2, 2, 1), (6, 5))
ARMOR = Piece("armor", "A", LAND, (2, 2, 1, 2, 2, 1), (12, 10), places=2)
FIGHTER = Piece("fighter", "F", AIR, (6, 1, 1, 2, 2, 2), (12, 10), fuel=18)
BOMBER = Piece("bomber", "M", AIR, (4, 1, 2, 2, 2, 2), (12, 10), fuel=24)
AIRBASE = Piece("airbase", "H", LAND, (0, 1, 1, 0, 2, CITY_SIGHT), (0, 0),
                sees=EVERY_PROFILE, hold=8, carries=(FIGHTER, BOMBER))
TRANSPORT = Piece("transport", "T", SEA, (2, 3, 1, 1, 1, 1), (30, 25),
                  hold=6, hold_per_hit=2, carries=(INFANTRY, ARMOR))
DESTROYER = Piece("destroyer", "D", SEA, (3, 3, 1, 2, 2, 1), (24, 20), sees=EVERY_PROFILE)
SUBMARINE = Piece("submarine", "S", SEA, (2, 2, 3, 2, 1, 1), (24, 20),
                  sees=AFLOAT | SUBMERGED, profile=SUBMERGED)
CRUISER = Piece("cruiser", "R", SEA, (2, 8, 2, 2, 2, 1), (42, 35),
                sees=EVERY_PROFILE, bombards=True)
BATTLESHIP = Piece("battleship", "B", SEA, (2, 12, 3, 2, 2, 1), (60, 50),
                   sees=EVERY_PROFILE, bombards=True)
CARRIER = Piece("carrier", "C", SEA, (2, 8, 1, 1, 2, 1), (48, 40),
                hold=8, hold_per_hit=1, carries=(FIGHTER,))

PIECES = (INFANTRY, ARMOR, AIRBASE, FIGHTER, BOMBER,
          TRANSPORT, DESTROYER, SUBMARINE, CRUISER, BATTLESHIP, CARRIER)
for index, piece in enumerate(PIECES):
    assert piece.move <= MOST_MOVES
    (<Piece>piece).index = index

BY_NAME = {piece.name: piece for piece in PIECES}
