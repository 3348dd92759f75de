"""A suggested command can be pasted as it stands."""

import ast
import re
import shlex
from pathlib import Path

import pytest
import typer

from empire import Game
from empire_cli import suggestions
from empire_cli.app import build

from .games import awaited, small_game
from .scenes import skirmish
from .test_bots import sh
from .test_docs import ROOT, shell

GAME = "my war.db"
FLAGS = "-g 'my war.db' --as red"


def suggested(reply):
    return re.findall(r"`(empire [^`]*)`", reply.out + reply.err)


@pytest.fixture
def war(empire):
    skirmish(GAME).close()
    return lambda line: empire(*shlex.split(line), "-g", GAME)


@pytest.mark.parametrize(
    ("line", "commands"),
    [
        ("move I9 n --as RED", [f"units {FLAGS}"]),
        ("order 'sentry I1' 'sentry A1' --as red", [f"end {FLAGS}"]),
        ("order 'skip I8' 'skip I9' --keep-going --as red", [f"units {FLAGS}"] * 2),
        ("map --around Ur --all", [f"{name} -g '{GAME}' --all" for name in ("units", "cities")]),
        ("resign --as red", [f"replay --all -g '{GAME}'", f"audit -g '{GAME}'"]),
    ],
)
def test_a_suggestion_has_the_flags_that_it_needs_and_runs(empire, war, line, commands):
    found = suggested(war(line))
    assert found == [f"empire {command}" for command in commands]
    assert {empire(*shlex.split(command)[1:]).code for command in found} == {0}


@pytest.mark.parametrize("rules", ["deluxe", "drake", "diplomacy", "calhamer"])
def test_every_games_prompts_and_legends_keep_the_game_on_one_line(empire, monkeypatch, rules):
    monkeypatch.setenv("COLUMNS", "40")
    path = "a long name for a file that holds a game of war.db"
    with small_game(rules, path) as game:
        seat = awaited(game)
        game.order(seat, *[order for order in game.hint(seat) if not order.startswith("end")])
    replies = [empire(name, "-g", path, "--as", seat) for name in ("view", "status")]
    replies.append(empire("legal", "Z9", "-g", path, "--as", seat))
    found = [each for reply in replies for each in suggested(reply) if "empire rules" not in each]
    assert found
    assert all(f" -g '{path}'" in each and "\n" not in each for each in found), found


def test_flags_that_are_not_needed_are_left_out(empire, monkeypatch):
    skirmish("empire.db", players=["red", "blue:easy"]).close()
    skirmish("war.db").close()
    assert suggested(empire("skip", "I9", "-g", "empire.db", "--as", "red")) == ["empire units"]
    assert suggested(empire("skip", "--colour", "-g", "war.db")) == ["empire skip --help"]
    monkeypatch.setenv("EMPIRE_GAME", "war.db")
    monkeypatch.setenv("EMPIRE_SEAT", "red")
    assert suggested(empire("skip", "I9")) == ["empire units"]
    assert suggested(empire("legal", "I9", "--as", "blue")) == ["empire units --as blue"]
    assert suggested(empire("skip", "I9", "-g", "empire.db")) == ["empire units -g empire.db"]


def test_a_new_game_is_suggested_only_under_a_name_that_is_free(empire):
    assert suggested(empire("map", "-g", "war.db")) == ["empire new -g war.db"]
    assert suggested(empire("new", "-g", "war.db", "-p", "ann", "-p", "bob", "--size=20x20")) == [
        "empire map -g war.db --as SEAT",
        "empire rules deluxe",
    ]
    Path("letter").write_text("Dear Sir,\n")
    assert suggested(empire("map", "-g", "letter")) == ["empire new"]


def test_json_has_the_same_suggestion(war):
    assert f"`empire units {FLAGS}`" in war("skip I9 --as red --json").json["error"]["message"]


def test_a_name_that_a_terminal_would_obey_is_left_to_the_shell_to_spell(empire):
    skirmish("a\x1b[2J.db").close()
    [command] = suggested(empire("skip", "I9", "-g", "a\x1b[2J.db", "--as", "red"))
    assert command.isprintable()
    assert "I1" in shell(f"bash -c {shlex.quote(command)}").stdout


@pytest.mark.parametrize("words", ["try `empire end` now", "it's `empire end`" + " and so on" * 9])
def test_a_users_own_words_are_not_altered(empire, war, words):
    with Game.open(GAME) as game:
        game.say("blue", ["red"], words)
    replies = [war("news --as red"), war("log --as red"), war(f'map --as red --around "{words}"')]
    replies.append(empire("export", f"absent/{words}", "-g", GAME))
    replies.append(empire("order", "-f-", "-g", GAME, "--as=red", stdin=words.encode()))
    assert all("empire end -g" not in reply.out + reply.err for reply in replies)
    assert all("`empire end`" in reply.out + reply.err for reply in replies[:4])


def test_a_bots_last_words_are_not_altered(empire):
    skirmish(GAME, players=["red:bot", "blue:easy"]).close()
    bot = "red=" + sh("echo 'I need `empire legal`' >&2")
    assert suggested(empire("ai", "--bot", bot, "-g", GAME)) == ["empire legal"]


def test_a_remote_seat_is_told_neither_path_nor_seat(empire, war, monkeypatch):
    monkeypatch.setenv("SSH_ORIGINAL_COMMAND", "order 'sentry I1' 'sentry A1' 'skip I9'")
    assert suggested(war("remote --as red")) == ["empire end", "empire units"]


def test_the_tables_of_who_takes_which_flag_are_true():
    commands = typer.main.get_command(build()).commands
    commands["host"] = commands["host"].commands["say"]  # which stands for its acts

    def taking(wanted):
        return {name for name, each in commands.items() if any(map(wanted, each.params))}

    assert set(commands) - taking(lambda each: "--as" in each.opts) == suggestions.SEATLESS
    assert taking(lambda each: "--all" in each.opts) == suggestions.REFEREED
    uses_a_game = taking(lambda each: "-g" in each.opts and each.callback)
    assert set(commands) - uses_a_game == {*suggestions.GAMELESS, "remote"}


def bare_suggestions(node):
    """Those in a syntax tree that reach the user by no door that makes them pasteable."""
    if isinstance(node, ast.Call):
        door = ast.unparse(node.func).rpartition(".")[2]
        if door in ("pasteable", "warn", "BadInput", "EmpireError", "OrderRefused"):
            return
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield from set(re.findall(r"`empire (\w+)", node.value)) - suggestions.GAMELESS
    for child in ast.iter_child_nodes(node):
        yield from bare_suggestions(child)


def test_no_reply_has_a_bare_suggestion():
    found = {
        (path.relative_to(ROOT).as_posix(), name)
        for path in ROOT.glob("cli/**/*.py")
        for name in bare_suggestions(ast.parse(path.read_text("utf-8")))
    }
    help_text = {("cli/app.py", "new"), ("cli/commands/starting.py", "new")}
    parts_of_errors = {("cli/output.py", "ai")}
    parts_of_errors |= {("cli/deluxe/map.py", "units"), ("cli/deluxe/map.py", "cities")}
    assert found - help_text - parts_of_errors == set()
