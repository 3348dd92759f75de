"""The peak memory of `empire tabulate` over 100 small games and over 1,000, and its speed."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

COUNTS, LIMIT = (100, 1000), 1.1
EMPIRE = Path(sys.executable).with_name("empire")


def measure(folder: str, *arguments: str) -> tuple[float, float]:
    """The peak resident megabytes and the CPU seconds of one command."""
    with subprocess.Popen([EMPIRE, *arguments], cwd=folder, stdout=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"`empire {arguments[0]}` failed.")
    return usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime


def main() -> None:
    peaks = []
    with TemporaryDirectory() as folder:
        for count in COUNTS:  # the second tournament lengthens the first
            terms = ["--games", str(count), "--size", "20x20", "--max-turns", "40", "--seed", "1"]
            measure(folder, "tournament", "expert", "standard", *terms, "--jobs=1", "--out=games")
            peak, seconds = measure(folder, "tabulate", f"{count}.db", "games")
            _, again = measure(folder, "tabulate", f"{count}.db", "games")
            size = Path(folder, f"{count}.db").stat().st_size / 1e6
            print(
                f"{count:,} games: peak {peak:.1f} MB, {seconds:.1f} s, {size:.1f} MB of tables; "
                f"again with nothing new, {again:.1f} s"
            )
            peaks.append(peak)
    print(f"Ten times the games take {peaks[1] / peaks[0]:.2f} times the memory.")
    if peaks[1] > LIMIT * peaks[0]:
        sys.exit(f"That is over {LIMIT}.")


if __name__ == "__main__":
    main()
