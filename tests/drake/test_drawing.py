"""The game as the command line shows it."""

import re
from pathlib import Path

import orjson
import pytest

from .tables import DOUBLES, scenario

ROOT = Path(__file__).parents[2]

COAST = """
    w.s+~~+.w~
    .o.+~~~..~
    w.c.~~~.w~
"""


@pytest.fixture
def start(empire):
    seats = {
        "red": "@0,0 P2,0 P8,2 M4,1 steel2,0 oil2,0 chemicals2,0 ne1,1 se1,1",
        "blue": "@8,0 A7,1 P6,0",
        "green": "@8,2 P3,2",
    }
    Path("start.json").write_bytes(orjson.dumps(scenario(COAST, [DOUBLES], **seats)))
    players = ("-p", "red", "-p", "blue:easy", "-p", "green:easy")
    return empire("new", "--rules", "drake", "--scenario", "start.json", *players)


def test_the_map_shows_everything_without_colour(empire, start):
    lines = empire("map").out.splitlines()
    assert lines[2:5] == [
        "  0 @1::1*++    2+::@2",
        "  1 ::o]:[++M1    A2::",
        "  2 w:::c:x3      ::@x",
    ]
    legend = "  ".join(lines[5:])
    for entry in ("3 green @8,2 (petrified)", "red closes 1,1|2,1", "+ seaport", "* goods"):
        assert entry in legend


def test_an_owner_shows_without_colour_when_the_map_is_zoomed_out(empire, start, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    assert empire("map", "--whole").out.splitlines()[2:5] == [
        "  0 @:1+  2:@",
        "  1 :o:+1  2:",
        "  2 w:cx   :@",
    ]


def test_a_close_up_shows_forts_on_their_corners_and_who_shares_a_square(empire, start):
    lines = empire("map", "--around", "4,1").out.splitlines()
    assert lines[5].startswith("    .       .       1       .")
    assert lines[6].startswith("  1          oil    #")
    assert "*soc" in lines[3]
    assert "1P 3x@" in lines[10]


def test_each_reply_says_what_the_throw_allows_and_what_is_unspent(empire, start):
    assert "2 and 2: doubles, so you may produce once, and bomb. Unspent: 2 and 2." in start.out
    assert "`produce steel`, `build 2,0 airplane`, `build 2,0 army`" in start.out
    assert "`produce steel`" not in empire("produce", "steel").out
    assert "Unspent: 2." in empire("move", "P1", "w").out
    assert "Both dice are spent" in empire("goto", "M1", "6,0").out


def test_a_refusal_exits_1_and_bad_syntax_2(empire, start):
    too_far, garbled = empire("move", "P1", *"wwewe"), empire("move", "P1", "ne")
    assert (too_far.code, garbled.code) == (1, 2)
    assert "none of the directions n e s w" in garbled.err


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("status", "petrified by red, 0 of 10 turns"),
        ("units", "1 steel, 1 oil, 1 chemicals"),
        ("cities", "chemicals  2,2"),
        ("view", "merchant"),
        ("log", "red throws 2 and 2."),
        ("replay", "Squares: red 3, blue 3, green 0"),
        ("legal", "move P1 w carry oil"),
    ],
)
@pytest.mark.parametrize("flags", [(), ("--all",)])
def test_every_look_works_for_a_seat_and_the_referee(empire, start, command, words, flags):
    reply = empire(command, *flags)
    assert reply.code == 0
    assert words in reply.out or (command, flags) == ("log", ("--all",))
    assert empire(command, *flags, "--json").json


@pytest.mark.parametrize("flags", [(), ("--whole",), ("--around", "capital")])
@pytest.mark.parametrize("columns", [40, 80, 120])
def test_the_earth_fits_the_screen(empire, monkeypatch, flags, columns):
    empire("new", "--rules", "drake", "--seed", "fit")
    empire("capital", "43,19")
    monkeypatch.setenv("COLUMNS", str(columns))
    monkeypatch.setenv("LINES", "24")
    lines = empire("map", *flags).out.splitlines()
    assert max(map(len, lines)) <= columns
    assert len(lines) <= 24 or not flags
    assert "@" in "".join(line for line in lines if line.startswith(" "))  # not just the legend


def test_the_rulebook_lists_every_error_code():
    files = [*(ROOT / "empire" / "drake").rglob("*"), *(ROOT / "cli" / "drake").iterdir()]
    sources = [path for path in files if path.suffix in (".py", ".pyx", ".pxi")]
    code = re.compile(r'(?:OrderRefused|BadInput)\(\s*"([a-z-]+)"')
    codes = {found for path in sources for found in code.findall(path.read_text())}
    page = (ROOT / "docs" / "drake-reference.md").read_text()
    assert len(codes) > 20
    assert {each for each in codes if f"`{each}`" not in page} == set()
