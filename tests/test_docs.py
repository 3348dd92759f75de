"""The manual's examples run as shown, and it leaves nothing out."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import empire as library
from empire_cli.app import build

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "replays/README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def with_blocks(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def shell(command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        command, shell=True, env=os.environ | {"PATH": path}, capture_output=True, encoding="utf-8"
    )


@with_blocks("console")
def test_the_commands_on_a_page_run_as_shown(empire, page):
    """Where a page shows output, `...` stands for anything."""
    Path("replays").symlink_to(ROOT / "replays")
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.M):
            result = shell(command)
            assert result.returncode == 0, (command, result.stderr)
            pattern = ".*".join(map(re.escape, re.split(r"\.\.\.\n?", shown or "...")))
            assert re.fullmatch(pattern, result.stdout, re.S), (command, result.stdout)


@with_blocks("python")
def test_the_python_on_a_page_runs(empire, page):
    for block in blocks(page, "python"):
        assert subprocess.run([sys.executable, "-c", block]).returncode == 0


def test_every_command_and_option_is_documented():
    commands = typer.main.get_command(build()).commands
    words = set(commands)
    for command in commands.values():
        words |= {flag for option in command.params for flag in option.opts if flag[0] == "-"}
    quoted = " ".join(re.findall(r"`[^`\n]+`", MANUAL))
    assert words - set(re.findall(r"[\w-]+", quoted)) == set()


def test_every_error_code_is_documented():
    sources = [
        *ROOT.glob("empire/**/*.py"),
        *ROOT.glob("empire/**/*.pyx"),
        *ROOT.glob("empire/**/*.pxi"),
        *ROOT.glob("cli/**/*.py"),
    ]
    errors = "|".join(name for name in library.__all__ if name != "Game")
    code = "\n".join(path.read_text("utf-8") for path in sources)
    codes = set(re.findall(rf'(?:{errors})\(\s*"([a-z-]+)"', code))
    assert len(codes) > 30
    assert {code for code in codes if f"`{code}`" not in MANUAL} == set()


def test_the_whole_library_is_documented():
    page = (ROOT / "docs/library.md").read_text("utf-8")
    names = [*library.__all__, *(name for name in vars(library.Game) if name[0] != "_")]
    assert [name for name in names if not re.search(rf"`(Game\.)?{name}\b", page)] == []


def test_every_link_leads_somewhere_and_every_page_is_linked():
    linked = {
        (page.parent / target).resolve()
        for page in PAGES
        for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))
    }
    assert [path for path in linked if not path.exists()] == []
    assert set(PAGES[1:]) - linked == set()


def test_ci_runs_the_readmes_test_command():
    [command] = [block for block in blocks(PAGES[0], "sh") if "pytest" in block]
    assert command.strip() in (ROOT / ".ci/run").read_text()
