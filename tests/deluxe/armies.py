"""Large forces on the largest map, and the orders that they are given."""

from math import isqrt

from empire import Game

WIDTH, HEIGHT, COAST = 200, 150, 150  # sea lies east of the coast, and beyond it an island


def army(kind, pieces, gap=1):
    """A square of pieces on the land, with a city for every twenty down the western edge."""
    side = isqrt(pieces - 1) + 1
    squares = [[4 + index % side * gap, 4 + index // side * gap] for index in range(pieces)]
    cities = [[0, y] for y in range(pieces // 20)]
    return _game(cities, [(kind, at) for at in squares])


def fleet(pieces):
    """A port that holds a transport for every six troops."""
    port = [COAST - 1, 70]
    kinds = ["infantry" if index % 7 else "transport" for index in range(pieces)]
    return _game([port], [(kind, port) for kind in kinds])


def _game(cities, units):
    scenario = {
        "map": ["." * COAST + "~" * 30 + "." * (WIDTH - COAST - 30)] * HEIGHT,
        "cities": [{"at": at, "owner": "red"} for at in cities]
        + [{"at": [199, 0], "owner": "blue"}],
        "units": [{"type": kind, "owner": "red", "at": at} for kind, at in units],
    }
    return Game.create(None, players=["red", "blue"], seed="armies", scenario=scenario)


# By name: a game for a number of pieces, and red's order. Each is followed by two turns of `end`.
CASES = {
    "move, in a block": (lambda n: army("infantry", n), "move all e"),
    "sentry": (lambda n: army("infantry", n), "sentry all"),
    "explore, in a block": (lambda n: army("infantry", n), "explore all"),
    "explore, in open order": (lambda n: army("infantry", n, 2), "explore all"),
    "explore, scattered": (lambda n: army("infantry", n, 3), "explore all"),
    "explore, fighters": (lambda n: army("fighter", n, 2), "explore all"),
    "goto, in a block": (lambda n: army("infantry", n), "goto all 140,140"),
    "goto, armor": (lambda n: army("armor", n, 2), "goto all 140,140"),
    "goto, into their midst": (lambda n: army("infantry", n, 2), "goto all 11,11"),
    "patrol": (lambda n: army("infantry", n, 2), "patrol all 140,20"),
    "home": (lambda n: army("infantry", n, 2), "home all"),
    "escort": (lambda n: army("infantry", n, 2), "escort all I1"),
    "ferry": (fleet, "ferry ships 149,70 185,70"),
    "wait": (fleet, "wait ships full"),
    "load": (fleet, "load ships"),
    "delegate": (lambda n: army("infantry", n, 2), "delegate all"),
}


def end_twice(game):
    for seat in ("red", "blue") * 2:
        game.order(seat, "end force")
