"""Large forces on the largest map, and the orders that they are given."""

from math import isqrt

from empire import Game

WIDTH, HEIGHT, COAST = 200, 150, 150  # sea lies east of the coast, and beyond it an island


def army(kind, pieces, gap=1):
    """A square of pieces on the land, with a city for every twenty down the western edge."""
    cities = [[0, y] for y in range(pieces // 20)]
    return _game(cities, [(kind, at) for at in _lattice(pieces, gap)])


def fleet(pieces):
    """A port that holds a transport for every six troops."""
    port = [COAST - 1, 70]
    kinds = ["infantry" if index % 7 else "transport" for index in range(pieces)]
    return _game([port], [(kind, port) for kind in kinds])


def embarking(pieces):
    """Troops of both kinds inland, and ferries that ply to a neutral city on the island."""
    port, squares = [COAST - 1, 70], _lattice(pieces, 2, left=COAST - 100)
    troops = [("armor" if index % 2 else "infantry", at) for index, at in enumerate(squares)]
    game = _game([port], [*troops, *[("transport", port)] * (pieces // 20)], [[181, 70]])
    game.order("red", "ferry ships 149,70 181,70")
    return game


def _lattice(pieces, gap, left=4):
    side = isqrt(pieces - 1) + 1
    return [[left + index % side * gap, 4 + index // side * gap] for index in range(pieces)]


def invasion(pieces):
    """Troops in open order, and a neutral city beside one in twenty."""
    squares = _lattice(pieces, 3)
    neutral = [[x + 1, y - 1] for x, y in squares[::20]]
    return _game([[0, 0]], [("infantry", at) for at in squares], neutral)


def airfields(pieces):
    """Fighters shared among a hundred cities, which lead across the map."""
    cities = _lattice(100, 15, left=5)
    return _game(cities, [("fighter", cities[index % 100]) for index in range(pieces)])


def carriers(pieces):
    """Each with seven fighters aboard."""
    ships = [[COAST + 1 + index % 10 * 3, 2 + index // 10 * 3] for index in range(pieces // 8)]
    return _game([[0, 0]], [(kind, at) for at in ships for kind in ["carrier", *["fighter"] * 7]])


def _game(cities, units, neutral=()):
    scenario = {
        "map": ["." * COAST + "~" * 30 + "." * (WIDTH - COAST - 30)] * HEIGHT,
        "cities": [{"at": at, "owner": "red"} for at in cities]
        + [{"at": at} for at in neutral]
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
    "conquer, in a block": (lambda n: army("infantry", n), "conquer all"),
    "conquer, among cities": (invasion, "conquer all"),
    "patrol": (lambda n: army("infantry", n, 2), "patrol all 140,20"),
    "home": (lambda n: army("infantry", n, 2), "home all"),
    "escort": (lambda n: army("infantry", n, 2), "escort all I1"),
    "ferry": (fleet, "ferry ships 149,70 185,70"),
    "wait": (fleet, "wait ships full"),
    "load": (fleet, "load ships"),
    "delegate": (lambda n: army("infantry", n, 2), "delegate all"),
}
# Only the benchmark has time for these.
MORE_CASES = {
    "goto, fighters in a block": (lambda n: army("fighter", n), "goto all 140,140"),
    "goto, fighters by stages": (airfields, "goto aircraft 140,140"),
    "goto, carriers": (carriers, "goto all 178,140"),
    "conquer, with ferries": (embarking, "conquer troops"),
    "attack": (invasion, "attack all ne"),
    "rally": (lambda n: army("infantry", n), "rally all conquer"),
    "build": (lambda n: army("infantry", n), "build all armor"),
    "sentry, in a city": (fleet, "sentry in 149,70"),
}


def end_twice(game):
    for seat in ("red", "blue") * 2:
        game.order(seat, "end force")
