"""Cases written in a line, as a player would set them out."""

import os
from pathlib import Path

import orjson
import pytest

from empire import Game, adjudicate

from ..games import POWERS

BY_INITIAL = {name[0].upper(): name.upper() for name in POWERS}


def table(text):
    """`E: F NTH, A YOR | F: A PAR` as lists by power."""
    parts = (part.split(":") for part in text.split("|") if part.strip())
    return {
        BY_INITIAL[initial.strip()]: [item.strip() for item in items.split(",") if item.strip()]
        for initial, items in parts
    }


def forces(text):
    return {power: sorted(units) for power, units in table(text).items()}


def play(
    *orders, units=None, centers=None, phase="S1901M", rules="diplomacy", options=None, **more
):
    """Judge one phase for each text of orders, and give the last. By default the units are those
    that the first orders name."""
    named = {
        power: [" ".join(order.split()[:2]) for order in given]
        for power, given in table(orders[0]).items()
    }
    case = {"phase": phase, "units": named if units is None else table(units), **more}
    if centers is not None:
        case["centers"] = table(centers)
    calendar = ["S1901M", "S1901R", "F1901M", "F1901R", "W1901A", "S1902M"]
    phases = calendar[calendar.index(phase) :]
    case["steps"] = [{"phase": p, "orders": table(o)} for p, o in zip(phases, orders, strict=False)]
    return adjudicate(case, rules, options)["steps"][-1]


def results(step):
    return [result["result"] for result in step["results"] if not result.get("implied")]


def scene(units, centers=None, phase="S1901M", rules="diplomacy", players=POWERS, **settings):
    scenario = {"phase": phase, "units": table(units)}
    if centers is not None:
        scenario["centers"] = table(centers)
    return Game.create(None, rules, players, seed="1", scenario=scenario, **settings)


def outside(name):
    folder = os.environ.get("EMPIRE_OUTSIDE_CASES")
    if not folder:
        pytest.skip("EMPIRE_OUTSIDE_CASES does not name the folder of outside cases")
    return Path(folder, name)


def outside_lines(name):
    return [orjson.loads(line) for line in outside(name).read_bytes().splitlines()]
