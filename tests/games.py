"""Small games of every registered kind, and ways to play them."""

import random

from empire import Game

# What makes a game small enough for a quick test. Any other plays with its defaults.
POWERS = ["austria", "england", "france", "germany", "italy", "russia", "turkey"]
SMALL = {
    "deluxe": {"options": {"size": "24x20"}, "players": ["red", "blue", "green"]},
    "diplomacy": {"players": POWERS},
    "calhamer": {"players": POWERS},
}

# The turns of computer play that lead to a position worth testing, where 30 would be too many.
OPENING_TURNS = {"diplomacy": 10, "calhamer": 10}

# These are legal, but a game full of them tests little.
RARE = ("resign", "disband", "airbase", "scrap", "draw")


def small_game(rules, path=None, seed="small", **settings):
    return Game.create(
        path, rules, seed=seed, **{"undo": "free", **SMALL.get(rules, {}), **settings}
    )


def awaited(game):
    return next(iter(game.status(None)["awaiting"]), None)


def open_up(game, turns):
    """Have the computer play every seat for a while, to reach a position worth testing."""
    while (seat := awaited(game)) and game.status(None)["turn"] <= turns:
        game.stand_in(seat)
    return game


def random_order(game, seat, dice: random.Random):
    orders = game.legal(seat)
    usual = [order for order in orders if not order.lower().startswith(RARE)]
    if "end" in orders and dice.random() < 0.12:
        return "end"
    return dice.choice(orders if dice.random() < 0.01 else usual or orders)


def fingerprint(game):
    """All that anyone can see of the position."""
    seats = [player["name"] for player in game.players]
    return [game.referee_view(), *((game.view(seat), game.legal(seat)) for seat in seats)]
