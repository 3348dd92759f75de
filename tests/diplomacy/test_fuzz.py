"""No input crashes or hangs the adjudicator, and what it gives is always a possible position."""

import copy
import random
from collections import Counter

import orjson
import pytest

from empire import BadInput, Game, OrderRefused, adjudicate
from empire.diplomacy.world.atlas import STANDARD, standard_atlas

from .test_judge import CASE

PROVINCES = standard_atlas().document["provinces"]
BORDERS = {("A", code): entry["army"] for code, entry in PROVINCES.items() if "army" in entry}
BORDERS |= {("F", code): entry["fleet"] for code, entry in PROVINCES.items() if "fleet" in entry}
BORDERS |= {
    ("F", f"{code}/{coast}"): codes
    for code, entry in PROVINCES.items()
    for coast, codes in entry.get("coasts", {}).items()
}
HOMES = {c: p for p, entry in standard_atlas().document["powers"].items() for c in entry["home"]}
CODES = [site for _, site in BORDERS]


def crowd(dice, prototype):
    """Most provinces occupied, by three powers, so that orders meet."""
    units = []
    for code in dice.sample(sorted(PROVINCES), 55):
        power = HOMES.get(code) or dice.choice(["ENGLAND", "FRANCE", "GERMANY"])
        for _ in range(dice.randint(1, 3) if prototype and code in HOMES else 1):
            kind, site = dice.choice([unit for unit in BORDERS if unit[1][:3] == code])
            laden = prototype and kind == "F" and dice.random() < 0.3
            units.append((power, "A/F" if laden else kind, site))
    return units


def random_orders(dice, units):
    goals = [dice.choice(BORDERS[kind[-1], site] or CODES) for _, kind, site in units]
    for number, (_, kind, site) in enumerate(units):
        seas = PROVINCES[site[:3]].get("fleet")
        if kind == "A" and seas and dice.random() < 0.4:
            goals[number] = dice.choice(BORDERS["F", dice.choice(seas)])
    orders = {}
    for (power, kind, site), goal in zip(units, goals, strict=True):
        near = {code[:3] for code in BORDERS[kind[-1], site]}
        others = [n for n in range(len(units)) if {goals[n][:3], units[n][2][:3]} & near] or [0]
        other = dice.choice(others)
        helped = f"{units[other][1]} {units[other][2]}"
        rest = dice.choice(
            [f"- {goal}"] * 5
            + [f"S {helped} - {goals[other]}", f"C {helped} - {goals[other]}"] * 2
            + [f"S {helped}", f"- {goal} VIA", f"- {goal} B", "B", f"- {dice.choice(CODES)}", "D"]
        )
        landing = [f"A {site} L"] if kind == "A/F" and dice.random() < 0.6 else []
        orders.setdefault(power, []).extend([f"{kind} {site} {rest}", *landing])
    return orders


def strength(*tables):
    return sum(1 + ("/F " in unit) for table in tables for own in table.values() for unit in own)


@pytest.mark.parametrize("rules", ["diplomacy", "calhamer"])
def test_random_orders_give_a_possible_position(rules):
    dice, seen = random.Random(1), Counter()
    for _ in range(300):
        units, before = crowd(dice, rules == "calhamer"), {}
        for power, kind, site in units:
            before.setdefault(power, []).append(f"{kind} {site}")
        orders = random_orders(dice, units)
        steps = [{"phase": "F1901M", "orders": orders}]
        case = {"phase": "F1901M", "units": before, "steps": steps}
        [step] = adjudicate(case, rules)["steps"]
        seen.update(result["result"] for result in step["results"])
        assert all(
            result["reason"] or result["result"] == "succeeded" for result in step["results"]
        )
        if not any("destroyed" in (result["reason"] or "") for result in step["results"]):
            assert strength(step["units"], step["dislodged"]) == strength(before)
        if rules == "diplomacy":  # where no order of listing matters
            for listed in (*orders.values(), *before.values()):
                dice.shuffle(listed)
            assert adjudicate(case)["steps"][0] | {"results": 0} == step | {"results": 0}
        # Reading a position back checks who may share a province, and where each may retreat.
        retreats = {
            power: [f"{unit} R {dice.choice(step['retreats'][unit])}" for unit in own]
            for power, own in step["dislodged"].items()
        }
        steps += [{"phase": "F1901R", "orders": retreats}, {"phase": "W1901A", "orders": orders}]
        for after in adjudicate(case, rules)["steps"]:
            adjudicate({"phase": "S1902M", "units": after["units"], "steps": []}, rules)
    assert all(seen[result] for result in ("bounced", "cut", "dislodged", "void"))


def test_random_words_are_read_or_refused():
    dice, outcomes = random.Random(2), Counter()
    words = ["A", "F", "A/F", "VIA", "PAR", "BUR", "spa", "nc", "English", "Nor"]
    words += "-SCHBLRD()/;:\0\ud800\u2192"
    with Game.create(None, "calhamer", ["france"]) as game:
        for _ in range(3000):
            text = " ".join(
                ["PAR"] * dice.randint(0, 1) + dice.choices(words, k=dice.randint(1, 5))
            )
            try:
                outcomes[game.order("france", text)["applied"]] += 1
            except OrderRefused as refusal:
                outcomes[refusal.code] += 1
    assert all(outcomes[each] for each in (1, "bad-syntax", "illegal-order", "ambiguous-name"))


def damage(dice, document):
    holder = document = copy.deepcopy(document)
    while True:
        key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key] and dice.random() < 0.8):
            holder[key] = dice.choice([None, -1, 2**40, "", "PAR", "SPA/NC", [], [[]], {}, {"": 1}])
            return document
        holder = holder[key]


def test_a_damaged_case_or_board_is_judged_or_refused():
    dice, refused = random.Random(3), 0
    board = orjson.loads(STANDARD.read_bytes())
    case = CASE | {"centers": {"FRANCE": ["MAR"]}, "capitals": {"FRANCE": "MAR"}, "dislodged": {}}
    for number in range(600):
        try:
            if number % 3:
                adjudicate(damage(dice, case), "calhamer")
            else:
                adjudicate(case, "calhamer", {"board": damage(dice, board)})
        except BadInput:
            refused += 1
    assert 300 < refused < 600
