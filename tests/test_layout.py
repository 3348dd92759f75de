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
FOR_GAMES = {"_core", "errors", "reading", "ruleset", "shapes"}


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


def test_the_contract_knows_nothing_of_the_service():
    below = [path for path in sources(LIBRARY) if path.parent == LIBRARY and path.stem in FOR_GAMES]
    used = {module[1] for path in below for module in imports(path) if module[0] == "empire"}
    assert {"_core"} <= used <= FOR_GAMES


def games_known_to(path):
    """Those that a file imports or tests for. Outside Python, any that it names in quotes."""
    text = path.read_text("utf-8")
    known = {name for module in imports(path) for name in module[1:2]} & {*GAMES, *REGISTRY}
    if path.suffix != ".py":
        return known | set(re.findall(r"[\"'](\w+)[\"']", text)) & REGISTRY.keys()
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Compare | ast.MatchValue):
            known |= {getattr(each, "value", None) for each in ast.walk(node)} & REGISTRY.keys()
    return known


def test_shared_code_never_asks_which_game_it_is():
    files = [*sources(LIBRARY), *sources(ROOT / "cli"), *ROOT.glob("cli/**/*.js")]
    shared = [path for path in files if path.relative_to(ROOT).parts[1] not in {*GAMES, *REGISTRY}]
    assert {"table.pyx", "game.py", "setup.py", "reel.py", "page.js"} < {p.name for p in shared}
    assert {path: games for path in shared if (games := games_known_to(path))} == {}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("empire/table.pyx", 'cdef bint dice = rules == "drake"'),
        ("empire/audit.pyx", "from .drake.state cimport Realm"),
        ("cli/client/app.py", "from ..drake import map"),
        ("cli/pictures/reel.py", 'match rules:\n    case "drake": pass'),
        ("cli/pictures/page.js", "if (rules === 'drake') {}"),
    ],
)
def test_a_planted_question_is_caught(monkeypatch, name, text):
    monkeypatch.setattr(Path, "read_text", lambda *_: text)
    assert games_known_to(ROOT / name) == {"drake"}


@pytest.mark.parametrize("rules", REGISTRY)
def test_a_drawing_knows_no_game_but_its_own(rules):
    known = set().union(*map(games_known_to, sources(ROOT / "cli" / rules)))
    assert known <= {rules, REGISTRY[rules].split(".")[1]}


def test_every_compiled_module_has_a_stub():
    compiled = {path.with_suffix("") for path in LIBRARY.rglob("*.pyx")}
    assert compiled == {path.with_suffix("") for path in LIBRARY.rglob("*.pyi")}
