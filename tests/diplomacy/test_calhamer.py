"""The seven rules of 1958, and each of our rulings on them."""

from functools import partial

import pytest

from empire import Game

from . import cases
from .cases import forces, results, scene

play = partial(cases.play, rules="calhamer")
winter = partial(play, phase="W1901A")

# The orders, the units before (None for those that the orders name), and the units after.
RULINGS = {
    # Stacks
    "a repeated name is the next unit": ("F: A PAR - BUR, A PAR - GAS", None, "F: A BUR, A GAS"),
    "what stays defends as one": (
        "F: A PAR - GAS, A PAR H, A PAR H | G: A BUR - PAR",
        None,
        "F: A GAS, A PAR, A PAR | G: A BUR",
    ),
    "and can be supported": (
        "F: A PAR - GAS, A PAR H, A BRE S A PAR | G: A BUR - PAR, A PIC S A BUR - PAR",
        None,
        "F: A GAS, A PAR, A BRE | G: A BUR, A PIC",
    ),
    "one unit may leave a falling stack": (
        "F: A PAR - GAS, A PAR H | G: A BUR - PAR, A PIC S A BUR - PAR",
        None,
        "F: A GAS | G: A PAR, A PIC",
    ),
    "a stack supports two different units": (
        "F: A PAR S A MAR - BUR, A PAR S F BRE - PIC, A MAR - BUR, F BRE - PIC "
        "| G: A BUR H, A PIC H",
        None,
        "F: A PAR, A PAR, A BUR, F PIC",
    ),
    "an attack that cuts one support cuts all": (
        "F: A PAR S A MAR - BUR, A PAR S F BRE, A MAR - BUR, F BRE H | G: A BUR - PAR",
        None,
        "F: A PAR, A PAR, A MAR, F BRE | G: A BUR",
    ),
    "one that cuts none leaves all": (
        "F: A PAR S A MAR - BUR, A PAR H, A MAR - BUR | G: A BUR - PAR",
        None,
        "F: A PAR, A PAR, A BUR",
    ),
    # Joining
    "fleets join their base": (
        "F: F ENG - BRE, F MAO - BRE, F BRE H",
        None,
        "F: F BRE, F BRE, F BRE",
    ),
    "joiners do not add their strength": (
        "F: A GAS - PAR, A PIC - PAR | G: A BUR - PAR",
        None,
        "F: A GAS, A PIC | G: A BUR",
    ),
    "elsewhere they stand each other off": ("F: A PAR - BUR, A PAR - BUR", None, "F: A PAR, A PAR"),
    "unless one is supported": (
        "F: A PAR - BUR, A PAR - BUR, A MAR S A PAR - BUR",
        None,
        "F: A BUR, A PAR, A MAR",
    ),
    "armies do not stack in a base": ("F: A GAS - BRE, A PIC - BRE", None, "F: A GAS, A PIC"),
    "nor in another's capital": ("G: A GAS - PAR, A PIC - PAR", None, "G: A GAS, A PIC"),
    "the base is one coast": ("R: F BAR - STP/NC, F STP/SC H", None, "R: F BAR, F STP/SC"),
    # Mixed spaces
    "an army bars the base": ("F: F ENG - BRE, A BRE H", None, "F: F ENG, A BRE"),
    "but not if it leaves": ("F: F ENG - BRE, A BRE - PAR", None, "F: F BRE, A PAR"),
    "a fleet bars London to an army": (
        "E: A YOR - LON, A LON H, F LON H",
        None,
        "E: A YOR, A LON, F LON",
    ),
    "an army and a fleet do not enter together": (
        "E: A YOR - LON, F NTH - LON",
        None,
        "E: A YOR, F NTH",
    ),
    # Boarding
    "boarding outlasts a failed move": (
        "E: A LON B, F LON - ENG | F: F BRE - ENG",
        None,
        "E: A/F LON | F: F BRE",
    ),
    "the first fleet ordered takes the army": (
        "E: F LON - ENG, F LON - NTH, A LON B",
        None,
        "E: A/F ENG, F NTH",
    ),
    "a fleet takes one army": (
        "E: A LON B, A LON B, F LON - ENG",
        None,
        "E: A/F ENG, A LON",
    ),
    "an army whose fleet is stood off has held": (
        "E: F NTH - YOR, A YOR B, F EDI S A YOR | F: A LVP - YOR, A WAL S A LVP - YOR",
        None,
        "E: F NTH, A YOR, F EDI | F: A LVP, A WAL",
    ),
    "no army boards a foreign fleet": ("E: A YOR B | F: F NTH - YOR", None, "E: A YOR | F: F NTH"),
    "a full fleet collects nobody": ("E: A/F NTH - YOR, A YOR B", None, "E: A/F NTH, A YOR"),
    "an army that stays keeps the fleet out": (
        "G: F BAL - BER, A BER B, A BER H",
        None,
        "G: F BAL, A BER, A BER",
    ),
    "if the fleet moves it is a plain move": (
        "E: A WAL - LVP B, F LVP - IRI",
        None,
        "E: A LVP, F IRI",
    ),
    "a boarding army does not defend": (
        "E: A WAL - LVP B, F LVP H, A YOR S A WAL - LVP | F: F IRI - LVP, F NAO S F IRI - LVP",
        None,
        "E: A WAL, A YOR | F: F LVP, F NAO",
    ),
    "nor is it stood off": (
        "E: A WAL - LVP B, F LVP H | F: F IRI - LVP",
        None,
        "E: A/F LVP | F: F IRI",
    ),
    "the first of two armies boards": (
        "E: A YOR - LVP B, A WAL - LVP B, F LVP H",
        "E: A WAL, A YOR, F LVP",
        "E: A/F LVP, A WAL",
    ),
    # A fleet with an army aboard
    "F names it": ("E: F NTH - HOL", "E: A/F NTH", "E: A/F HOL"),
    "its army has no strength": ("E: A/F NTH - HOL | G: A HOL H", None, "E: A/F NTH | G: A HOL"),
    "and takes no order to move": ("E: A HOL - RUH", "E: A/F HOL", "E: A/F HOL"),
    "the army stays aboard if the fleet stays": (
        "E: A NWY L, F NWY - NTH | G: F NTH H",
        "E: A/F NWY | G: F NTH",
        "E: A/F NWY | G: F NTH",
    ),
    "a landing army holds with strength one": (
        "E: A NWY L, F NWY - NTH | R: A SWE - NWY",
        "E: A/F NWY | R: A SWE",
        "E: A NWY, F NTH | R: A SWE",
    ),
    "nobody lands at sea": ("E: A NTH L, F NTH - HOL", "E: A/F NTH", "E: A/F HOL"),
    "only one army lands in a base": (
        "F: A BRE L, A BRE L, F BRE - ENG, F BRE - MAO",
        "F: A/F BRE, A/F BRE",
        "F: A BRE, F ENG, A/F MAO",
    ),
    # The coastal crawl
    "fleets swap by different coasts": (
        "R: F BUL/SC - CON | T: F CON - BUL/EC",
        None,
        "R: F CON | T: F BUL/EC",
    ),
    "but not by one": ("R: F BUL/SC - CON | T: F CON - BUL/SC", None, "R: F BUL/SC | T: F CON"),
}


@pytest.mark.parametrize(("orders", "before", "after"), RULINGS.values(), ids=RULINGS)
def test_movement(orders, before, after):
    assert play(orders, units=before)["units"] == forces(after)


def test_the_opening():
    with Game.create(None, "calhamer") as game:
        assert game.referee_view()["units"] == forces(
            "A: A VIE, A VIE, F TRI | E: A LON, F LON, F LON | F: A PAR, A PAR, F BRE "
            "| G: A BER, A BER, F KIE | I: A ROM, A ROM, F NAP | T: A CON, A CON, F ANK "
            "| R: A MOS, A MOS, F SEV, F STP/SC"
        )


def test_a_stack_gives_a_support_once_and_none_within_itself():
    step = play("F: A PAR S A BRE, A PAR S A BRE, A PAR S A PAR, A BRE H")
    assert results(step) == ["succeeded", "void", "void", "succeeded"]


def test_a_stack_needs_its_centre():
    step = play("F: A GAS - PAR, A PIC - PAR", centers="F: BRE | G: PAR")
    assert results(step) == ["bounced", "bounced"]


def test_a_fallen_stack_retreats_unit_by_unit():
    fall = "F: A PAR H, A PAR H, A PAR H | G: A BUR - PAR, A PIC S A BUR - PAR"
    step = play(fall, "F: A PAR R GAS, A PAR R BRE, A PAR R GAS")
    assert step["units"]["FRANCE"] == ["A BRE"]


def test_a_unit_may_retreat_into_its_stack():
    step = play("F: A BUR H, A PAR H | G: A MUN - BUR, A RUH S A MUN - BUR", "F: A BUR R PAR")
    assert step["units"]["FRANCE"] == ["A PAR", "A PAR"]


def test_a_landing_army_cannot_be_supported():
    step = play(
        "E: A NWY L, F NWY - NTH, F BAR S A NWY | R: A SWE - NWY, A FIN S A SWE - NWY",
        units="E: A/F NWY, F BAR | R: A SWE, A FIN",
    )
    assert (step["units"]["ENGLAND"], step["retreats"]) == (["F BAR", "F NTH"], {"A NWY": ["STP"]})


def test_an_army_ordered_to_land_bars_the_base_even_if_it_stays_aboard():
    step = play(
        "F: F ENG - BRE, F BRE - MAO, A BRE L | I: F MAO H", units="F: F ENG, A/F BRE | I: F MAO"
    )
    assert step["results"][0]["reason"] == "a unit of its own power stayed there"


def test_a_fleet_and_its_army_are_dislodged_and_retreat_as_one():
    attack = "E: A/F NTH H | G: F HEL - NTH, F DEN S F HEL - NTH"
    assert play(attack)["dislodged"] == forces("E: A/F NTH")
    assert play(attack, "E: F NTH R EDI")["units"]["ENGLAND"] == ["A/F EDI"]


def test_support_for_an_army_that_boards_counts_for_its_fleet():
    step = play("E: A LON B, A/F LON - NTH, F EDI S A LON - NTH | G: F NTH H")
    assert step["dislodged"] == forces("G: F NTH")


def test_builds_are_in_the_capital_and_the_bases():
    step = winter(
        "R: A WAR B, A SEV B, F STP/NC B, F STP B, F SEV B, A MOS B, A MOS B",
        units="R: A SEV",
        centers="R: MOS, RUM, SEV, STP, WAR",
    )
    assert step["units"] == forces("R: A SEV, F SEV, F STP/SC, A MOS, A MOS")


def test_no_fleet_is_built_without_the_base_nor_any_unit_under_a_foreigner():
    step = winter("F: F BRE B, F MAR B, A PAR B", units="G: A PAR", centers="F: MAR, PAR | G: BRE")
    assert results(step) == ["void"] * 3


@pytest.mark.parametrize(
    ("centers", "named", "built"),
    [("F: MAR, SPA | G: PAR", "MAR", 2), ("F: MAR, PAR", "MAR", 0), ("F: MAR, SPA", "SPA", 0)],
)
def test_a_lost_capital_is_replaced_by_an_owned_home_centre(centers, named, built):
    step = winter(f"F: CAPITAL {named}, A {named} B, A {named} B", units="", centers=centers)
    assert len(step["units"].get("FRANCE", [])) == built


def test_the_first_capital_resumes_and_the_old_stack_takes_no_more():
    step = play(
        *("F: A BUR - PAR", "", "", "F: A GAS - MAR"),
        units="F: A BUR, A GAS, A MAR, A MAR",
        centers="F: BRE, MAR, SPA | G: PAR",
        phase="F1901M",
        capitals={"FRANCE": "MAR"},
    )
    assert step["units"] == forces("F: A PAR, A GAS, A MAR, A MAR")


@pytest.mark.parametrize(
    ("unit", "order", "left"),
    [
        ("A/F NTH", "F NTH D", "A LON"),
        ("A/F YOR", "F YOR D", "A LON, A YOR"),
        ("A/F NTH", "A NTH D", "A LON, F NTH"),
    ],
)
def test_removing_part_of_a_pair(unit, order, left):
    step = winter(f"E: {order}", units=f"E: A LON, {unit}", centers="E: EDI, LON")
    assert step["units"] == forces(f"E: {left}")


EMPIRE = (
    "F: BRE, MAR, PAR, SPA, POR, BEL, HOL, MUN, KIE, BER, DEN, LON, EDI, LVP, NWY, SWE, TUN, ROM"
)


@pytest.mark.parametrize(("order", "winners"), [("A PAR B", ["france"]), ("WAIVE", None)])
def test_eighteen_units_win_after_the_winter_and_a_passenger_counts(order, winners):
    units = "F: A/F MAO" + ", A PAR" * 15 + " | T: A CON"
    with scene(units, f"{EMPIRE} | T: CON", "F1901M", "calhamer") as game:
        game.advance()
        assert game.status(None)["outcome"] is None  # though it has 18 centres
        game.order("france", order, "end")
        outcome = game.status(None)["outcome"]
        assert (outcome and outcome["winners"]) == winners


def verdicts(step):
    return [(each["order"], each["result"], each["reason"]) for each in step["results"]]


@pytest.mark.parametrize("fleet", ["F LVP - IRI", "F EDI H"])
def test_an_army_that_finds_no_fleet_is_not_said_to_have_boarded(fleet):
    step = play(f"E: A WAL - LVP B, {fleet}")
    assert "A LVP" in step["units"]["ENGLAND"]
    assert verdicts(step)[::2] == [
        ("A WAL - LVP B", "void", "no fleet waited there, so it made a plain move"),
        ("A WAL - LVP", "succeeded", None),
    ]


def test_a_fleet_written_as_laden_says_that_it_sailed_empty():
    step = play("E: A/F LON - NTH, A LON H", units="E: F LON, A LON")
    assert verdicts(step)[0] == ("A/F LON - NTH", "succeeded", "leaving with no army aboard")


@pytest.mark.parametrize(("fleet", "result"), [("- NTH", "succeeded"), ("H", "dislodged")])
def test_an_army_that_has_boarded_shares_the_fate_of_its_fleet(fleet, result):
    step = play(f"E: A LON B, F LON {fleet} | F: A WAL - LON, A YOR S A WAL - LON")
    assert results(step)[:2] == [result, result]


def test_naming_the_capital_again_achieves_nothing():
    step = winter("F: CAPITAL MAR", units="", centers="F: MAR", capitals={"FRANCE": "MAR"})
    assert verdicts(step) == [("CAPITAL MAR", "void", "it is the capital already")]
