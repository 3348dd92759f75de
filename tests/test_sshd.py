"""Remote seats through a real sshd, on loopback, with keys and settings of its own."""

import getpass
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import orjson
import pytest

from empire import Game

from .scenes import skirmish
from .terminal import EMPIRE, on_a_terminal, typed_on_a_terminal
from .test_remote import FORBIDDEN_COMMANDS

SSHD = "/usr/sbin/sshd"

# It takes any variable from a client, which no sensible host would.
SERVER = """
ListenAddress 127.0.0.1:{port}
HostKey "{folder}/host"
AuthorizedKeysFile "{folder}/authorized_keys"
PidFile none
AuthenticationMethods publickey
UsePAM no
StrictModes no
PermitUserRC no
AcceptEnv EMPIRE_* PYTHON* TEXTUAL*
SetEnv "HOME={folder}"
"""
CLIENT = """
HostName 127.0.0.1
Port {port}
User {user}
UserKnownHostsFile "{folder}/known_hosts"
GlobalKnownHostsFile none
StrictHostKeyChecking yes
IdentitiesOnly yes
IdentityAgent none
BatchMode yes
LogLevel error
KexAlgorithms curve25519-sha256
"""


class Host:
    def __init__(self, folder):
        self.folder = folder
        # The name must pass through authorized_keys and a shell, and stay only a name.
        self.game = folder / 'a "war" \\" $(exit) it\'s.db'
        skirmish(self.game).close()

    def new_key(self, name, kind="ed25519"):
        keygen = ["ssh-keygen", "-q", "-t", kind, "-N", "", "-f", self.folder / name]
        subprocess.run(keygen, check=True)
        return self.folder / f"{name}.pub"

    def invite(self, seat, key, game=None):
        path = self.folder / game if game else self.game
        invite = [*EMPIRE, "invite", seat, "--key", key, "-g", path]
        return subprocess.check_output(invite, text=True)

    def command(self, key, line, *options):
        settings = ["-F", self.folder / "ssh_config", "-i", self.folder / key, *options]
        return ["ssh", *settings, "--", "host", *line.split()]

    def ssh(self, key, line, *options, stdin=""):
        return subprocess.run(
            self.command(key, line, *options),
            input=stdin,
            capture_output=True,
            text=True,
            timeout=60,
        )


@contextmanager
def running_sshd(folder):
    if os.geteuid() == 0:  # root's sshd needs this empty folder, which Debian makes at boot
        Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    values = {"port": port, "folder": folder, "user": getpass.getuser()}
    (folder / "sshd_config").write_text(SERVER.format(**values))
    (folder / "ssh_config").write_text(CLIENT.format(**values))
    (folder / "known_hosts").write_text(f"[127.0.0.1]:{port} {(folder / 'host.pub').read_text()}")
    log = folder / "sshd.log"
    log.touch()
    with subprocess.Popen([SSHD, "-D", "-f", folder / "sshd_config", "-E", log]) as server:
        try:
            while "Server listening" not in log.read_text():
                assert server.poll() is None, log.read_text()
                time.sleep(0.02)
            yield
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    if not (Path(SSHD).exists() and shutil.which("ssh") and shutil.which("ssh-keygen")):
        pytest.skip("needs OpenSSH's server and client")
    host = Host(tmp_path_factory.mktemp("sshd"))
    host.new_key("host")
    skirmish(host.folder / "screen.db").close()
    lines = [
        host.invite("red", host.new_key("red")),
        host.invite("blue", host.new_key("blue", "ecdsa")),
        host.invite("blue", host.new_key("screen"), "screen.db"),
        host.invite("--public", host.new_key("eve")),
    ]
    (host.folder / "authorized_keys").write_text("".join(lines))
    with running_sshd(host.folder):
        yield host


def test_a_spectator_sees_the_public_view_and_cannot_play(host):
    with Game.open(host.game) as game:
        assert orjson.loads(host.ssh("eve", "view --json").stdout) == game.view(Game.PUBLIC)
    assert host.ssh("eve", "end").stderr.startswith("A spectator can only look")


def test_two_players_take_turns(host):
    moved = host.ssh("red", "move I1 ne")
    assert (moved.returncode, moved.stdout[:16]) == (0, "I1 moves to 2,1."), moved.stderr
    early = host.ssh("blue", "end")
    assert (early.returncode, "waiting for red" in early.stderr) == (1, True)
    assert host.ssh("red", "end").returncode == 0
    assert host.ssh("blue", "order --file -", stdin="move I2 n\nend\n").returncode == 0
    assert host.ssh("red", "map").stdout.startswith("Turn 2: your move, red.")
    assert "undo in this game is fair" in host.ssh("blue", "undo").stderr
    with Game.open(host.game) as game:
        assert game.audit()["ok"]
        for seat in ("red", "blue"):
            assert orjson.loads(host.ssh(seat, "view --json").stdout) == game.view(seat)


@pytest.mark.parametrize(
    "line",
    [
        *FORBIDDEN_COMMANDS,
        *("", "sh", "end --as blue", "map --all", "map -g other.db", "order --file sshd_config"),
        *("ai --bot blue=sh", "ai --turns 1", "ai --to-end", "end --no-ai", "play --sound"),
        *("map --svg x", "replay --html x"),
    ],
)
def test_each_forbidden_command_and_option_is_refused(host, line):
    before = host.game.read_bytes()
    reply = host.ssh("red", line, "-T")
    assert (reply.returncode, reply.stdout) == (2, "")
    assert reply.stderr.startswith("A remote seat")
    assert host.game.read_bytes() == before


def test_a_clients_variables_change_nothing(host):
    variables = "EMPIRE_SEAT=blue EMPIRE_GAME=other.db EMPIRE_TRACEBACK=1 PYTHONVERBOSE=1"
    reply = host.ssh("red", "status --json", "-o", f"SetEnv {variables}")
    assert (orjson.loads(reply.stdout)["seat"], reply.stderr) == ("red", "")


def test_no_port_is_forwarded(host):
    port = (host.folder / "known_hosts").read_text().split()[0].rpartition(":")[2]
    reply = host.ssh("red", "", "-W", f"127.0.0.1:{port}", "-o", "LogLevel info")
    assert "administratively prohibited" in reply.stderr


def test_the_client_plays_the_seat_and_writes_nothing_else(host):
    with Game.open(host.folder / "screen.db") as game:
        game.order("red", "end")
    before = set(host.folder.iterdir())
    variables = f"SetEnv EMPIRE_SEAT=red TEXTUAL_LOG={host.folder / 'textual.log'}"
    command = host.command("screen", "play", "-t", "-o", variables)
    # Ctrl+P would open Textual's command palette, which would then swallow `s` and `q`.
    code, written = typed_on_a_terminal(command, b"your move, blue", b"\x10sq")
    assert code == 0
    assert "Turn 1: your move, blue." in written
    assert "Avon" not in written  # red's city
    assert set(host.folder.iterdir()) == before
    with Game.open(host.folder / "screen.db") as game:
        assert [unit["standing"] for unit in game.view("blue")["units"]].count("sentry") == 1


def test_the_client_needs_a_terminal_of_some_size(host):
    reply = host.ssh("screen", "play", "-T")
    assert (reply.returncode, "over ssh, add -t" in reply.stderr) == (2, True), reply.stderr
    assert "Enlarge the window" in on_a_terminal(
        program=host.command("screen", "play", "-t"), size=(10, 40)
    )
