"""Imports run down the layers, and the service knows no game by name."""

import ast
import re
from pathlib import Path

import pytest

from empire.ruleset import REGISTRY

ROOT = Path(__file__).parent.parent
LIBRARY = ROOT / "empire"
GAMES = {module.split(".")[1] for module in REGISTRY.values()}

# Each part of the library, and the others that it may import.
CONTRACT = {"_core", "_planes", "errors", "reading", "shapes"}
CONTRACT |= {"analysis", "facts", "ruleset", "saves", "vocabulary"}
PLAY = {*CONTRACT, "play"}
STORE = {*PLAY, "store"}
LAYERS = {
    **dict.fromkeys(CONTRACT | GAMES, CONTRACT),
    "play": CONTRACT,
    "simulation": PLAY,
    "store": PLAY,
    "together": STORE,
    "review": STORE,
    "game": {*STORE, "together", "review", "simulation"},
    "arena": {*STORE, "review", "game", "simulation"},
    "env": STORE,
    "__init__": {*PLAY, "game", "simulation", "arena", "review", "together"},
}


def sources(folder):
    endings = (".py", ".pyx", ".pxd", ".pxi")
    return [path for path in folder.rglob("*.p*") if path.suffix in endings]


def imports(path):
    """The full name of each module that a file imports from."""
    package = path.relative_to(ROOT).parts[:-1]
    pattern = r"^\s*(?:from (\.*)([\w.]*) c?import \(?\s*(\w+)|c?import ([\w.]+))"
    for dots, module, name, whole in re.findall(pattern, path.read_text("utf-8"), re.MULTILINE):
        base = package[: len(package) + 1 - len(dots)] if dots else ()
        yield [*base, *(whole or module or name).split(".")]


def test_the_library_never_imports_the_command_line_and_only_the_store_speaks_sql():
    users = {}
    for path in sources(LIBRARY):
        for module in imports(path):
            users.setdefault(module[0], set()).add(path.relative_to(LIBRARY).as_posix())
    assert not users.keys() & {"cli", "empire_cli", "typer", "rich", "textual", "pickle"}
    assert users["sqlite_utils"] == {"store/schema.py", "review/tables/schema.py"}
    # The last only asks whether a file is a database, which nothing else may open to see.
    store = {"store/log.py", "store/connection.py", "store/schema.py"}
    tables = {"review/tables/schema.py", "review/tables/workbook.py"}
    assert users["sqlite3"] == {*store, *tables, "reading/inputs.py"}


def trespasses(path):
    part = Path(path.relative_to(LIBRARY).parts[0]).stem
    used = {module[1] for module in imports(path) if module[0] == "empire"}
    return used - LAYERS[part] - {part}


def test_every_import_keeps_to_the_layers():
    assert {path: used for path in sources(LIBRARY) if (used := trespasses(path))} == {}


@pytest.mark.parametrize(
    ("name", "text", "caught"),
    [
        ("play/turns.pyx", "from ..store.recorder cimport Recorder", "store"),
        ("simulation.py", "    from . import game", "game"),
        ("deluxe/ruleset.py", "from ..drake import view", "drake"),
        ("reading/text.py", "import empire.play.views", "play"),
    ],
)
def test_a_planted_import_is_caught(monkeypatch, name, text, caught):
    monkeypatch.setattr(Path, "read_text", lambda *_: text)
    assert trespasses(LIBRARY / name) == {caught}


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
    assert {"turns.pyx", "game.py", "setup.py", "reel.py", "page.js"} < {p.name for p in shared}
    assert {path: games for path in shared if (games := games_known_to(path))} == {}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("empire/play/turns.pyx", 'cdef bint dice = rules == "drake"'),
        ("empire/store/audit.pyx", "from ..drake.state cimport Realm"),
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
