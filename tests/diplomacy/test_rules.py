"""The standard rules. Each row is the orders, then each order's result, power by power."""

import pytest

from .cases import forces, play, results

OK, BOUNCED, CUT, OUT, VOID, BROKEN = (
    "succeeded", "bounced", "cut", "dislodged", "void", "disrupted",
)  # fmt: skip

MOVES = {
    "equal forces stand off": ("F: A PAR - BUR | G: A MUN - BUR", [BOUNCED, BOUNCED]),
    "units do not swap": ("F: A PAR - BUR | G: A BUR - PAR", [BOUNCED, BOUNCED]),
    "a bounce runs down a line": (
        "F: A BRE - PAR, A PAR - BUR | G: A BUR H",
        [BOUNCED, BOUNCED, OK],
    ),
    "a ring turns": ("F: A PAR - BUR, A BUR - GAS, A GAS - PAR", [OK, OK, OK]),
    "a ring is jammed": (
        "F: A PAR - BUR, A BUR - GAS, A GAS - PAR | G: A MUN - BUR",
        [BOUNCED] * 4,
    ),
    "support dislodges": ("F: A PAR - BUR, A MAR S A PAR - BUR | G: A BUR H", [OK, OK, OUT]),
    "support holds": (
        "F: A PAR - BUR, A MAR S A PAR - BUR | G: A BUR H, A MUN S A BUR",
        [BOUNCED, OK, OK, OK],
    ),
    "a mover cannot be supported in place": (
        "F: A PAR - BUR, A MAR S A PAR - BUR | G: A BUR - RUH, A MUN S A BUR, A RUH H",
        [OK, OK, OUT, VOID, OK],
    ),
    "an illegal mover can": (
        "F: A PAR - BUR, A MAR S A PAR - BUR | G: A BUR - MOS, A MUN S A BUR",
        [BOUNCED, OK, VOID, OK],
    ),
    "an attack cuts support": (
        "F: A PAR - BUR, A MAR S A PAR - BUR | G: A BUR H | I: A PIE - MAR",
        [BOUNCED, CUT, OK, BOUNCED],
    ),
    "but not from its target": (
        "F: A PAR - BUR, A MAR S A PAR - BUR | G: A BUR - MAR",
        [OK, OK, OUT],
    ),
    "unless it dislodges": (
        "F: A PAR - BUR, A MAR S A PAR - BUR | G: A BUR - MAR, A PIE S A BUR - MAR, A MUN - BUR",
        [BOUNCED, OUT, OK, OK, BOUNCED],
    ),
    "nor from its own power": (
        "F: A PAR - BUR, A MAR S A PAR - BUR, A SPA - MAR | G: A BUR H",
        [OK, OK, BOUNCED, OUT],
    ),
    "no power dislodges itself": (
        "F: A PAR - BUR, A BUR H | G: A MUN S A PAR - BUR",
        [BOUNCED, OK, OK],
    ),
    "or helps another to": ("F: A PAR S A MUN - BUR, A BUR H | G: A MUN - BUR", [OK, OK, BOUNCED]),
    "a beleaguered garrison stays": (
        "F: A PAR - BUR, A MAR S A PAR - BUR | G: A MUN - BUR, A RUH S A MUN - BUR | I: A BUR H",
        [BOUNCED, OK, BOUNCED, OK, OK],
    ),
    "a unit beaten head on bars nobody": (
        "F: A PAR - BUR, A MAR S A PAR - BUR, A BRE - PAR | G: A BUR - PAR",
        [OK, OK, OK, OUT],
    ),
    "a coast must be named": ("F: F MAO - SPA, F MAR - SPA", [VOID, OK]),
    "a fleet keeps to its coast": ("F: F SPA/NC - WES, F TUS - APU", [VOID, VOID]),
    "there is no coastal crawl": ("F: F SPA/NC - POR, F POR - SPA/SC", [BOUNCED, BOUNCED]),
    "support reaches either coast": (
        "F: F GAS - SPA/NC, F LYO S F GAS - SPA | I: A SPA H",
        [OK, OK, OUT],
    ),
    "but must name the right one": (
        "F: F MAO - SPA/NC, F POR S F MAO - SPA/SC | I: A SPA H",
        [BOUNCED, VOID, OK],
    ),
    "a convoy crosses two seas": (
        "I: A NAP - SPA, F TYS C A NAP - SPA, F WES C A NAP - SPA",
        [OK, OK, OK],
    ),
    "a convoy needs its fleet's order": ("I: A NAP - TUN, F TYS H", [VOID, OK]),
    "a sunk convoy cuts nothing": (
        "F: F WES - TYS, F LYO S F WES - TYS | I: A NAP - TUN, F TYS C A NAP - TUN "
        "| T: F TUN S F ION, F ION H",
        [OK, OK, BROKEN, OUT, OK, OK],
    ),
    "one route of two is enough": (
        "F: F WES - TYS, F LYO S F WES - TYS "
        "| I: A NAP - TUN, F TYS C A NAP - TUN, F ION C A NAP - TUN",
        [OK, OK, OK, OUT, OK],
    ),
    "a power's own fleet shows that it sails": (
        "A: A TRI - VEN, F ADR C A TRI - VEN | I: A VEN - TRI",
        [OK, OK, OK],
    ),
    "a foreign fleet does not": (
        "A: A TRI - VEN | I: A VEN - TRI, F ADR C A TRI - VEN",
        [BOUNCED, BOUNCED, VOID],
    ),
    "nor one that no route needs": (
        "A: A TRI - VEN, F ION C A TRI - VEN | I: A VEN - TRI, F ADR C A TRI - VEN",
        [BOUNCED, VOID, BOUNCED, VOID],
    ),
    "VIA does not fall back on land": ("A: A TRI - VEN VIA, F ADR H", [VOID, OK]),
    "a convoy does not cut the attack on itself": (
        "I: A TUN - NAP, F ION C A TUN - NAP | T: F NAP S F AEG - ION, F AEG - ION",
        [BROKEN, OUT, OK, OK],
    ),
    "in a paradox the convoy fails, and another goes on": (
        "A: F EAS - ION, F ADR S F EAS - ION | E: A LON - BEL, F NTH C A LON - BEL "
        "| I: A TUN - NAP, F ION C A TUN - NAP | T: F NAP S F AEG - ION, F AEG - ION",
        [BOUNCED, OK, OK, OK, BROKEN, BROKEN, OK, BOUNCED],
    ),
}


@pytest.mark.parametrize(("orders", "expected"), MOVES.values(), ids=MOVES)
def test_movement(orders, expected):
    assert results(play(orders)) == expected


def test_a_result_says_why():
    step = play("F: A PAR - BUR, A MAR S A PAR - BUR | G: A BUR H, A RUH - MUN | I: A PIE - MAR")
    assert [result["reason"] for result in step["results"]] == [
        "held off by A BUR, 1 to 1",
        "by A PIE",
        None,
        None,
        "held off by A MAR, 1 to 1",
    ]


def test_two_different_orders_to_one_unit_are_both_void():
    assert play("F: A PAR - BUR, A PAR - PIC", units="F: A PAR")["units"] == forces("F: A PAR")
    assert play("F: A PAR - BUR, A PAR - BUR", units="F: A PAR")["units"] == forces("F: A BUR")


def test_a_judge_overlooks_the_wrong_kind_but_not_the_wrong_power():
    step = play("F: F PAR - PIC, A MUN - RUH", units="F: A PAR | G: A MUN")
    assert step["units"] == forces("F: A PIC | G: A MUN")


ROUT = "F: A PAR - BUR, A MAR S A PAR - BUR, A BRE - GAS | G: A BUR H, A MUN H | I: A SPA - GAS"


def test_no_retreat_to_the_attacker_a_standoff_or_a_unit():
    assert play(ROUT)["retreats"] == {"A BUR": ["BEL", "PIC", "RUH"]}


@pytest.mark.parametrize(
    ("order", "left"),
    [("A BUR R BEL", "A BEL, A MUN"), ("A BUR R GAS", "A MUN"), ("A MUN - RUH", "A MUN")],
)
def test_a_unit_retreats_or_is_disbanded(order, left):
    assert play(ROUT, f"G: {order}")["units"]["GERMANY"] == left.split(", ")


def test_a_retreat_may_go_where_a_convoyed_attacker_came_from():
    step = play("A: A TRI - VEN VIA, F ADR C A TRI - VEN, A TYR S A TRI - VEN | I: A VEN H")
    assert "TRI" in step["retreats"]["A VEN"]


def test_retreats_to_one_province_are_both_disbanded():
    step = play(
        "F: A PAR - BUR, A MAR S A PAR - BUR, A KIE - HOL, F HEL S A KIE - HOL "
        "| G: A BUR H, A HOL H",
        "G: A BUR R BEL, A HOL R BEL",
    )
    assert "GERMANY" not in step["units"]


def test_a_unit_with_no_retreat_is_removed_at_once():
    step = play("F: A SPA - POR, F MAO S A SPA - POR | I: A POR H")
    assert (step["dislodged"], "ITALY" in step["units"]) == ({}, False)


def test_centres_pass_only_after_the_autumn_retreats():
    assert "BEL" not in play(ROUT, "G: A BUR R BEL")["centers"]["GERMANY"]
    assert "SPA" not in play(ROUT, phase="F1901M")["centers"]["ITALY"]
    centers = play(ROUT, "G: A BUR R BEL", phase="F1901M")["centers"]
    assert "BEL" in centers["GERMANY"]
    assert "SPA" in centers["ITALY"]


def test_builds_are_in_empty_home_centres_and_the_first_count():
    step = play(
        "R: A RUM B, A SEV B, F MOS B, F STP B, F STP/NC B, A STP B, WAIVE, A WAR B, A MOS B",
        units="R: F SEV, A UKR",
        centers="R: MOS, RUM, SEV, STP, WAR",
        phase="W1901A",
    )
    assert results(step) == [VOID] * 4 + [OK, VOID, OK, OK, VOID]
    assert step["units"] == forces("R: F SEV, A UKR, F STP/NC, A WAR")


@pytest.mark.parametrize(
    ("units", "centers", "disorder", "kept"),
    [
        ("A BUR, A MUN", "PAR", "owned", "A BUR"),
        ("A BUR, F PIC", "PAR", "owned", "A BUR"),  # fleets first
        ("A BUR, A GAS", "PAR", "owned", "A GAS"),  # then by name
        ("F ENG, F LYO", "SPA", "owned", "F LYO"),
        ("A BUR, A MUN", "MUN", "owned", "A MUN"),
        ("A BUR, A MUN", "MUN", "home", "A BUR"),
    ],
)
def test_civil_disorder(units, centers, disorder, kept):
    options = {"disorder": disorder}
    step = play("", units=f"F: {units}", centers=f"F: {centers}", phase="W1901A", options=options)
    assert step["units"] == forces(f"F: {kept}")
