"""Files as people save them give the same result as clean ones."""

import codecs
from pathlib import Path

import orjson
import pytest

from empire import Game

from .scenes import SKIRMISH, skirmish

SAVINGS = {
    "mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be, unmarked": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "tabs": lambda text: text.replace("\n", "\t\n\t").encode(),
    "no-break spaces": lambda text: (
        text.replace("\n", "\xa0\n\xa0").replace(": ", ":\xa0").encode()
    ),
}
CASE = {
    "phase": "S1901M",
    "units": {"FRANCE": ["A PAR"], "GERMANY": ["A MUN"]},
    "steps": [{"phase": "S1901M", "orders": {"FRANCE": ["A PAR - BUR"]}}],
}


def indented(document):
    return orjson.dumps(document, option=orjson.OPT_INDENT_2).decode() + "\n"


def export():
    with skirmish() as game:
        game.order("red", "move A1 e", "end")
        game.export("made.jsonl")
    return Path("made.jsonl").read_text()


FILES = {
    "orders": (lambda: "# Red\nmove I1 ne\nbuild Avon armor\nend\n", "order --as red --file FILE"),
    "scenario": (lambda: indented(SKIRMISH), "new -g b.db -p red -p blue --seed 1 --scenario FILE"),
    "cases": (lambda: f"{orjson.dumps(CASE).decode()}\n" * 2, "adjudicate FILE"),
    "one case": (lambda: indented(CASE), "adjudicate FILE"),
    "export": (export, "import FILE -g b.db"),
}


def result(empire, line, data):
    for path in Path().glob("*.db"):
        path.unlink()
    skirmish("empire.db").close()
    Path("FILE").write_bytes(data)
    reply = empire(*line.split(), "--json")
    return reply, [empire("audit", "-g", path, "--json") for path in sorted(Path().glob("*.db"))]


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("kind", FILES)
def test_however_it_is_saved(empire, kind, saving):
    make, line = FILES[kind]
    text = make()
    clean = result(empire, line, text.encode())
    assert clean[0].code == 0
    assert result(empire, line, SAVINGS[saving](text)) == clean


def test_orders_however_they_are_typed(empire):
    line = FILES["orders"][1]
    clean = result(empire, line, b"goto I1 3,1\nbuild 1,1 armor\n")
    typed = "GOTO\ti1\xa0(3, 1)\nBuild\u3000ＡＶＯＮ  Armour\n"  # noqa: RUF001
    assert result(empire, line, typed.encode()) == clean


@pytest.mark.parametrize("name", ["Москва", "東京", "القاهرة", "Αθήνα", "İzmir", "दिल्ली"])
def test_a_name_in_any_script(name):
    cities = [SKIRMISH["cities"][0] | {"name": name, "owner": name}, *SKIRMISH["cities"][1:]]
    scenario = {"map": SKIRMISH["map"], "cities": cities}
    with Game.create(None, players=[name, "blue"], scenario=scenario) as game:
        assert game.order(name.upper(), f"build {name.upper()} armor")["applied"] == 1


def test_text_in_an_unknown_encoding_names_its_line(empire):
    reply, _ = result(empire, FILES["orders"][1], "end\nbuild Nîmes armor\n".encode("latin-1"))
    assert reply.json["error"]["message"].startswith("Line 2 of FILE is not UTF-8 or UTF-16")


def test_a_name_or_a_message_keeps_its_joiners(empire):
    name = "خرم\N{ZERO WIDTH NON-JOINER}آباد"
    cities = [{"at": [0, 0], "owner": "red", "name": name}, {"at": [3, 0], "owner": "blue"}]
    Path("world.json").write_bytes(orjson.dumps({"map": ["...."] * 3, "cities": cities}))
    assert empire("new", "--scenario", "world.json").code == 0
    assert name in empire("cities").out
    empire("say", "--to", "blue", f"{name} \N{RIGHT-TO-LEFT OVERRIDE}")
    assert f"{name} \\u202e" in empire("news", "--as", "blue").out
