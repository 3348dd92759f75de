"""What seeds and levels mean: the head of the log for each of some worlds and computer games.

A head covers the starting position, every order and memo, and each turn's digest. This uses the
released interface alone, and `signature.json` is what it printed under the released commit.
"""

import sys

import orjson

from empire import Game

LEVELS = ("easy", "standard", "expert")
POWERS = ("austria", "england", "france", "germany", "italy", "russia", "turkey")
HOUSE_RULES = {"garrison_defends": "on", "touch_and_go": "on", "victory_share": "70"}


def seats(*levels):
    return [f"seat{number}:{level}" for number, level in enumerate(levels)]


def cases():
    """By name: the rules, players and options of a game, and how many turns of it are played."""
    for size, count in (("20x20", 2), ("60x40", 3), ("100x60", 4), ("200x150", 6)):
        yield f"deluxe world {size}", ("deluxe", seats(*["easy"] * count), {"size": size}, 0)
    for level in LEVELS:
        for size in ("30x20", "60x40"):
            yield f"deluxe {level} {size}", ("deluxe", seats(level, level), {"size": size}, 250)
        yield f"drake {level}", ("drake", seats(level, level), {}, 100)
        for rules in ("diplomacy", "calhamer"):
            yield f"{rules} {level}", (rules, [f"{power}:{level}" for power in POWERS], {}, 12)
    yield "deluxe melee", ("deluxe", seats(*LEVELS, *LEVELS), {"size": "100x60"}, 200)
    yield "deluxe large", ("deluxe", seats("expert", "expert"), {"size": "100x60"}, 300)
    duel = seats("expert", "standard")
    yield "deluxe house rules", ("deluxe", duel, {"size": "50x30"} | HOUSE_RULES, 250)
    yield "drake melee", ("drake", seats(*LEVELS, "expert"), {"board": "random"}, 120)
    for rules in ("diplomacy", "calhamer"):
        mixed = [f"{power}:{LEVELS[number % 3]}" for number, power in enumerate(POWERS)]
        yield f"{rules} melee", (rules, mixed, {}, 40)


CASES = dict(cases())


def head(name):
    rules, players, options, turns = CASES[name]
    with Game.create(None, rules, players, f"signature {name}", options) as game:
        if turns:
            game.play_ai(turns)
        return game.audit()["head"]


if __name__ == "__main__":
    heads = {name: head(name) for name in CASES}
    sys.stdout.write(orjson.dumps(heads, option=orjson.OPT_INDENT_2).decode() + "\n")
