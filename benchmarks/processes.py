"""The CPU time and peak memory of a whole process."""

import os
import subprocess
import sys
from pathlib import Path

EMPIRE = [str(Path(sys.executable).with_name("empire"))]
# The libraries alone, without numpy and pandas, which sqlite-utils would import if it could.
LIBRARIES = [
    *(sys.executable, "-c"),
    "import sys; sys.modules.update(numpy=None, pandas=None); import typer, sqlite_utils, orjson",
]

# A child's peak memory starts from its parent's, so a small process is put between.
_GO_BETWEEN = """
import os, sys
_, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)
print(status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, file=sys.stderr)
"""


def measure(command: list[str], folder: str) -> tuple[float, float]:
    """Seconds and megabytes."""
    run = subprocess.run(
        [sys.executable, "-S", "-c", _GO_BETWEEN, *command],
        cwd=folder,
        env={name: value for name, value in os.environ.items() if "BYTECODE" not in name},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )
    status, seconds, megabytes = map(float, run.stderr.split()[-3:])
    if status:
        sys.exit(f"{command} failed: {run.stderr}")
    return seconds, megabytes
