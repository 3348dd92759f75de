"""The other seats' cities and forces: what is in sight, and as much more as fits the turn."""

from collections import Counter

from ..._core import Dice
from ...reading.fields import fault
from ...ruleset import Json
from ..known import BY_NAME, NEUTRAL_OWNER, Chart, Piece
from .reading import Seen

TURNS_SQUARED_A_CITY = 500  # a computer holds about 1 + turn * turn / this
UNITS_A_CITY = range(2, 6)  # within this, as many as the seat itself has
ROAMING = 6  # how far from a city its pieces are found
FRESH = 6  # turns for which a neutral city is taken to be as it was seen
TRIES = 8  # for a square out of sight, before a piece is left in its city

# What a seat has and builds, in proportion. Only ports have ships.
_MIX = {"infantry": 10, "armor": 4, "fighter": 2, "transport": 3, "destroyer": 1}
_INFANTRY, _TRANSPORT = BY_NAME["infantry"], BY_NAME["transport"]


class Enemies:
    """`owners` has every city, and `units` the pieces of all but the seat, as a scenario would."""

    def __init__(
        self, seen: Seen, living: list[int], rows: list[str], founded: list[int], dice: Dice
    ) -> None:
        self.seen, self.living, self.rows, self.dice = seen, living, rows, dice
        self.board, self.chart = seen.board, Chart(seen.board, rows)
        holders = {seen.seat, *living}
        self.owners = {
            city.square: city.owner if city.owner in holders else NEUTRAL_OWNER
            for city in seen.cities
        } | dict.fromkeys(founded, NEUTRAL_OWNER)
        self.units: list[Json] = []
        self._taken = {each.square for each in seen.units} | {c.square for c in seen.contacts}
        self._counts: Counter[int] = Counter()

        for contact in seen.contacts:
            # The seat would have forgotten one that it could see to be gone.
            stays = contact.owner in living and dice.below(1 + seen.turn - contact.seen) == 0
            if contact.visible or stays:
                self._add(contact.piece, contact.owner, contact.square, contact.hits)
        self._share_cities(founded)
        for seat in living:
            self._raise_forces(seat)

    def cities_of(self, seat: int) -> list[int]:
        return [square for square, owner in self.owners.items() if owner == seat]

    def choose_piece(self, city: int, turn: int) -> Piece:
        """One that the city could have finished by a turn."""
        port = self.chart.on_coast(city)
        pieces = [BY_NAME[name] for name, share in _MIX.items() for _ in range(share)]
        pieces = [each for each in pieces if each.first < turn and (port or not each.is_ship)]
        return pieces[self.dice.below(len(pieces))] if pieces else _INFANTRY

    # Cities

    def _share_cities(self, founded: list[int]) -> None:
        """Each seat starts far from the others, and they take the cities nearest, by turns."""
        seen, distance = self.seen, self.board.distance
        free = founded + [
            city.square
            for city in seen.cities
            if self.owners[city.square] == NEUTRAL_OWNER and city.seen + FRESH < seen.turn
        ]
        held = Counter(self.owners.values())
        homes = {}
        for seat in self.living:
            known = self.cities_of(seat) + [c.square for c in seen.contacts if c.owner == seat]
            others = [square for square, owner in self.owners.items() if owner != NEUTRAL_OWNER]
            if known:
                homes[seat] = known[0]
            elif free:
                sites = [city for city in free if self.chart.on_coast(city)] or free
                homes[seat] = max(
                    (sites[self.dice.below(len(sites))] for _ in range(TRIES)),
                    key=lambda site: min((distance(site, at) for at in others), default=0),
                )
                self.owners[homes[seat]], held[seat] = seat, 1
                free.remove(homes[seat])
        nearest = {
            seat: iter(sorted(free, key=lambda city: distance(city, home)))
            for seat, home in homes.items()
        }
        for count in range(self._cities_due(held[seen.seat])):
            for seat in (seat for seat in homes if held[seat] <= count):
                city = next((c for c in nearest[seat] if self.owners[c] == NEUTRAL_OWNER), None)
                if city is not None:
                    self.owners[city], held[seat] = seat, held[seat] + 1

    def _cities_due(self, own: int) -> int:
        """Between the usual number and the seat's own, but too few to have won."""
        usual = 1 + self.seen.turn**2 // TURNS_SQUARED_A_CITY
        due = min((usual + max(own, 1)) // 2, len(self.owners))
        share = self.seen.terms.victory_share
        return max(1, min(due, (share * len(self.owners) - 1) // 100) if share else due)

    # Forces

    def _raise_forces(self, seat: int) -> None:
        cities, turn = self.cities_of(seat), self.seen.turn
        built = max(turn - 2, 0) // _INFANTRY.repeat
        own = len(self.seen.units) // max(len(self.cities_of(self.seen.seat)), 1)
        each = min(built, max(own, UNITS_A_CITY[0]), UNITS_A_CITY[-1])
        for _ in range(len(cities) * each - self._counts[seat]):
            city = cities[self.dice.below(len(cities))]
            piece = self.choose_piece(city, turn)
            square = city if piece.fuel else self._post(piece, city)
            self._add(piece, seat, square)
            if piece is _TRANSPORT and square != city:
                for _ in range(self.dice.below(piece.hold + 1)):
                    self._add(_INFANTRY, seat, square)
        name = self.seen.seats[seat]
        if not cities and not any(
            unit["owner"] == name and BY_NAME[unit["type"]].troop for unit in self.units
        ):
            self._hide_last_troops(seat)

    def _post(self, piece: Piece, city: int) -> int:
        x, y = self.board.xy(city)
        for _ in range(TRIES):
            i, j = (at + self.dice.below(2 * ROAMING + 1) - ROAMING for at in (x, y))
            if 0 <= i < self.board.width and 0 <= j < self.board.height:
                square = self.board.square(i, j)
                fits = self.rows[j][i] in ("~" if piece.is_ship else ".:=&")
                free = square not in self._taken and square not in self.owners
                if fits and free and self.seen.sight[j][i] == " ":
                    return square
        return city

    def _hide_last_troops(self, seat: int) -> None:
        """A seat that is in play has troops or a city somewhere: aboard, or out of sight."""
        seen, board = self.seen, self.board
        for ship in seen.contacts:
            if (ship.owner, ship.piece, ship.visible) == (seat, _TRANSPORT, True):
                return self._add(_INFANTRY, seat, ship.square)
        squares = [(x, y) for y in range(board.height) for x in range(board.width)]
        start = self.dice.below(len(squares))
        # They may take the place of a piece that is only guessed, unless it is troops too.
        busy = {tuple(unit["at"]) for unit in self.units if BY_NAME[unit["type"]].troop}
        busy |= {tuple(board.xy(unit.square)) for unit in seen.units}
        busy |= {tuple(board.xy(contact.square)) for contact in seen.contacts if contact.visible}
        for x, y in squares[start:] + squares[:start]:
            square, at_sea = board.square(x, y), self.rows[y][x] == "~"
            unseen = seen.sight[y][x] == " "
            if unseen and self.owners.get(square) == NEUTRAL_OWNER:
                self.owners[square] = seat
                return None
            hidden = unseen or (not at_sea and self._only_submarines_see(square))
            if hidden and (x, y) not in busy and square not in self.owners:
                self.units = [unit for unit in self.units if unit["at"] != [x, y]]
                if at_sea:
                    self._add(_TRANSPORT, seat, square)
                return self._add(_INFANTRY, seat, square)
        if seen.out[seat] is not None:
            raise fault(f"seats[{seat}].out", "is false, but the seat could be nowhere: mend it")
        return None

    def _only_submarines_see(self, square: int) -> bool:
        seen, distance = self.seen, self.board.distance
        eyes = [(u.square, u.piece.sight) for u in seen.units if u.piece.name != "submarine"]
        eyes += [(city, BY_NAME["airbase"].sight) for city in self.cities_of(seen.seat)]
        return all(distance(square, at) > sight for at, sight in eyes)

    def _add(self, piece: Piece, seat: int, square: int, hits: int | None = None) -> None:
        self._taken.add(square)
        self._counts[seat] += 1
        self.units.append(
            {
                "type": piece.name,
                "owner": self.seen.seats[seat],
                "at": self.board.xy(square),
                "hits": hits or piece.hits,
                "fuel": piece.fuel,
                "aboard": None,
            }
        )
