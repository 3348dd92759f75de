"""Random play on the `diplomacy` package's boards, judged by it and by us, phase by phase.

Usage: python benchmarks/diplomacy_boards.py [GAMES [MAP...]]
"""

import random
import re
import sys
from collections import Counter
from pathlib import Path

import diplomacy

from empire.ruleset import find_ruleset

MAPS = Path(diplomacy.__path__[0], "maps")
RULINGS = {"disorder": "home", "via": "land", "dislodge_own": "via"}  # the package's
PHASES = 50  # of a game


def choose(options, dice):
    """Any kind of order is as likely as another, or nearly all would be supports."""
    kinds = {}
    for order in sorted(options):
        kinds.setdefault((order.endswith("VIA"), *order.split()[2:3]), []).append(order)
    return dice.choice(kinds[dice.choice(sorted(kinds))])


def random_orders(game, dice):
    possible = game.get_all_possible_orders()
    chosen = {
        place: choose(possible[place], dice)
        for places in game.get_orderable_locations().values()
        for place in sorted(places)
        if possible[place]
    }
    # By chance alone, few convoys and supports would match a move.
    moves = {order.removesuffix(" VIA") for order in chosen.values() if order.split()[2:3] == ["-"]}
    for place in sorted(chosen):
        helps = [each for each in sorted(possible[place]) if " ".join(each.split()[3:]) in moves]
        if helps and dice.random() < 0.6:
            chosen[place] = choose(helps, dice)
    return {
        power: [chosen[place] for place in sorted(places) if place in chosen]
        for power, places in game.get_orderable_locations().items()
    }


def position(game):
    powers = [(name.replace("-", ""), power) for name, power in game.powers.items()]
    return {
        "units": {name: sorted(power.units) for name, power in powers if power.units},
        "centers": {name: sorted(power.centers) for name, power in powers if power.centers},
        "dislodged": {name: sorted(power.retreats) for name, power in powers if power.retreats},
        "retreats": {u: sorted(to) for _, power in powers for u, to in power.retreats.items()},
    }


def play(name, seed, phases):
    """The package's game, and each of its phases as a case that expects its result."""
    game, dice, cases = diplomacy.Game(map_name=name), random.Random(f"{name} {seed}"), []
    while len(cases) < phases and not game.is_game_done:
        phase, before, orders = game.get_current_phase(), position(game), random_orders(game, dice)
        for power, given in orders.items():
            if phase[-1] == "M" or dice.random() < 0.7:  # or it is in civil disorder
                game.set_orders(power, given)
        orders = game.get_orders()
        game.process()
        step = {"phase": phase, "orders": orders, "expect": position(game)}
        cases.append(before | {"id": f"{name} {seed} {phase}", "phase": phase, "steps": [step]})
    return game, cases


def verdict(judge, case):
    """If they differ, the way in which the package is known to depart from the DATC."""
    [step] = judge(case)["steps"]
    if "differences" not in step:
        return "agree"
    disputed = set(re.findall(r"\b[A-Z]{3}\b", " ".join(step["differences"])))
    for reason, places in departures(case, step["results"]):
        if places & disputed:
            return reason
    return "UNEXPLAINED"


def departures(case, results):
    """Each that these orders invite, with the provinces where it would show."""
    owners = {unit[2:5]: power for power, units in case["units"].items() for unit in units}
    orders = [(each, [word[:3] for word in each["order"].split()]) for each in results]
    moves = {words[1]: words[3] for _, words in orders if words[2:3] == ["-"]}
    convoys = {words[1]: (words[4], words[6]) for _, words in orders if words[2:3] == ["C"]}
    for result, words in orders:
        if words[2:3] == ["S"] and len(words) == 7 and owners.get(words[6]) == result["power"]:
            start, goal = words[4], words[6]
            if goal in convoys or moves.get(goal) == start:
                yield "support against one's own unit", {start, goal, *convoys.get(goal, ())}
        if words[2:3] == ["-"] and (words[1], words[3]) in convoys.values():
            if result["result"] == "succeeded":
                yield "retreat from a convoyed attack", {words[3]}
            elif result["result"] == "disrupted" and words[-1] != "VIA":
                yield "walking when a convoy is broken", {words[1], words[3]}


def compare(name, games, phases):
    """How many phases have each verdict. A retreat that we could not have reached has none."""
    options = RULINGS | {"board": MAPS / f"{name}.map"}
    judge, verdicts = find_ruleset("diplomacy").judge(options), Counter()
    for seed in range(games):
        last = "agree"
        for case in play(name, seed, phases)[1]:
            places = [unit[2:5] for units in case["units"].values() for unit in units]
            if len(set(places)) < len(places):  # such a retreat has put two units in one province
                break
            if last == "agree" or not case["dislodged"]:
                verdicts[last := verdict(judge, case)] += 1
                if last == "UNEXPLAINED":
                    print(case["id"], judge(case)["steps"][0]["differences"])
    return verdicts


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 100
    for name in sys.argv[2:] or ("ancmed", "modern"):
        print(name, dict(compare(name, games, PHASES).most_common()))
