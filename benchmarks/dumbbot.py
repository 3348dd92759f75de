"""A Diplomacy player after David Norman's DumbBot, as a rival that the master was not fitted on.

It values each place by the centres near it, and sends every unit toward the best. It looks no
further, and neither convoys nor boards.
"""

import random
from collections import Counter

from empire.diplomacy.world.atlas import province_of, standard_atlas

PROVINCES = standard_atlas().document["provinces"]
# By kind of unit and site.
BORDERS = {
    (kind, site): sites
    for code, entry in PROVINCES.items()
    for kind, site, sites in (
        ("A", code, entry.get("army")),
        ("F", code, entry.get("fleet")),
        *(("F", f"{code}/{coast}", each) for coast, each in entry.get("coasts", {}).items()),
    )
    if sites
}
# The weight of attack and of defence, and then that of nearness at each distance.
SPRING = 700, 300, (100, 1000, 30, 10, 6, 5)
AUTUMN = 600, 400, (1000, 100, 30, 10, 6, 5)


def reach(unit: str) -> set[str]:
    kind, site = unit.split()
    return set(map(province_of, (site, *BORDERS[kind[-1], site])))


def survey(view: dict) -> tuple[dict[tuple[str, str], float], Counter[str]]:
    """The value of each place, and the most units that any one rival has by each province."""
    me = view["seat"].upper()
    owners = {code: power for power, codes in view["centers"].items() for code in codes}
    counts = Counter(owners.get(code) for code, entry in PROVINCES.items() if entry.get("center"))
    size = {
        power: counts[power] ** 2 + 4 * counts[power] + 16 for power in (*view["units"], *counts)
    }
    near = {
        power: Counter(code for unit in units for code in reach(unit))
        for power, units in view["units"].items()
    }
    own, rivalry = near.pop(me, Counter()), Counter()
    for each in near.values():
        rivalry |= each
    attack, defence, nearness = SPRING if view["phase"][0] == "S" else AUTUMN

    def prize(code: str) -> int:
        if owners.get(code) == me:
            return defence * max((size[power] for power in near if near[power][code]), default=0)
        return attack * size[owners.get(code)] if PROVINCES[code].get("center") else 0

    felt = {place: prize(province_of(place[1])) for place in BORDERS}
    values = {place: 1000 * (own[place[1][:3]] - rivalry[place[1][:3]]) for place in BORDERS}
    for weight in nearness:
        values = {place: values[place] + weight * felt[place] for place in BORDERS}
        felt = {
            place: (felt[place] + sum(felt[place[0], site] for site in sites)) / 5
            for place, sites in BORDERS.items()
        }
    return values, rivalry


def moves(view: dict, dice: random.Random) -> list[str]:
    values, rivalry = survey(view)
    units = list(view["units"][view["seat"].upper()])
    dice.shuffle(units)
    orders, claims, put_off = {}, {}, set()  # `claims` has, by province, the order to support there
    waiting = list(enumerate(units))
    while waiting:
        number, unit = waiting.pop(0)
        kind, site = unit.split()
        goals = sorted(
            (site, *BORDERS[kind[-1], site]),
            key=lambda goal: -values[kind[-1], goal] * dice.uniform(0.85, 1),
        )
        for goal in goals:
            code = province_of(goal)
            if goal == site:
                orders[number], claims[code] = f"{unit} H", unit
            elif any(province_of(other.split()[1]) == code for _, other in waiting):
                if number in put_off:
                    continue
                put_off.add(number)  # until it knows whether that unit stays
                waiting.append((number, unit))
            elif code not in claims:
                orders[number] = claims[code] = f"{unit} - {goal}"
            elif rivalry[code] > (" - " not in claims[code]) and code != province_of(site):
                orders[number], claims[province_of(site)] = f"{unit} S {claims[code]}", unit
            else:
                continue
            break
    for number, unit in enumerate(units):
        needy = [code for code in sorted(reach(unit) - {unit.split()[1][:3]}) if code in claims]
        if orders[number].endswith(" H") and (needy := [code for code in needy if rivalry[code]]):
            orders[number] = f"{unit} S {claims[max(needy, key=rivalry.__getitem__)]}"
    return list(orders.values())


def play_turn(game, seat: str, dice: random.Random) -> None:
    view = game.view(seat)
    if view["phase"].endswith("M"):
        game.order(seat, *moves(view, dice), "end")
        return
    values, taken = survey(view)[0], set()

    def worth(order: str) -> float:
        kind, site, verb, *goal = order.split()
        if verb == "R" and province_of(goal[0]) in taken:
            return -1e18
        return values[kind[-1], (*goal, site)[0]] * (-1 if verb == "D" else 1)

    for idle in view["idle"]:
        legal = game.legal(seat, None if view["phase"].endswith("A") else idle)
        if orders := [order for order in legal if order.split()[2:3] in (["R"], ["B"], ["D"])]:
            best = max(orders, key=worth)
            taken.add(province_of(best.split()[-1]))
            game.order(seat, best)
    game.order(seat, "end")
