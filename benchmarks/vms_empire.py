"""Times vms-empire (Debian's package `empire`) on a pseudo-terminal, against a passive player."""

import os
import select
import subprocess
import termios
from pathlib import Path
from tempfile import TemporaryDirectory

PROGRAM = "/usr/games/empire"
QUIET_SECONDS = 0.5


def turn_seconds() -> float:
    """CPU time of one computer turn, averaged over turns 101 to 200 of a new game."""
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (64, 110))
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(
            [PROGRAM, "-d", "0"], cwd=folder, env={"TERM": "vt100"}, **streams
        ) as game,
    ):

        def cpu_seconds() -> float:
            return int(Path(f"/proc/{game.pid}/schedstat").read_text().split()[0]) / 1e9

        def answer(keys: bytes) -> float:
            """It has come to its next prompt once it neither prints nor computes."""
            os.write(ours, keys)
            before = None
            while before != (before := cpu_seconds()):
                while select.select([ours], [], [], QUIET_SECONDS)[0]:
                    os.read(ours, 65536)
            return before

        try:
            for keys in (b"", b"50\n", b"A"):
                answer(keys)
            start = answer(b"N100\n")
            return (answer(b"N100\n") - start) / 100
        finally:
            game.kill()
            os.close(ours)
            os.close(theirs)
