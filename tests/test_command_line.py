"""The program as a whole: its help, where its flags may stand, and flags that cannot apply."""

import gzip
import io
import re
import shlex
from pathlib import Path

import pytest

from empire.reading.text import read_stream
from empire.ruleset import REGISTRY, find_ruleset
from empire_cli import output
from empire_cli.app import NAMES

from .scenes import skirmish
from .terminal import on_a_terminal


def test_the_help_fits_in_sixty_lines_and_names_every_command_and_order():
    shown = re.sub(r"\x1b\[[\d;]*m", "", on_a_terminal("--help", size=(24, 80), COLUMNS="80"))
    assert len(shown.splitlines()) <= 60
    assert set(NAMES) <= set(re.findall(r"^. (\w+)  ", shown, re.M))
    listed = dict(re.findall(r"(\w+): (.*(?:\n   .*)*)", shown.partition("Orders,")[2]))
    for rules in REGISTRY:
        verbs = [form.verb for form in find_ruleset(rules).orders]
        assert sorted(f"{listed['game']} {listed[rules]}".split()) == sorted(verbs)


@pytest.mark.parametrize(
    "line",
    [
        "-gw.db --as=red --json status",
        "--json --as red -gw.db status",
        "--game=w.db status --as red --json",
        "-g w.db --as red status --json",
    ],
)
def test_shared_options_may_come_first_in_any_spelling(empire, line):
    skirmish("w.db").close()
    assert empire(*line.split()).json["seat"] == "red"


def test_help_and_the_version_are_given_beside_shared_options(empire):
    assert empire("-gw.db", "help", "map") == empire("map", "--help")
    assert empire("-g", "w.db", "--help") == empire("-g", "w.db", "help") == empire("--help")
    assert empire("-gw.db", "--version") == empire("--version")


@pytest.mark.parametrize(
    "line",
    [
        "map --around I1 --whole --as red",
        "adjudicate - --nl --json",
        "new -g b.db --size 20x20 --set size=30x30",
        "tournament easy easy --size 20x20 --set size=30x30",
    ],
)
def test_flags_that_contradict_each_other_are_refused(empire, line):
    skirmish("empire.db").close()
    reply = empire(*shlex.split(line), "--json")
    assert (reply.code, reply.json["error"]["code"]) == (2, "usage")
    assert list(Path().iterdir()) == [Path("empire.db")]


@pytest.mark.parametrize(("name", "unused"), [("status", "--as"), ("legal", "--all")])
def test_a_seat_beside_the_referee_is_served_with_a_warning(empire, monkeypatch, name, unused):
    skirmish("empire.db").close()
    reply = empire(name, "--as", "red", "--all")
    assert (reply.code, f"{unused} is left aside" in reply.err) == (0, True)
    monkeypatch.setenv("EMPIRE_SEAT", "red")
    assert empire(name, "--all") == (0, reply.out, "")


@pytest.mark.parametrize("text", [b"", b" \r\n\n", b"\xef\xbb\xbf", b"[]"])
@pytest.mark.parametrize("flags", [(), ("--nl",), ("--json",)])
def test_a_file_with_no_case_does_not_pass(empire, text, flags):
    reply = empire("adjudicate", "-", *flags, stdin=text)
    assert reply.code == 2
    assert "case" in reply.err


@pytest.mark.parametrize(
    ("text", "cells"),
    [("red", 3), ("赤", 2), ("e\u0301", 1), ("👩\u200d👩\u200d👧", 2), ("❤\ufe0f", 2), ("👍🏽", 2)],
)
def test_a_table_allows_for_what_a_terminal_draws(text, cells):
    assert output.table(("Name", "N"), [(text, 1)])[1] == f"{text}{' ' * (4 - cells)}  1"


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_text_of_any_length_is_read_in_any_unicode_encoding(empire, mark, encoding):
    for text in ("", "#", "#\n", "#一", "end", "end # 赤\r\n"):
        assert read_stream(io.BytesIO((mark + text).encode(encoding)), "it") == text
    with skirmish() as game:
        game.export("war.jsonl")
    data = (mark + Path("war.jsonl").read_text("utf-8")).encode(encoding)
    for name, content in (("plain", data), ("packed", gzip.compress(data))):
        Path(name).write_bytes(content)
        assert empire("audit", "-g", name) == empire("audit", "-g", "war.jsonl")
