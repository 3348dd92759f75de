"""A bot for Empire Deluxe. It asks for odds and routes, and so needs no rules of its own.

As a function:  empire ai --bot red=docs/bot.py:act --to-end
As a program:   empire ai --bot red="python3 docs/bot.py" --to-end
"""

import json
import sys
from collections import Counter

STEPS = {(0, -1): "n", (1, -1): "ne", (1, 0): "e", (1, 1): "se"}
STEPS |= {(0, 1): "s", (-1, 1): "sw", (-1, 0): "w", (-1, -1): "nw"}
BOLDNESS = 0.45  # the least chance at which to attack a piece
CROWD = 3  # what a goal loses in appeal, in squares, for each piece that is bound for it


def act(question):
    """Each turn, ask about every piece and then order it. Nothing is kept between calls."""
    view = question["view"]
    ready = [unit for unit in view["units"] if is_ready(view, unit)]
    if "answers" not in question and (asks := [ask for it in ready for ask in wonder(view, it)]):
        return {"ask": asks}
    known = {each["ask"]: each["result"] for each in question.get("answers", ())}
    orders, notes, bound = [], [], Counter()
    for unit in ready:
        if unit["type"] == "infantry":
            orders += march(view, unit, known, bound, notes)
        else:
            orders += sail(view, unit, known) or [f"explore {unit['id']}"]
    return {"orders": [*orders, *build(view), "end force"], "keep_going": True, "notes": notes}


def is_ready(view, unit):
    """Troops on land think afresh each turn. The rest wait until their errand is done."""
    if unit["type"] == "transport":
        return not unit["cargo"] or unit["id"] in view["idle"]
    return unit["id"] in view["idle"] or (unit["type"] == "infantry" and not unit["aboard"])


def wonder(view, unit):
    x, y = unit["at"]
    for goal in goals(view, unit) if unit["type"] == "infantry" else ():
        step = STEPS.get((goal["at"][0] - x, goal["at"][1] - y))
        yield f"odds {unit['id']} {step}" if step else f"route {unit['id']} {place(goal)}"


def march(view, unit, known, bound, notes):
    """Attack, or else make for a goal, explore, or take a ferry."""
    name = unit["id"]
    fights = [(odds, step) for step in STEPS.values() if (odds := known.get(f"odds {name} {step}"))]
    for odds, step in sorted(fights, key=lambda it: (it[0]["target"] != "city", -it[0]["chance"])):
        if odds["target"] == "city" or odds["chance"] >= BOLDNESS:
            notes.append({"at": odds["at"], "text": f"{odds['chance']:.0%}"})
            return [f"move {name} {step}"]
    ways = {at: known.get(f"route {name} {at}") for at in map(place, goals(view, unit))}
    if walks := [(len(way) + CROWD * bound[at], at) for at, way in ways.items() if way]:
        _, goal = min(walks)
        bound[goal] += 1
        notes.append({"from": unit["at"], "to": goal})
        return [f"goto {name} {goal}"]
    ferries = nearest(unit, [it for it in view["units"] if "ferry" in (it["standing"] or "")])
    return [f"explore {name}"] + [f"goto {name} {it['standing'].split()[2]}" for it in ferries[:1]]


def sail(view, ship, known):
    """Ferry troops from a crowded port to the nearest city that none can walk to."""
    walkable = {ask.split()[2] for ask, way in known.items() if ask.startswith("route") and way}
    overseas = [city for city in cities(view, own=False) if place(city) not in walkable]
    ports = [city for city in cities(view, own=True) if city["port"]]
    if ship["type"] != "transport" or not (overseas and ports):
        return []
    troops = [unit for unit in view["units"] if unit["type"] == "infantry"]
    port = max(ports, key=lambda it: 3 * len(near(it, troops)) - distance(it, ship))
    return [f"ferry {ship['id']} {place(port)} {place(nearest(port, overseas)[0])}"]


def build(view):
    """Infantry, but for a scout and a few transports. Only a city that has just begun changes."""
    mine = cities(view, own=True)
    fleet = Counter([it["type"] for it in view["units"]] + [it["building"] for it in mine])
    wanted = {"transport": (len(mine) > 1 or view["turn"] > 20) + len(mine) // 4}
    wanted["fighter"] = len(mine) > 2
    for city in (city for city in mine if city["work"] <= 1):
        fleet[city["building"]] -= 1
        needs = (it for it in wanted if fleet[it] < wanted[it])
        kind = next((it for it in needs if city["port"] or it == "fighter"), "infantry")
        fleet[kind] += 1
        if kind != city["building"]:
            yield f"build {place(city)} {kind}"


def goals(view, unit):
    foes = [it for it in view["contacts"] if it["visible"] and it["type"] in ("infantry", "armor")]
    return nearest(unit, cities(view, own=False))[:5] + near(unit, foes)


def cities(view, own):
    return [city for city in view["cities"] if (city["owner"] == view["seat"]) == own]


def near(unit, things):
    return [it for it in things if distance(it, unit) <= 3]


def nearest(unit, things):
    return sorted(things, key=lambda it: distance(it, unit))


def distance(one, other):
    return max(abs(a - b) for a, b in zip(one["at"], other["at"], strict=True))


def place(thing):
    return "{},{}".format(*thing["at"])


if __name__ == "__main__":
    for line in sys.stdin:
        sys.stdout.write(json.dumps(act(json.loads(line))) + "\n")
        sys.stdout.flush()
