"""Random standing orders in a world with no enemy near, and what must hold of them.

python -m tests.deluxe.errands FIRST_SEED SEEDS
"""

import random
import sys
from collections import Counter

from empire import Simulation

WIDTH, HEIGHT = 44, 24
PATIENCE = 3  # turns for which a piece under orders may neither move nor be in the news
ASHORE = ["infantry"] * 4 + ["armor"] * 2 + ["airbase"]
AFLOAT = ["transport", "transport", "carrier", "carrier", "carrier", "destroyer"]


def world(dice):
    """Islands. Blue is behind a wall of mountains, and beyond the range of any aircraft."""
    land = set()
    for _ in range(9):
        x, y = dice.randrange(WIDTH), dice.randrange(HEIGHT)
        for _ in range(dice.randrange(20, 160)):
            land.add((x, y))
            x, y = x + dice.randint(-1, 1), y + dice.randint(-1, 1)
    rows = [
        [dice.choice("......:&^") if (x, y) in land else "~" for x in range(WIDTH)]
        for y in range(HEIGHT)
    ]
    squares = [[x, y] for x in range(WIDTH) for y in range(HEIGHT)]
    dice.shuffle(squares)
    clear = (at for at in squares if rows[at[1]][at[0]] == ".")
    sea = (at for at in squares if rows[at[1]][at[0]] == "~")
    cities = [{"at": next(clear), "owner": "red" if index < 4 else None} for index in range(12)]
    units = [{"type": dice.choice(ASHORE), "at": next(clear)} for _ in range(14)]
    units += [{"type": kind, "at": next(sea)} for kind in AFLOAT]
    for ship in [unit for unit in units if unit["type"] == "carrier"]:
        ship["hits"] = dice.choice([1, 2, 3, 8])
        units += [{"type": "fighter", "at": ship["at"]}] * min(ship["hits"], 4)
    for city in cities[:4]:
        units += [{"type": kind, "at": city["at"]} for kind in ("fighter", "fighter", "bomber")]
    return {
        "map": ["".join(row) + "^" + "~" * 60 + "." for row in rows],
        "cities": [*cities, {"at": [WIDTH + 61, 0], "owner": "blue"}],
        "units": [unit | {"owner": "red"} for unit in units],
    }


def errand(view, unit, dice):
    places = [each["at"] for each in view["cities"] + view["units"]]
    places += [[dice.randrange(WIDTH), dice.randrange(HEIGHT)] for _ in range(20)]
    here, there = ("{},{}".format(*at) for at in dice.choices(places, k=2))
    who = unit["id"] if dice.random() < 0.9 else f"all {unit['type']}"
    return dice.choice(
        [
            *(f"{verb} {who}" for verb in ("explore", "conquer", "home", "sentry", "wake")),
            *[f"goto {who} {here}"] * 4,
            f"patrol {who} {here}",
            f"escort {who} {dice.choice(view['units'])['id']}",
            f"wait {who} full",
            f"wait {who} repaired",
            *[f"ferry {who} {here} {there}"] * 3,
            f"rally all {dice.choice(['conquer', 'explore', 'off', here])}",
            dice.choice([f"delegate {who}", "reclaim all", "auto", "auto"]),
        ]
    )


def is_at_rest(unit, units):
    """Whether to stay where it is, is just what a piece was told."""
    verb, _, ward = (unit["standing"] or "sentry").partition(" ")
    if verb == "escort" and ward in units:
        return max(abs(a - b) for a, b in zip(unit["at"], units[ward]["at"], strict=True)) <= 1
    return verb in ("sentry", "wait", "delegate")


def faults(seed, turns=40):
    """Each aircraft that is lost, and each piece that stops without a word."""
    dice, silent = random.Random(seed), Counter()
    game = Simulation.create(players=["red", "blue"], seed=str(seed), scenario=world(dice))
    for _ in range(turns):
        view = game.view("red")
        chosen = [u for u in view["units"] if dice.random() < (0.1 if u["standing"] else 0.6)]
        orders = [errand(view, unit, dice) for unit in chosen]
        news = game.order("red", *orders, "end", keep_going=True)["news"]
        game.order("blue", "end")
        yield from (item for item in news if item["kind"] == "lost")
        before = {unit["id"]: unit["at"] for unit in view["units"]}
        units = {unit["id"]: unit for unit in game.view("red")["units"]}
        told = {item.get("unit") for item in news}
        for name, unit in units.items():
            is_well = name in told or unit["at"] != before.get(name) or is_at_rest(unit, units)
            silent[name] = 0 if is_well else silent[name] + 1
            if silent[name] == PATIENCE:
                yield unit | {"turn": view["turn"]}


if __name__ == "__main__":
    first, seeds = map(int, sys.argv[1:])
    found = [(seed, fault) for seed in range(first, first + seeds) for fault in faults(seed)]
    sys.stdout.writelines(f"{line}\n" for line in [*found, f"{len(found)} in {seeds} games"])
    sys.exit(bool(found))
