"""Random boards. One slice of world is repeated for each seat, so that none has better land."""

from collections.abc import Iterator

from ..._core import Dice

Square = tuple[int, int]

# The resources of each seat's homeland, and of each of its islands.
HOMELAND = "wwwwwwssooccg"
ISLAND = "g"
ISLANDS = 3
HOMELAND_PERCENT, ISLAND_PERCENT = 28, 4  # of a slice
PORT_SPACING = 4


def random_board(width: int, height: int, seats: int, dice: Dice) -> list[str]:
    """The width is rounded down to a multiple of the seats."""
    land = _Slice(width // seats, height, dice)
    area = land.width * height
    homeland = land.raise_land((land.width // 2, height // 2), area * HOMELAND_PERCENT // 100)
    land.endow(homeland, HOMELAND)
    for _ in range(ISLANDS):
        if offshore := [square for square in land.squares() if land.is_open_sea(square)]:
            island = land.raise_land(land.pick(offshore), area * ISLAND_PERCENT // 100)
            land.endow(island, ISLAND)
    return [
        "".join(land.symbols.get((x, y), "~") for x in range(land.width)) * seats
        for y in range(height)
    ]


class _Slice:
    """It wraps from east to west, so its copies join up."""

    def __init__(self, width: int, height: int, dice: Dice) -> None:
        self.width, self.height, self.dice = width, height, dice
        self.symbols: dict[Square, str] = {}

    def squares(self) -> Iterator[Square]:
        """All but the polar rows, which stay sea so that ships can go round."""
        return ((x, y) for y in range(1, self.height - 1) for x in range(self.width))

    def beside(self, square: Square) -> list[Square]:
        x, y = square
        return [(x, y - 1), ((x + 1) % self.width, y), (x, y + 1), ((x - 1) % self.width, y)]

    def distance(self, one: Square, other: Square) -> int:
        across = abs(one[0] - other[0])
        return min(across, self.width - across) + abs(one[1] - other[1])

    def pick(self, squares: list[Square]) -> Square:
        return squares[self.dice.below(len(squares))]

    def is_open_sea(self, square: Square) -> bool:
        return not any(each in self.symbols for each in (square, *self.beside(square)))

    def raise_land(self, seed: Square, size: int) -> list[Square]:
        """Grow a landmass that touches no earlier one."""
        land: dict[Square, None] = {}
        shore = [seed]
        while shore and len(land) < size:
            # Favouring the newest shore makes capes and bays, where an even draw makes a disc.
            index = max(self.dice.below(len(shore)), self.dice.below(len(shore)))
            square = shore.pop(index)
            if square not in land and 0 < square[1] < self.height - 1 and self.is_open_sea(square):
                land[square] = None
                shore += self.beside(square)
        self.symbols |= dict.fromkeys(land, ".")
        return list(land)

    def endow(self, land: list[Square], resources: str) -> None:
        """Scatter resources over a landmass, and seaports along its coast."""
        shuffled = sorted(land, key=lambda _: self.dice.below(1 << 30))
        self.symbols |= dict(zip(shuffled, resources, strict=False))
        ocean, ports = self.ocean(), list[Square]()
        for square in reversed(shuffled):
            coastal = any(each in ocean for each in self.beside(square))
            if coastal and all(self.distance(square, port) >= PORT_SPACING for port in ports):
                ports.append(square)
                self.symbols[square] = self.symbols[square].upper().replace(".", "+")

    def ocean(self) -> set[Square]:
        """The sea that reaches a pole: a port on a lake would be of no use."""
        found: set[Square] = set()
        shore = [(0, 0), (0, self.height - 1)]
        while shore:
            square = shore.pop()
            if square not in found and square not in self.symbols and 0 <= square[1] < self.height:
                found.add(square)
                shore += self.beside(square)
        return found
