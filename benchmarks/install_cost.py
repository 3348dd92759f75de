"""CPU time of `pip install .` for the last commit, beside the release's. Each is built afresh."""

import subprocess
import sys
from tempfile import TemporaryDirectory

import released
from processes import measure

MOST = 0.7


def install(commit: str) -> float:
    with TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "-q", released.CHECKOUT, "source"], cwd=folder, check=True)
        subprocess.run(["git", "-C", "source", "checkout", "-q", commit], cwd=folder, check=True)
        subprocess.run([sys.executable, "-m", "venv", "venv"], cwd=folder, check=True)
        return measure([f"{folder}/venv/bin/pip", "install", "-q", "./source"], folder)[0]


def main() -> None:
    theirs, ours = install(released.COMMIT), install("HEAD")
    print(
        f"{ours:.0f} s, against the release's {theirs:.0f} s: {ours / theirs:.2f} (at most {MOST})"
    )
    sys.exit(ours > MOST * theirs)


if __name__ == "__main__":
    main()
