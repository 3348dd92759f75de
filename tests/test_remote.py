"""Remote seats: the invitation, and what the forced command serves."""

import re
import shlex
import sys
from base64 import b64encode
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer

from empire import BadInput, Game
from empire.play import views
from empire.ruleset import REGISTRY
from empire.store import connection, log
from empire_cli import remote
from empire_cli.app import NAMES, build

from . import test_twin_worlds as twins
from .games import small_game
from .scenes import skirmish
from .tampering import forge

# A new command, or a new option of a served one, is refused until it is in remote.ALLOWED.
# If it should stay so, add it here.
FORBIDDEN_COMMANDS = ["demo", "new", "advance", "audit", "fork", "export", "import", "adjudicate"]
FORBIDDEN_COMMANDS += ["mail", "invite", "remote", "tournament", "tabulate", "host", "games"]
FORBIDDEN_OPTIONS = ["--as", "--all", "--game", "--no-ai", "--turns", "--to-end"]
FORBIDDEN_OPTIONS += ["--bot", "--bot-timeout", "--html", "--svg", "--text", "--sound"]

FORBIDDEN = [
    *FORBIDDEN_COMMANDS,
    *("", "sh", "sh -c id", "$(touch x)", "scp -t .", "--version", "--install-completion"),
    *("status --as blue", "--as blue status", "end --as=blue", "map --all", "view --json --all"),
    *("map -g other.db", "map -gother.db", "map --game=other.db", "map --al", "map -hg x"),
    *("order --file war.db", "order -fwar.db", "order -f - -f war.db", "end --no-ai"),
    *("ai --turns 1", "ai --to-end", "ai --bot blue=sh", "play --sound", "play --as blue"),
    *("replay --html x", "map --svg x", "empire export x", "mail send --as red x"),
]

BLOB = b"\0\0\0\x0bssh-ed25519\0\0\0\x20" + bytes(32)
KEY = f"ssh-ed25519 {b64encode(BLOB).decode()}"


@pytest.fixture
def ask(empire, monkeypatch):
    def request(line, seat="red", game="war.db", **more):
        monkeypatch.setenv("SSH_ORIGINAL_COMMAND", line)
        return empire("remote", "-g", Path(game).absolute(), "--as", seat, **more)

    return request


@pytest.fixture
def war(empire):
    skirmish("war.db").close()
    return Path("war.db")


def commands():
    return typer.main.get_command(build()).commands


def test_every_command_and_option_is_classed():
    unclassed, known = [], commands()
    for name, command in known.items():
        if name in FORBIDDEN_COMMANDS or name == "play":  # which takes nothing remotely
            continue
        if name in NAMES and name not in remote.ALLOWED:
            unclassed.append(name)
            continue
        allowed = remote.ALLOWED.get(name, remote.ALLOWED_IN_ORDERS)
        assert allowed <= {flag for each in command.params for flag in each.opts}, name
        classed = {*allowed, *FORBIDDEN_OPTIONS}
        unclassed += [f"{name} {p.opts[0]}" for p in command.params if not classed & {*p.opts}]
    assert unclassed == [], "Add each to ALLOWED in cli/remote.py, or to FORBIDDEN_* in this file"


def test_what_is_forbidden_is_refused_and_changes_nothing(ask, war):
    before = war.read_bytes()
    pairs = [f"{name} {flag} x" for name in [*remote.ALLOWED, "move"] for flag in FORBIDDEN_OPTIONS]
    pairs.remove("end --turns x")  # it is that of `ai` which is forbidden
    for line in [*FORBIDDEN, *pairs, "end --turns 101"]:
        reply = ask(line)
        assert (reply.code, reply.err[:13]) == (2, "A remote seat"), line
        assert reply.out == "" or reply.json["error"]["code"] == "not-allowed"
    assert list(Path().iterdir()) == [war]
    assert war.read_bytes() == before


def test_a_new_option_is_forbidden_and_its_variable_ignored(ask, war, monkeypatch):
    def news_(
        out: str = typer.Option("nowhere", envvar="EMPIRE_OUT"), to: str = typer.Argument("")
    ):
        sys.stdout.write(out + to)

    monkeypatch.setattr("empire_cli.commands.looking.news_", news_)
    monkeypatch.setenv("EMPIRE_OUT", "somewhere")
    assert [ask(line).code for line in ("news --out x", "news x")] == [2, 2]
    assert ask("news") == (0, "nowhere", "")


@pytest.mark.parametrize("rules", REGISTRY)
def test_every_game_can_be_played(ask, empire, rules, monkeypatch):
    with small_game(rules, "war.db", undo="fair") as game:
        seat = game.status(None)["awaiting"][0]
    monkeypatch.setenv("EMPIRE_GAME", "war.db")  # so that no suggestion needs a flag here either
    monkeypatch.setenv("EMPIRE_SEAT", seat)
    for line in ("status", "map", "units", "cities", "view --json", "log", "replay", "hint"):
        assert ask(line, seat) == empire(*line.split())
    order = ask("legal --json", seat).json[0]
    assert ask("order --json -f -", seat, stdin=order.encode()).json["applied"] == 1
    assert ask("ai --level easy --json", seat).json["played"] > 0


def test_help_shows_only_what_is_served(ask, war):
    assert "You are red" in ask("help").out
    assert {"map", "move", "play"} < set(ask("help --json").json["commands"])
    shown = ask("map --help")
    assert (shown.code, "--around" in shown.out) == (0, True)
    assert not any(flag in shown.out for flag in FORBIDDEN_OPTIONS)


@pytest.mark.parametrize(
    ("undo", "offered"), [("fair", {"undo", "redo", "play"}), ("off", {"play"}), ("free", set())]
)
def test_help_leaves_out_what_the_undo_mode_refuses(ask, undo, offered):
    small_game("deluxe", "war.db", undo=undo).close()
    for words in (ask("help --json").json["commands"], re.findall(r"\w+", ask("help").out)):
        assert {"undo", "redo", "play"} & set(words) == offered


def test_a_request_is_split_but_never_expanded(ask, war):
    assert ask("empire say --to blue don't `touch x`; $HOME > y 'a  b' -- --all").code == 0
    [item] = ask("--json news", "blue").json
    assert item["message"] == "don't `touch x`; $HOME > y a  b --all"
    assert list(Path().iterdir()) == [war]
    assert "open quote" in ask('order "end').err
    assert "65,536" in ask("say --to blue " + "x" * 70_000).err
    assert "Missing option '--to'" in ask("say hello").err
    assert "standard input" in ask("order -f -", stdin=b"end\n\xff").err


def test_the_environment_changes_neither_seat_nor_game(ask, empire, war, monkeypatch):
    expected = ask("view --json")
    small_game("deluxe", "other.db").close()
    monkeypatch.setenv("EMPIRE_GAME", "other.db")
    monkeypatch.setenv("EMPIRE_SEAT", "blue")
    assert ask("view --json") == expected
    assert expected.json["seat"] == "red"
    assert [empire("remote", *half).code for half in (("--as", "red"), ("-g", war))] == [2, 2]


def fail_inside(path, patch):
    patch.setattr(views, "view", lambda *_: Path(path.absolute(), "x").read_text())


def hold_the_lock(path, patch):
    patch.setattr(connection, "WAIT_SECONDS", 0.01)
    rival = log.Log.open(path)
    rival._db.execute("BEGIN IMMEDIATE")
    return rival


@pytest.mark.parametrize(
    ("mishap", "code", "exit_code"),
    [
        (lambda path, _: path.unlink(), "no-such-file", 2),
        (lambda path, _: path.write_text("Dear Sir") and None, "not-a-game", 2),
        (lambda path, _: path.write_bytes(path.read_bytes()[:5000]) and None, "bad-file", 2),
        (lambda path, _: forge(path, 1, data="{}"), "damaged-game", 2),
        (hold_the_lock, "busy", 75),
        (fail_inside, "internal", 70),
    ],
)
def test_no_error_shows_a_path_or_a_traceback(ask, war, monkeypatch, mishap, code, exit_code):
    monkeypatch.setenv("EMPIRE_TRACEBACK", "1")
    rival = mishap(war, monkeypatch)
    reply = ask("end --json")
    if rival:
        rival.close()
    assert (reply.code, reply.json["error"]["code"]) == (exit_code, code)
    assert not any(sign in reply.out + reply.err for sign in ("/", "war.db", "Traceback"))


def test_an_order_that_stands_is_told_with_no_path(ask, monkeypatch):
    def play_ai(*arguments, **named):
        raise BadInput("storage", f"Cannot use {Path('war.db').absolute()}.")

    skirmish("war.db", ["red", "blue:easy"]).close()
    monkeypatch.setattr(Game, "play_ai", play_ai)
    reply = ask("end --json")
    assert (reply.code, reply.json["applied"], reply.err[:16]) == (3, 1, "The order stands")
    assert "war.db" not in reply.out + reply.err


@pytest.fixture
def client(monkeypatch):
    """Stands in for the full-screen client, and lists what it was called to play."""
    calls = []
    stand_in = SimpleNamespace(play_seat=lambda *call: calls.append((*call, call[0].resolve())))
    monkeypatch.setitem(sys.modules, "empire_cli.client", stand_in)
    return calls


def test_play_gives_the_client_the_seat_but_not_the_folder(ask, client):
    Path("games").mkdir()
    skirmish("games/war.db").close()
    assert ask("play", "BLUE", "games/war.db").code == 0
    assert client == [(Path("war.db"), "blue", Path("games/war.db").resolve())]


def test_undo_is_fair(ask, war):
    ask("sentry I1")
    assert ask("undo --json").json["orders"] == ["sentry I1"]
    ask("move A1 e")
    assert ask("undo --json").json["error"]["code"] == "undo-unfair"


def test_free_undo_is_out_of_reach(ask, empire, client):
    skirmish("war.db", ["red", "blue:standard"]).close()
    assert ask("end --json").json["turn"] == 2
    for line in ("undo", "redo", "play"):
        assert "Undo in this game is free" in ask(line).err
    assert (client, ask("status --json").json["turn"]) == ([], 2)
    Path("key.pub").write_text(KEY)
    assert "neither `undo` nor `play`" in empire("invite", "red", "--key=key.pub", "-gwar.db").err


def remote_transcript(ask, name, scenario):
    game = f"{name}.db"  # so the path differs too
    Game.create(game, players=["red", "blue"], seed="twins", scenario=scenario).close()
    shown = []

    def red(lines):
        for line in lines:
            request = shlex.join(word.replace("=", " ") for word in line.split())
            shown.append((line, ask(request, "red", game)))

    looks = [*twins.LOOKS, "help", "rules deluxe", "map --all", "news --as blue", "audit"]
    looks += [f"{line} --json" for line in looks]
    red(looks + twins.ORDERS)
    assert ask(shlex.join(["order", *twins.BLUE[name]]), "blue", game).code == 0
    red([*looks, "undo", "disband A1", "ai --level standard", *looks])
    return shown


def test_twin_worlds_give_a_remote_seat_the_same_bytes(ask):
    one = remote_transcript(ask, "one", twins.ONE)
    assert one == remote_transcript(ask, "other", twins.OTHER)
    served = {line.split()[0] for line, reply in one if reply.code == 0}
    assert served >= remote.ALLOWED.keys() - {"play", "receipt", "export"}  # see hosting/


def test_twin_worlds_catch_an_option_that_should_not_be_served(ask, monkeypatch):
    monkeypatch.setitem(remote.ALLOWED, "map", {*remote.ALLOWED["map"], "--all"})
    assert remote_transcript(ask, "one", twins.ONE) != remote_transcript(ask, "other", twins.OTHER)


def test_an_invitation_is_one_restricted_line(empire, war):
    Path("key.pub").write_text(f'# mine\r\n{KEY} ann",command="sh\r\n\r\n', "utf-16")
    program = f"{shlex.quote(sys.executable)} -E -P -m empire_cli"
    line = f'restrict,pty,command="{program} remote -g {war.resolve()} --as blue" {KEY} empire:blue'
    invite = ("invite", "BLUE", "--key", "key.pub", "-g", war)
    assert empire(*invite) == (0, line + "\n", "")
    assert empire(*invite, "--json").json == {"seat": "blue", "line": line}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no whole public key"),
        (KEY[:-8], "no whole public key"),
        (KEY + "AAAA", "no whole public key"),
        (KEY.replace("ed25519", "rsa", 1), "no whole public key"),
        (f'command="sh" {KEY}', "no whole public key"),
        (f"{KEY}\n{KEY}", "several lines"),
        (f"{KEY} ann\r{KEY}", "several lines"),
        ("-----BEGIN OPENSSH PRIVATE KEY-----\nAAAA\n", "private key"),
        ("---- BEGIN SSH2 PUBLIC KEY ----\nAAAA\n", "ssh-keygen -i"),
    ],
)
def test_only_one_whole_public_key_is_invited(empire, war, text, words):
    Path("key.pub").write_text(text)
    reply = empire("invite", "blue", "--key", "key.pub", "-g", war)
    assert (reply.code, reply.out, words in reply.err) == (2, "", True)


def test_neither_a_computers_seat_nor_a_path_of_two_lines_is_offered(empire, ask):
    Path("key.pub").write_text(KEY)
    skirmish("a\nb.db", ["red", "blue:easy"]).close()
    for seat, words in [("blue", "Choose one of: red"), ("red", "Rename it")]:
        reply = empire("invite", seat, "--key", "key.pub", "-g", "a\nb.db")
        assert (reply.code, reply.out, words in reply.err) == (2, "", True)
    assert ask("view", "blue", "a\nb.db").code == 2
