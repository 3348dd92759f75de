"""Peak memory of six computers playing 300 turns on the largest world, beside a bare start-up."""

import os
import subprocess
import sys
from tempfile import TemporaryDirectory

EMPIRE = [sys.executable, "-m", "empire_cli"]


def peak_megabytes(*command: str, folder: str) -> float:
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return usage.ru_maxrss / 1024


def main() -> None:
    level = sys.argv[1] if len(sys.argv) > 1 else "standard"
    players = [f"-pseat{number}:{level}" for number in range(6)]
    with TemporaryDirectory() as folder:
        new = ["new", "--size", "200x150", "--seed", "memory", *players]
        subprocess.run([*EMPIRE, *new], cwd=folder, check=True, stdout=subprocess.DEVNULL)
        bare = peak_megabytes(
            sys.executable, "-c", "import typer, sqlite_utils, orjson", folder=folder
        )
        print(f"importing the libraries: {bare:.0f} MB")
        for command in ("ai --turns 300", "audit"):
            peak = peak_megabytes(*EMPIRE, *command.split(), folder=folder)
            print(f"{command}: {peak:.0f} MB, {peak / bare:.1f} times that")


if __name__ == "__main__":
    main()
