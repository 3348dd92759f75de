"""The released Empire, installed beside this one, so that both are measured in one run.

It is built once from git, into the folder that EMPIRE_RELEASED names, or build/released.
"""

import os
import subprocess
import sys
from pathlib import Path

COMMIT = "09c54acf11e3e5b274bd9bd3f6a63df2ce92094d"
CHECKOUT = Path(__file__).resolve().parent.parent


def source(commit: str = COMMIT) -> str:
    """A commit of this repository, as pip names it."""
    return f"git+{CHECKOUT.as_uri()}@{commit}"


def program(name: str) -> str:
    """`python` or `empire` of the released install."""
    folder = Path(os.environ.get("EMPIRE_RELEASED", CHECKOUT / "build" / "released"))
    if not (folder / "bin" / "empire").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin" / "pip", "install", "-q", source()], check=True)
    return str(folder / "bin" / name)


if __name__ == "__main__":
    print(program("python"))
