"""The `adjudicate` command, and boards."""

from pathlib import Path

import orjson
import pytest

from empire import BadInput, Game, adjudicate
from empire.diplomacy.world.atlas import STANDARD

CASE = {
    "id": "march",
    "phase": "S1901M",
    "units": {"FRANCE": ["A PAR"]},
    "steps": [{"phase": "F1902M", "orders": {"FRANCE": ["A PAR - BUR"]}}],
}


def lines(*cases):
    return b"".join(orjson.dumps(case) + b"\n" for case in cases)


def with_step(**fields):
    return CASE | {"steps": [CASE["steps"][0] | fields]}


def test_a_line_for_each_case_as_the_library_gives_it(empire):
    reply = empire("adjudicate", "-", "--nl", stdin=lines(CASE, CASE))
    assert (reply.code, reply.out.encode()) == (0, lines(adjudicate(CASE), adjudicate(CASE)))
    [step] = adjudicate(CASE)["steps"]
    assert list(step) == ["phase", "units", "dislodged", "retreats", "centers", "results"]
    assert (step["phase"], step["units"]) == ("F1902M", {"FRANCE": ["A BUR"]})


def test_an_unmet_expectation_exits_1_and_names_the_unit(empire):
    met = with_step(expect={"units": {"france": ["a bur"], "ITALY": []}})
    unmet = with_step(expect={"units": {"FRANCE": ["A PIC"]}})
    assert empire("adjudicate", "-", stdin=lines(met)).code == 0
    reply = empire("adjudicate", "-", "--json", stdin=lines(unmet, met))
    assert (reply.code, reply.json["error"]["code"]) == (1, "unexpected-result")
    assert "march in F1902M (units: FRANCE A PIC" in reply.err
    assert len(reply.json["cases"]) == 2


@pytest.mark.parametrize(
    "text",
    [
        orjson.dumps(CASE, option=orjson.OPT_INDENT_2),
        orjson.dumps([CASE]),
        ("\r\n" + lines(CASE).decode()).encode("utf-16"),
        lines(with_step(orders="France:\n Paris to Burgundy")),
    ],
)
def test_other_ways_to_write_a_case(empire, text):
    assert empire("adjudicate", "-", "--nl", stdin=text).out.encode() == lines(adjudicate(CASE))


def test_an_unreadable_order_is_void_and_shown_as_text(empire):
    reply = empire("adjudicate", "-", stdin=lines(with_step(orders={"FRANCE": ["\x1b[2J"]})))
    assert (reply.code, "\x1b" in reply.out, "void" in reply.out) == (0, False, True)


@pytest.mark.parametrize(
    ("case", "named"),
    [
        (7, "top level"),
        (CASE | {"phase": "W1901M"}, "phase"),
        (CASE | {"units": {"FRANCE": ["F PAR"]}}, "units.FRANCE: 'F PAR'"),
        (CASE | {"units": {"FRANCE": ["F SPA"]}}, "named if there are two"),
        (CASE | {"units": {"FRANCE": ["A PAR", "A PAR"]}}, "there already"),
        (CASE | {"units": {"FRANCE": ["A/F BRE"]}}, "1958"),
        (CASE | {"units": {"SPAIN": []}}, "'SPAIN'"),
        (CASE | {"centers": {"FRANCE": ["BUR"]}}, "centers.FRANCE"),
        (CASE | {"steps": None}, "steps"),
        (with_step(phase="S1900M"), "steps[0].phase"),
        (with_step(orders={"FRANCE": [1]}), "steps[0].orders.FRANCE"),
        (with_step(expect={"unit": {}}), "steps[0].expect"),
    ],
)
def test_a_malformed_case_names_its_line_and_field(empire, case, named):
    reply = empire("adjudicate", "-", "--nl", stdin=lines(CASE, case))
    assert reply.code == 2
    assert "Line 2" in reply.err
    assert named in reply.err


def test_text_that_is_not_json_names_its_line(empire):
    reply = empire("adjudicate", "-", stdin=lines(CASE) + b"\n{'id': 1}\n")
    assert (reply.code, reply.err[:6]) == (2, "Line 3")
    assert empire("adjudicate", "-", "--rules", "deluxe").code == 2


ISLES = {
    "name": "isles",
    "victory": 3,
    "powers": {
        "NORTH": {"home": "UP", "units": ["F UP"]},
        "SOUTH": {"home": "LOW", "units": ["A LOW"]},
    },
    "provinces": {
        "UP": {"name": "Upland", "center": True, "army": "", "fleet": "SND"},
        "LOW": {"name": "Lowland", "center": True, "army": "", "fleet": "SND"},
        "KEY": {"name": "Quay", "center": True, "army": "", "fleet": "SND"},
        "SND": {"name": "The Sound", "fleet": "UP LOW KEY"},
    },
}


def test_a_game_on_another_board_needs_the_file_only_to_start(empire):
    Path("isles.json").write_bytes(orjson.dumps(ISLES))
    empire("new", "--rules", "diplomacy", "--set", "board=isles.json", "-p", "north")
    Path("isles.json").unlink()
    empire("order", "Upland - Snd", "end")
    assert "North: F SND. Owns UP." in empire("map").out
    empire("order", "snd to quay", "end")
    assert empire("cities", "--json").json == {"NORTH": ["KEY", "UP"], "SOUTH": ["LOW"]}
    assert empire("audit").code == 0
    with pytest.raises(BadInput, match="capital"):
        Game.create(None, "calhamer", options={"board": ISLES})


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        ("provinces.PAR.army", "BRE BUR GAS", "provinces.PIC.army: it has PAR"),
        ("provinces.PAR.army", "BRE BUR GAS PIC NTH", "provinces.PAR.army"),
        ("provinces.MAO.fleet", "SPA", "MAO"),
        ("provinces.PAR.centre", True, "provinces.PAR: 'centre'"),
        ("provinces.PAR.name", "\x1b[2J", "provinces.PAR.name"),
        ("provinces.PAR.at", [1], "provinces.PAR.at"),
        ("powers.FRANCE.home", ["BER"], "home"),
        ("powers.FRANCE.units", ["F PAR"], "powers.FRANCE"),
        ("powers.FRANCE.bases", ["PAR"], "powers.FRANCE.bases"),
        ("victory", 35, "victory"),
    ],
)
def test_a_malformed_board_names_its_field(path, value, named):
    board = holder = orjson.loads(STANDARD.read_bytes())
    *outer, field = path.split(".")
    for name in outer:
        holder = holder[name]
    holder[field] = value
    with pytest.raises(BadInput, match=named) as caught:
        Game.create(None, "diplomacy", options={"board": board})
    assert caught.value.code == "bad-board"
