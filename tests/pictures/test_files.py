"""What the two commands write, and what they refuse to."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from empire import Game

from ..scenes import skirmish
from .reading import notes, reel, words

EITHER = pytest.mark.parametrize("command", [("replay", "--html"), ("map", "--svg")], ids=" ".join)


@pytest.fixture(autouse=True)
def game(empire):
    with skirmish("empire.db", players=["red", "blue:easy"]) as game:
        yield game


@EITHER
def test_an_earlier_drawing_is_replaced(empire, game, command):
    assert empire(*command, "out", "--json").json == {"file": "out"}
    before = Path("out").read_bytes()
    game.order("red", "move I1 e")
    assert "red's" in empire(*command, "out").out
    assert Path("out").read_bytes() != before


@EITHER
def test_nothing_else_is_replaced(empire, command):
    empire(*command, "ours")
    ours = Path("ours").read_bytes()
    others = {
        "edited": ours.replace(b"<", b"<!-- mine --><", 1),
        "extended": ours + b"<!-- mine -->",
        "theirs": b"<svg/>",
        "empty": b"",
        "empire.db": Path("empire.db").read_bytes(),
    }
    for name in others.keys() - {"empire.db"}:
        Path(name).write_bytes(others[name])
    Path("folder").mkdir()
    Path("link").symlink_to("ours")
    Path("dangling").symlink_to("nowhere")
    os.mkfifo("pipe")
    names = sorted(Path().iterdir())
    for name in [*others, "folder", "link", "dangling", "pipe", "."]:
        reply = empire(*command, name, "--json")
        assert (reply.code, reply.json["error"]["code"]) == (2, "file-exists"), name
    assert {name: Path(name).read_bytes() for name in others} == others
    assert sorted(Path().iterdir()) == names


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("replay --html no/folder.html", "storage"),
        ("replay --html out --at 9", "no-such-turn"),
        ("replay --html out --since 9", "no-such-turn"),
        ("replay --html out --as green", "unknown-seat"),
        ("map --svg out --as green", "unknown-seat"),
        ("map --svg out --around I1", "usage"),
        ("map --svg out -g missing.db", "no-such-file"),
    ],
)
def test_a_failure_leaves_the_earlier_drawing_and_no_draft(empire, line, code):
    empire("map", "--svg", "out")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    reply = empire(*line.split(), "--json")
    assert (reply.code, reply.json["error"]["code"]) == (2, code)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_picture_has_the_pieces_the_last_fight_and_a_key(empire, game):
    game.order("red", "move A1 e")
    empire("map", "--svg", "map.svg")
    assert {"red infantry I1", "unexplored"} <= set(notes("map.svg"))
    assert any(note.startswith("red armor A1 attacked blue infantry") for note in notes("map.svg"))
    assert {"Turn 1, as red saw it", "Avon", "infantry", "fight"} <= set(words("map.svg"))
    assert "Brill" not in words("map.svg")


def test_a_turn_under_way_gets_a_frame_once_something_has_happened(empire, game):
    def captions():
        empire("replay", "--html", "game.html")
        return [frame["caption"] for frame in reel("game.html")["tracks"][0]["frames"]]

    assert captions() == ["Turn 1"]
    game.order("red", "move I1 e")
    assert captions() == ["Turn 1", "Turn 1 (so far)"]
    game.order("red", "resign")
    assert captions()[-1].startswith("Turn 1 · blue wins")


def test_the_1938_picture_has_all_that_is_on_the_board(empire):
    scenario = {
        "map": ["w.s+~~+.w~", ".o.+~~~..~", "w.c.~~~.w."],
        "capitals": [{"owner": "red", "at": [0, 0]}, {"owner": "blue", "at": [8, 0]}],
        "units": [
            {"owner": "red", "type": "merchant", "at": [4, 1], "goods": {"oil": 2}},
            {"owner": "red", "type": "population", "at": [4, 1], "aboard": "M1"},
            {"owner": "blue", "type": "airplane", "at": [7, 1], "bomb": True},
        ],
        "goods": [{"owner": "red", "type": "steel", "at": [2, 0], "count": 2}],
        "forts": [{"owner": "red", "at": [1, 1], "corner": corner} for corner in ("ne", "se")],
    }
    Game.create("drake.db", "drake", ["red", "blue"], scenario=scenario).close()
    empire("map", "-g", "drake.db", "--all", "--svg", "map.svg")
    assert set("\n".join(notes("map.svg")).splitlines()) >= {
        "red capital",
        "red merchant M1, 2 oil",
        "red population P1, aboard M1",
        "blue airplane F1, with a bomb",
        "red goods: 2 steel",
        "red fort",
        "closed by red's forts",
        "chemicals, land",
    }


def test_other_commands_do_not_import_the_pictures():
    script = (
        "import sys; from empire_cli.app import run; assert run(['map']) == run(['replay']) == 0; "
        "assert not [name for name in sys.modules if 'picture' in name]"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
