"""Turns altitudes into sea, mountains, rough, rivers and forests."""

from heapq import heappop, heappush

from ..._core import Dice
from .grid import CLEAR, FOREST, MOUNTAIN, RIVER, ROUGH, SEA, Grid

# Percentages, each at a setting of 0 and of 100.
LAND = (60, 10)  # of the squares inside the ring of sea, by wetness
MOUNTAINS = (3, 11)  # of the land, by roughness
ROUGH_GROUND = (5, 17)  # of the land, by roughness
RIVERS = (2, 7)  # of the land, by wetness
WET_FORESTS = (2, 10)  # of the land, by wetness, and added to
ROUGH_FORESTS = (2, 10)  # of the land, by roughness

HEAD_TRIES = 2  # a river rises at the highest of this many random squares
SHORTEST_RIVER = 4
SHELTER = 3  # how much each broken neighbour adds to a forest's chance, which is 1 in the open
BROKEN = (ROUGH, RIVER, FOREST, MOUNTAIN)


def _share(squares: int, percents: tuple[int, int], setting: int) -> int:
    first, last = percents
    return squares * (first * (100 - setting) + last * setting) // 10_000


def land_share(grid: Grid, wetness: int) -> int:
    return _share((grid.width - 2) * (grid.height - 2), LAND, wetness)


def flood(grid: Grid, altitude: list[int], land: int) -> None:
    """Let the sea in from the edge, lowest square first, until `land` squares are left.

    A hollow that the water cannot reach stays dry, so there are no lakes.
    """
    terrain, size = grid.terrain, len(grid.terrain)
    reached: set[int] = set()
    for y in range(1, grid.height - 1):
        row = range(y * grid.width + 1, (y + 1) * grid.width - 1)
        terrain[row.start : row.stop] = CLEAR * len(row)
        reached.update(row if y in (1, grid.height - 2) else (row[0], row[-1]))
    # One number for each altitude and square, since pairs are slow to compare.
    shore = sorted(altitude[square] * size + square for square in reached)
    for _ in range(terrain.count(CLEAR) - land):
        square = heappop(shore) % size
        terrain[square] = SEA
        for step in grid.sides:  # not corners: a bay joined by one would look like a lake
            neighbour = square + step
            if terrain[neighbour] != SEA and neighbour not in reached:
                reached.add(neighbour)
                heappush(shore, altitude[neighbour] * size + neighbour)


def mark_heights(grid: Grid, altitude: list[int], roughness: int) -> None:
    """The highest land is mountain, and the next highest rough."""
    land = sorted(grid.land(), key=altitude.__getitem__, reverse=True)
    mountains = _share(len(land), MOUNTAINS, roughness)
    rough = _share(len(land), ROUGH_GROUND, roughness)
    for rank, square in enumerate(land[: mountains + rough]):
        grid.terrain[square] = MOUNTAIN if rank < mountains else ROUGH


def run_rivers(grid: Grid, altitude: list[int], wetness: int, dice: Dice) -> None:
    """Run rivers from random heads until they cover the wetness's share of the land."""
    land = grid.land()
    level = _water_levels(grid, altitude)
    left = _share(len(land), RIVERS, wetness)
    for _ in land:  # a bound: scattered islets may have no room for their share
        heads = [land[dice.below(len(land))] for _ in range(HEAD_TRIES)]
        course = _course(grid, level, max(heads, key=altitude.__getitem__), dice)
        if len(course) >= SHORTEST_RIVER:
            for square in course:
                grid.terrain[square] = RIVER
            left -= len(course)
            if left <= 0:
                break


def _water_levels(grid: Grid, altitude: list[int]) -> dict[int, int]:
    """The land's altitudes with each hollow filled until it spills, so that no river is trapped."""
    terrain, size = grid.terrain, len(grid.terrain)
    level = {square: altitude[square] for square in grid.land() if _beside(grid, square, SEA)}
    rising = sorted(height * size + square for square, height in level.items())
    while rising:
        height, square = divmod(heappop(rising), size)
        for step in grid.sides:
            neighbour = square + step
            if terrain[neighbour] != SEA and neighbour not in level:
                level[neighbour] = max(altitude[neighbour], height + 1)
                heappush(rising, level[neighbour] * size + neighbour)
    return level


def _course(grid: Grid, level: dict[int, int], head: int, dice: Dice) -> list[int]:
    """Downhill to the sea or to an earlier river. Any way down will do, so that rivers wind."""
    course = [square := head]
    while not (_beside(grid, square, SEA) or _beside(grid, square, RIVER)):
        lower = [square + step for step in grid.sides if level[square + step] < level[square]]
        square = lower[dice.below(len(lower))]
        # A bend that comes back beside itself is cut off, or it would look like a lake.
        joint = min(course.index(square + step) for step in grid.sides if square + step in course)
        course[joint + 1 :] = [square]
    return course


def _beside(grid: Grid, square: int, terrain: str) -> bool:
    at, width = grid.terrain, grid.width
    return terrain in (at[square - width], at[square - 1], at[square + 1], at[square + width])


def grow_forests(grid: Grid, wetness: int, roughness: int, dice: Dice) -> None:
    """Try random clear squares. Forest counts as broken ground, so woods spread."""
    terrain = grid.terrain
    land = grid.land()
    clear = [square for square in land if terrain[square] == CLEAR]
    left = _share(len(land), WET_FORESTS, wetness) + _share(len(land), ROUGH_FORESTS, roughness)
    while left and clear:
        pick = dice.below(len(clear))
        square = clear[pick]
        broken = sum([terrain[square + step] in BROKEN for step in grid.around])
        if dice.below(1 + SHELTER * len(grid.around)) <= SHELTER * broken:
            terrain[square] = FOREST
            clear[pick] = clear[-1]
            clear.pop()
            left -= 1
