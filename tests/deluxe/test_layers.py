"""Whatever serves a seat cannot import the truth, so it cannot read it."""

import re
from pathlib import Path

import pytest

import empire.deluxe

DELUXE = Path(empire.deluxe.__file__).parent
PACKAGE = ("empire", "deluxe")

# For each layer, the other parts of Deluxe that it may use. None of these leads to `rules`.
MAY_USE = {"known": set(), "ai": {"known"}, "orders": {"known", "ai"}}

FROM = re.compile(r"^\s*from (\.*)([\w.]*) c?import (\([^)]*\)|.*)", re.MULTILINE)
WHOLE = re.compile(r"^\s*c?import (.*)", re.MULTILINE)
INCLUDE = re.compile(r"""^\s*include ["'](.*)["']""", re.MULTILINE)


def parts_used(path, text):
    """The files and folders directly under deluxe/ that a source file imports or includes."""
    package = (*PACKAGE, *path.relative_to(DELUXE).parts[:-1])
    modules = [name.split(".") for line in WHOLE.findall(text) for name in names_in(line)]
    for dots, module, names in FROM.findall(text):
        base = package[: len(package) + 1 - len(dots)] if dots else ()
        modules += [[*base, *filter(None, module.split(".")), name] for name in names_in(names)]
    for name in INCLUDE.findall(text):
        modules.append(
            [*PACKAGE, *(path.parent / name).resolve().relative_to(DELUXE.resolve()).parts]
        )
    return {module[2] for module in modules if tuple(module[:2]) == PACKAGE and module[2:]}


def names_in(text):
    return re.findall(r"[\w.]+", text.partition("#")[0])


@pytest.mark.parametrize("layer", MAY_USE)
def test_a_seats_code_uses_only_the_layers_below_it(layer):
    sources = [
        path
        for path in (DELUXE / layer).rglob("*")
        if path.suffix in (".py", ".pyi", ".pyx", ".pxi", ".pxd")
    ]
    used = set().union(*(parts_used(path, path.read_text("utf-8")) for path in sources))
    assert used == {layer} | MAY_USE[layer]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("known/rehearsal.pxi", "from ..rules._rules cimport War"),
        ("known/_known.pyx", 'include "../rules/forces.pxi"'),
        ("ai/_ai.pxd", "cimport empire.deluxe.rules._rules"),
        ("ai/__init__.py", "from .. import (\n    known,\n    rules,\n)"),
        ("orders/__init__.py", "def cheat():\n    from empire.deluxe.rules import War"),
        ("orders/standing/legs.py", "from ...rules import DeluxeState"),
    ],
)
def test_a_planted_import_is_caught(name, text):
    assert "rules" in parts_used(DELUXE / name, text)
