"""The map while it is being built. A square is one number, `y * width + x`."""

from typing import Self

from ._world import walk_overland

SEA = "~"
CLEAR = "."
ROUGH = ":"
RIVER = "="
FOREST = "&"
MOUNTAIN = "^"


class Grid:
    """The edge is always sea, so a step of `around` from land never leaves the map."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.terrain = [SEA] * (width * height)
        self.sides = (-width, 1, width, -1)
        self.around = (*self.sides, -width - 1, -width + 1, width + 1, width - 1)

    @classmethod
    def from_rows(cls, rows: list[str]) -> Self:
        grid = cls(len(rows[0]), len(rows))
        grid.terrain = list("".join(rows))
        return grid

    def square(self, x: int, y: int) -> int:
        return y * self.width + x

    def place(self, square: int) -> tuple[int, int]:
        return square % self.width, square // self.width

    def rows(self) -> list[str]:
        text = "".join(self.terrain)
        return [text[start : start + self.width] for start in range(0, len(text), self.width)]

    def land(self) -> list[int]:
        return [square for square, terrain in enumerate(self.terrain) if terrain != SEA]

    def on_coast(self, square: int) -> bool:
        return SEA in [self.terrain[square + step] for step in self.around]

    def walk(self, start: int, reach: int | None = None) -> dict[int, int]:
        """The steps overland from `start` to each square within `reach`, nearest first."""
        most = len(self.terrain) if reach is None else reach
        return walk_overland(self.terrain, SEA, self.around, start, most)

    def landmasses(self) -> list[list[int]]:
        found = []
        seen: set[int] = set()
        for square in self.land():
            if square not in seen:
                found.append(list(self.walk(square)))
                seen.update(found[-1])
        return found
