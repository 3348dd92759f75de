"""The line of `authorized_keys` that ties a public key to one game, as a seat or as a spectator."""

import re
import shlex
import sys
from base64 import b64decode
from pathlib import Path

from empire import BadInput
from empire.reading.text import read_text

MAX_KEY_BYTES = 2**20

# Each type of key, and how many fields it has (RFC 4253, 5656 and 8709; OpenSSH's PROTOCOL.u2f).
KEY_FIELDS = {
    "ssh-ed25519": 2,
    "ssh-rsa": 3,
    "ecdsa-sha2-nistp256": 3,
    "ecdsa-sha2-nistp384": 3,
    "ecdsa-sha2-nistp521": 3,
    "sk-ssh-ed25519@openssh.com": 3,
    "sk-ecdsa-sha2-nistp256@openssh.com": 4,
}


def read_public_key(path: Path) -> str:
    """The type and the key alone. A stranger wrote the file, so none of the rest is copied."""
    text = read_text(path, MAX_KEY_BYTES)
    lines = [line for line in map(str.strip, text.splitlines()) if line and line[0] != "#"]
    if re.search("PRIVATE KEY|PuTTY-User-Key-File", text):
        fault = "is a private key, which its owner must keep. Ask for the .pub file"
    elif "BEGIN SSH2 PUBLIC KEY" in text:
        fault = "is not in OpenSSH's format. Convert it with `ssh-keygen -i -f FILE`"
    elif len(lines) > 1:
        fault = "has several lines. Give a file with one public key, on one line"
    elif lines and _is_key(*(words := [*lines[0].split(), ""][:2])):
        return " ".join(words)
    else:
        fault = "is no whole public key. Ask for the .pub file that `ssh-keygen` made"
    raise BadInput("bad-key", f"{path} {fault}.")


def _is_key(kind: str, letters: str) -> bool:
    try:
        rest = b64decode(letters, validate=True)
    except ValueError:
        return False
    fields = []
    for _ in range(KEY_FIELDS.get(kind, 0)):
        end = 4 + int.from_bytes(rest[:4])
        if end > len(rest):
            return False
        fields.append(rest[4:end])
        rest = rest[end:]
    return fields[:1] == [kind.encode()] and not rest


def authorized_line(path: Path, seat: str | None, key: str) -> str:
    """With no seat, it is a spectator's."""
    # sshd has its own PATH and folder. With -E and -P, neither a variable nor a file in that
    # folder can choose the code that runs.
    program = [sys.executable, "-E", "-P", "-m", "empire_cli"]
    who = ["--public"] if seat is None else ["--as", seat]
    command = shlex.join([*program, "remote", "-g", str(path.resolve()), *who])
    if not command.isprintable():
        raise BadInput(
            "bad-option", "The game's path has a character that sshd cannot take. Rename it."
        )
    escaped = command.replace('"', '\\"')  # the only escape that sshd knows
    # `restrict` turns off all forwarding and ~/.ssh/rc; `play` needs the terminal back.
    return f'restrict,pty,command="{escaped}" {key} empire:{seat or "spectator"}'
