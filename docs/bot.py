"""A bot for Empire Deluxe: explore, take the nearest city, and ferry troops to the rest.

empire new -p red:bot -p blue:easy --size 40x30
empire ai --bot red="python3 docs/bot.py" --to-end
"""

import json
import sys

STEPS = {(0, -1): "n", (1, -1): "ne", (1, 0): "e", (1, 1): "se"}
STEPS |= {(0, 1): "s", (-1, 1): "sw", (-1, 0): "w", (-1, -1): "nw"}
TROOPS = ("infantry", "armor")


def nearest(things, at):
    return sorted(things, key=lambda it: max(abs(it["at"][0] - at[0]), abs(it["at"][1] - at[1])))


def place(thing):
    return "{},{}".format(*thing["at"])


def ideas(view, unit):
    """Orders for one unit, best first. Empire refuses those that cannot be carried out."""
    name, (x, y) = unit["id"], unit["at"]
    targets = nearest([c for c in view["cities"] if c["owner"] != view["seat"]], unit["at"])
    if unit["type"] in TROOPS:
        for foe in targets + [contact for contact in view["contacts"] if contact["visible"]]:
            if step := STEPS.get((foe["at"][0] - x, foe["at"][1] - y)):
                yield f"move {name} {step}"
        yield from (f"goto {name} {place(city)}" for city in targets[:3])
    if unit["type"] == "transport":
        homes = nearest([c for c in view["cities"] if c["owner"] == view["seat"]], unit["at"])
        yield from (f"ferry {name} {place(homes[0])} {place(c)}" for c in targets[:3] if homes)
    yield f"explore {name}"


def production(view):
    """Troops everywhere, but for one city at a time that builds a scout or a ship."""
    mine = [city for city in view["cities"] if city["owner"] == view["seat"]]
    fleet = [unit["type"] for unit in view["units"]]
    wanted = {"fighter": 1, "transport": 1 + len(mine) // 4}
    for city in mine:
        if fleet.count(city["building"]) >= wanted.get(city["building"], sys.maxsize):
            yield f"build {place(city)} infantry"
    for kind, number in wanted.items():
        yards = [
            c for c in mine if c["building"] == "infantry" and (c["port"] or kind == "fighter")
        ]
        begun = any(city["building"] == kind for city in mine)
        if len(fleet) > 2 and fleet.count(kind) < number and yards and not begun:
            yield f"build {place(yards[0])} {kind}"
            return


def plan(view, tried):
    """An order for each unit that needs one, and never the same one twice in a turn."""
    orders = [order for order in production(view) if order not in tried]
    for unit in view["units"]:
        if unit["id"] in view["idle"]:
            orders += [order for order in ideas(view, unit) if order not in tried][:1]
    # A turn allows only so many answers, and a stranded army can use up a great many.
    return orders[:20] if orders and len(tried) < 200 else ["end force"]


def main():
    turn, tried, orders = None, set(), []
    for line in sys.stdin:
        question = json.loads(line)
        view, error = question["view"], question["error"]
        # A refused order stops its batch, so those after it have not been tried.
        tried.update(orders[: error["index"] + 1] if error else orders)
        if view["turn"] != turn:
            turn, tried = view["turn"], set()
        orders = plan(view, tried)
        sys.stdout.write(json.dumps({"orders": orders}) + "\n")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
