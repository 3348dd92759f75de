"""Imports run one way, and the service knows no game by name."""

import ast
import re
from pathlib import Path

import pytest

from empire.ruleset import REGISTRY

ROOT = Path(__file__).parent.parent
LIBRARY = ROOT / "empire"
GAMES = {module.split(".")[1] for module in REGISTRY.values()}

# What a game may use from outside its own folder.
FOR_GAMES = {"_core", "errors", "fields", "order_text", "ruleset", "settings", "shapes", "text"}


def sources(folder):
    return [path for path in folder.rglob("*.p*") if path.suffix in (".py", ".pyx", ".pxd")]


def imports(path):
    """The full name of each module that a file imports from."""
    package = path.relative_to(ROOT).parts[:-1]
    pattern = r"^\s*(?:from (\.*)([\w.]*) c?import \(?\s*(\w+)|c?import ([\w.]+))"
    for dots, module, name, whole in re.findall(pattern, path.read_text("utf-8"), re.MULTILINE):
        base = package[: len(package) + 1 - len(dots)] if dots else ()
        yield [*base, *(whole or module or name).split(".")]


def test_the_library_never_imports_the_command_line_and_only_the_log_speaks_sql():
    users = {}
    for path in sources(LIBRARY):
        for module in imports(path):
            users.setdefault(module[0], set()).add(path.name)
    assert not users.keys() & {"cli", "empire_cli", "typer", "rich", "textual", "pickle"}
    assert users["sqlite3"] == users["sqlite_utils"] == {"log.py"}


@pytest.mark.parametrize("game", sorted(GAMES))
def test_a_game_knows_neither_the_service_nor_another_game(game):
    modules = [module for path in sources(LIBRARY / game) for module in imports(path)]
    used = {module[1] for module in modules if module[0] == "empire"}
    assert {game, "_core"} <= used <= FOR_GAMES | {game}


def test_the_service_and_the_commands_never_ask_which_game_it_is():
    shared = [*LIBRARY.glob("*.py"), *ROOT.glob("cli/*.py"), *ROOT.glob("cli/commands/*.py")]
    assert len(shared) > 20
    for path in shared:
        assert not any(GAMES & set(module[1:2]) for module in imports(path)), path
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Compare):
                compared = {getattr(each, "value", None) for each in ast.walk(node)}
                assert not compared & REGISTRY.keys(), path


def test_every_compiled_module_has_a_stub():
    compiled = {path.with_suffix("") for path in LIBRARY.rglob("*.pyx")}
    assert compiled == {path.with_suffix("") for path in LIBRARY.rglob("*.pyi")}
