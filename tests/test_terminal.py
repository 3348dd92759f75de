"""What a player sees on a terminal, and what a pipe gets."""

import os
import re
import subprocess
import sys

import pytest

from empire import Game
from empire_cli import output

from .scenes import computer_war, skirmish
from .terminal import EMPIRE, on_a_terminal


def uncolored(text):
    return re.sub(r"\x1b\[[0-9;]*m", "", text)


def test_a_piped_map_is_plain_and_has_coordinates_and_a_legend(empire):
    skirmish("empire.db").close()
    assert empire("map", "--as", "red").out.splitlines() == [
        "Turn 1: your move, red.",
        "    0   2   4   6   8   10",
        "  0 ~ ~ ~ ~",
        "  1 ~ @ . . . . .",
        "  2 ~ I . . . A i2",
        "  3 ~ . . . * . .",
        "  4",
        "* neutral city  @ your city  i2 blue infantry  A armor  I infantry  . clear  ~ sea",
    ]


def test_what_is_only_remembered_is_dimmed(empire, monkeypatch):
    skirmish("empire.db").close()
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "dim: out of sight" not in empire("map", "--as", "red").out
    empire("move", "A1", "w", "w", "--as", "red")
    drawn = empire("map", "--as", "red").out
    assert "dim: out of sight" in drawn
    assert "i? enemy infantry, last seen" in uncolored(drawn)


@pytest.mark.parametrize("size", [(24, 80), (15, 40), (60, 200)])
@pytest.mark.parametrize("flags", [[], ["--around", "50,30"]])
def test_a_large_map_fits_the_terminal(empire, size, flags):
    computer_war("empire.db", turns=20, size="100x60").close()
    drawn = on_a_terminal("map", *flags, size=size)
    lines = uncolored(drawn).splitlines()
    assert drawn != uncolored(drawn)
    assert size[0] // 2 < len(lines) < size[0]
    assert max(map(len, lines)) <= size[1]


@pytest.mark.parametrize(
    ("other", "signs", "score"),
    [
        ("BELGIUM", ("A", "B"), "Aus 1, Bel 1"),
        ("AZORES", ("Au", "Az"), "Aus 1, Azo 1"),
        ("AUSTRALIA", ("2", "1"), "Australia 1, Austria 1"),
    ],
)
def test_powers_with_like_names_are_told_apart(empire, other, signs, score):
    board = {
        "name": "twins",
        "victory": 2,
        "powers": {
            "AUSTRIA": {"home": "VIENNA", "units": ["A VIENNA"]},
            other: {"home": "FAR", "units": ["A FAR"]},
        },
        "provinces": {
            "VIENNA": {"name": "Vienna", "center": True, "army": "FAR", "at": [0, 0]},
            "FAR": {"name": "Faraway", "center": True, "army": "VIENNA", "at": [1, 0]},
        },
    }
    Game.create("empire.db", "diplomacy", options={"board": board}).close()
    _, _, centres, units, legend, *_ = empire("map").out.splitlines()
    assert centres.split() == [f"VIENNA*{signs[0]}", f"FAR*{signs[1]}"]
    assert units.split() == [f"{sign}:A" for sign in signs]
    assert legend.startswith("1 Australia, 2 Austria. ") == signs[0].isdigit()
    assert score in empire("replay").out


def test_a_pane_sets_the_room_and_colour_but_not_the_environment(empire, monkeypatch):
    before = dict(os.environ)
    with output.pane(30, 10):
        assert (output.room(), output.in_color(), dict(os.environ)) == ((30, 10), True, before)
        with monkeypatch.context() as patch:
            patch.setenv("NO_COLOR", "1")
            assert not output.in_color()
    assert (output.room(), output.in_color()) == (None, False)


def test_no_color_is_obeyed(empire):
    skirmish("empire.db").close()
    assert "\x1b" not in on_a_terminal("map", "--all", NO_COLOR="1")


def test_replay_animates_on_a_terminal_and_prints_the_last_frame_in_a_pipe(empire):
    computer_war("empire.db", turns=5).close()
    animated = on_a_terminal("replay", "--speed", "1000")
    assert re.findall(r"Turn (\d+):", animated) == list("12345666")
    assert "\x1b[?25h" in animated  # the cursor is given back
    assert re.findall(r"Turn (\d+):", empire("replay").out) == ["6"]


def test_long_work_shows_a_bar_on_a_terminal_alone(empire):
    script = (
        "import time\n"
        "from empire_cli.output import progress\n"
        "with progress('Turns played') as update:\n"
        "    time.sleep(0.4)\n"
        "    update(30, 60)\n"
    )
    program = [sys.executable, "-c", script]
    assert re.search(r"Turns played +\[#+-+\] +30 of 60", on_a_terminal(program=program))
    assert subprocess.run(program, capture_output=True, check=True).stderr == b""


def test_a_closed_pipe_is_no_error(empire):
    computer_war("empire.db", turns=80).close()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*EMPIRE, "log"], **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141
