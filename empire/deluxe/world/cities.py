"""The lottery that places the cities."""

from ..._core import Dice
from .grid import CLEAR, MOUNTAIN, Grid

SQUARES_A_CITY = 50
LAND_A_CITY = 15

TICKETS = 40_000  # for one square; those of the largest world still fit one throw
LONE_ISLAND_TICKETS = TICKETS // 4
KEPT = (0, 1, 12, 40, 70, 92)  # percent of its tickets that a square keeps, by distance to a city
RADIUS = len(KEPT) - 1
NEAR = range(-RADIUS, RADIUS + 1)
KEPT_AROUND = [[KEPT[max(abs(across), abs(down))] for across in NEAR] for down in NEAR]


def city_count(squares: int, land: int) -> int:
    return min(squares // SQUARES_A_CITY, land // LAND_A_CITY)


def land_for(cities: int) -> int:
    return cities * LAND_A_CITY


class Lottery:
    """The tickets of every square, by row, so that a draw need not pass over the whole map."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.tickets = [[0] * grid.width for _ in range(grid.height)]
        self.totals = [0] * grid.height

    def enter(self, square: int, tickets: int) -> None:
        x, y = self.grid.place(square)
        self.tickets[y][x] += tickets
        self.totals[y] += tickets

    def draw(self, dice: Dice) -> int:
        y, ticket = _holder(self.totals, dice.below(sum(self.totals)))
        x, _ = _holder(self.tickets[y], ticket)
        return y * self.grid.width + x

    def damp(self, city: int) -> None:
        """Rounding up leaves every free site a ticket, so the lottery never runs out."""
        x, y = self.grid.place(city)
        columns = range(max(x - RADIUS, 0), min(x + RADIUS + 1, self.grid.width))
        for j in range(max(y - RADIUS, 0), min(y + RADIUS + 1, self.grid.height)):
            row, kept = self.tickets[j], KEPT_AROUND[j - y + RADIUS]
            for i in columns:
                if row[i]:
                    row[i] = (row[i] * kept[i - x + RADIUS] + 99) // 100
            self.totals[j] = sum(row)


def _holder(holdings: list[int], ticket: int) -> tuple[int, int]:
    """Who holds a ticket, and which of theirs it is."""
    holder = 0
    while ticket >= holdings[holder]:
        ticket -= holdings[holder]
        holder += 1
    return holder, ticket


def found_cities(grid: Grid, count: int, dice: Dice) -> list[int]:
    """Draw `count` cities and clear their squares. The first on each landmass is a port."""
    lottery = Lottery(grid)
    landmass_of = {}
    for number, landmass in enumerate(grid.landmasses()):
        sites = [square for square in landmass if grid.terrain[square] != MOUNTAIN]
        if any(grid.on_coast(site) for site in sites):  # else cliffs leave no room for a port
            for site in sites:
                landmass_of[site] = number
                lottery.enter(site, TICKETS if len(landmass) > 1 else LONE_ISLAND_TICKETS)

    cities = []
    settled = set()
    for _ in range(count):
        city = lottery.draw(dice)
        if landmass_of[city] not in settled:
            settled.add(landmass_of[city])
            nearest_first = (site for site in grid.walk(city) if site in landmass_of)
            city = next(site for site in nearest_first if grid.on_coast(site))
        grid.terrain[city] = CLEAR
        lottery.damp(city)
        cities.append(city)
    return sorted(cities)
