"""A whole game from one power's view."""

import random
from itertools import islice

import pytest

from empire.diplomacy.options import Terms
from empire.diplomacy.world.atlas import standard_atlas
from empire.diplomacy.world.scenario import read_position
from empire.ruleset import find_ruleset

from ..bare import begin, blamed, check_imagined, check_mutants, give, imagine, seen, walk
from .cases import table

ADDED = ("aliases", "disorder", "resigning", "turn_limit", "unit_order")
BOTH = pytest.mark.parametrize("rules", ["diplomacy", "calhamer"])
STANDARD, PROTOTYPE = find_ruleset("diplomacy"), find_ruleset("calhamer")
AUSTRIA, FRANCE, GERMANY = 0, 2, 3

ISLES = {
    "name": "isles",
    "victory": 3,
    "impassable": ["Reef"],
    "powers": {
        name: {"home": home, "capital": home, "bases": home}
        | dict.fromkeys(("units", "units_1958"), (f"F {home}",))
        for name, home in (("NORTH", "UP"), ("SOUTH", "LOW"))
    },
    "provinces": {
        "UP": {"name": "Upland", "center": True, "army": "", "fleet": "SND"},
        "LOW": {"name": "Lowland", "center": True, "army": "", "fleet": "SND"},
        "KEY": {"name": "The Key", "center": True, "army": "", "fleet": "SND"},
        "SND": {"name": "The Sound", "fleet": "UP LOW KEY", "aliases": ["Narrows"]},
    },
}


def scene(units, centers, phase="S1901M", rules="diplomacy", **settings):
    scenario = {"phase": phase, "units": table(units), "centers": table(centers)}
    return begin(rules, scenario=scenario, **settings)


@BOTH
def test_the_view_is_kept_in_every_phase(rules):
    ruleset, state, phases = find_ruleset(rules), begin(rules, max_turns=30), set()
    for seat in walk(ruleset, state, 30, "standard"):
        view = seen(ruleset, state, seat)
        kind = (view["phase"][-1], len(view["orders"]) > 1, state.awaits(seat), state.turn // 8)
        if kind not in phases:
            phases.add(kind)
            check_imagined(ruleset, state, seat, ADDED)
    assert {kind[0] for kind in phases} == set("MRA")
    assert state.reason == "turn-limit"
    check_imagined(ruleset, state, 0, ADDED)


@BOTH
def test_a_custom_board_keeps_its_aliases_and_options(rules):
    ruleset = find_ruleset(rules)
    state = begin(rules, options={"board": ISLES, "disorder": "home"})
    twin = check_imagined(ruleset, state, 0, ADDED)
    give(ruleset, twin, 0, "Upland - Narrows")
    assert (seen(ruleset, twin, 0)["orders"], twin.position.homeward) == (["F UP - SND"], True)
    for seat in walk(ruleset, state, 8):
        check_imagined(ruleset, state, seat, ADDED)


def test_the_standard_board_has_its_aliases_without_a_field_for_them():
    state = begin("diplomacy")
    assert "aliases" not in seen(STANDARD, state, 0)
    assert check_imagined(STANDARD, state, 0, ADDED).atlas.aliases() == state.atlas.aliases()


def test_stacks_a_new_capital_and_sealed_builds():
    units, centers = "F: A MAR, A MAR | G: A PAR", "F: MAR, BRE, SPA, POR | G: PAR, BER"
    state = scene(units, centers, "W1901A", "calhamer")
    for order in ("CAPITAL MAR", "A MAR B", "F BRE B", "end"):
        give(PROTOTYPE, state, FRANCE, order)
        check_imagined(PROTOTYPE, state, FRANCE, ADDED)
    give(PROTOTYPE, state, GERMANY, "end")
    assert seen(PROTOTYPE, state, FRANCE)["capitals"]["FRANCE"] == "MAR"
    assert check_imagined(PROTOTYPE, state, FRANCE, ADDED).save() == state.save()


def test_unit_order_numbers_the_units_as_they_are_listed():
    placed = ["F STP/SC", "F SWE", "A/F SEV", "A MOS", "F SKA", "A MOS"]
    units = {"RUSSIA": placed, "AUSTRIA": ["A VIE"]}
    position = read_position(Terms(standard_atlas(), True), {"phase": "S1901M", "units": units})
    assert position.unit_order() == [6, 3, 5, 2, 4, 0, 1]
    assert [placed[n] for n in position.unit_order()[1:]] == position.describe()["units"]["RUSSIA"]


def test_offers_resignations_and_seats_that_are_out():
    state = scene("F: A PAR | G: A BER | I: A ROM", "F: PAR | G: BER | I: ROM")
    for seat, order in ((FRANCE, "draw"), (GERMANY, "resign"), (FRANCE, "end"), (4, "end")):
        give(STANDARD, state, seat, order)
        for each in (AUSTRIA, FRANCE, GERMANY):
            check_imagined(STANDARD, state, each, ADDED)
    assert check_imagined(STANDARD, state, GERMANY, ADDED).save() == state.save()


def test_a_game_that_outlasted_the_calendar():
    state = scene("F: A PAR | G: A BER", "F: PAR | G: BER", "W9999A")
    assert state.reason == "stalemate"
    check_imagined(STANDARD, state, FRANCE, ADDED)


def test_a_ready_rival_has_orders_that_owe_nothing_to_its_real_ones():
    worlds = []
    for order in ("A BER - PRU", "A BER - SIL"):
        state = begin("diplomacy")
        give(STANDARD, state, GERMANY, f"{order}; draw; end")
        worlds.append(imagine(STANDARD, state, FRANCE, seen(STANDARD, state, FRANCE)))
    assert worlds[0].save() == worlds[1].save()
    assert [len(power.orders) for power in worlds[0].powers] == [0, 0, 0, 3, 0, 0, 0]


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"board": "board.json"}, "board"),
        ({"phase": "spring"}, "phase"),
        ({"units": {"FRANCE": ["A NTH"]}}, "units.FRANCE"),
        ({"orders": ["A PAR - MOS"]}, "orders[0]"),
        ({"orders": ["A PAR H"]}, "idle"),
        ({"resigned": ["ITALY"]}, "awaiting"),
        ({"resigning": True}, "resigning"),
        ({"unit_order": [0]}, "unit_order"),
        ({"turn_limit": 0}, "turn_limit"),
    ],
)
def test_a_fault_is_named(changes, field):
    assert blamed(STANDARD, begin("diplomacy"), FRANCE, **changes) == field


@BOTH
@pytest.mark.parametrize("board", ["standard", ISLES], ids=["standard", "isles"])
def test_a_mutated_view_is_refused_or_kept(rules, board):
    ruleset, dice = find_ruleset(rules), random.Random(1)
    state = begin(rules, options={"board": board})
    for seat in islice(walk(ruleset, state, 10), 3, None, 47):
        check_mutants(ruleset, state, seat, dice, 20)
