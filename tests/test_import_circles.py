"""No module of the command line imports itself by way of others, however late it does so."""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def imports_within(folder):
    """For each module, those that it imports: in a function or only for its types, too."""
    files = {
        ".".join(path.relative_to(folder.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): path
        for path in folder.rglob("*.py")
    }
    graph = {name: set() for name in files}
    for name, path in files.items():
        package = ".".join(path.relative_to(folder.parent).parts[:-1])
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                source = resolve_name("." * node.level + (node.module or ""), package)
                members = (f"{source}.{each.name}" for each in node.names)
                graph[name] |= {member if member in files else source for member in members}
    return graph


def test_the_command_line_has_no_circle():
    order = list(TopologicalSorter(imports_within(ROOT / "cli")).static_order())
    assert (
        order.index("cli.client.seat") < order.index("cli.client.app") < order.index("cli.client")
    )


@pytest.mark.parametrize(
    "back",
    ["from . import x", "def f():\n from . import a", "if TYPE_CHECKING:\n from .a import A"],
)
def test_a_planted_circle_is_caught(tmp_path, back):
    folder = tmp_path / "cli"
    folder.mkdir()
    for name, text in {"__init__": "from .a import x", "a": "from .b import x", "b": back}.items():
        (folder / f"{name}.py").write_text(text)
    with pytest.raises(CycleError):
        TopologicalSorter(imports_within(folder)).prepare()
