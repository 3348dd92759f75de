"""CPU time of orders for a whole army, and of the next two turns, at one size and ten times it.

    python benchmarks/deluxe_groups.py [--released] [CASE...]

With `--released`, the release is timed beside it at the larger size, which takes many minutes.
"""

import json
import subprocess
import sys
from pathlib import Path
from time import process_time

import released

sys.path.append(str(Path(__file__).parent.parent / "tests" / "deluxe"))
from armies import CASES, MORE_CASES, end_twice

SMALL, LARGE = 200, 2000
ALL_CASES = CASES | MORE_CASES


def seconds(case: str, pieces: int) -> tuple[float, float]:
    make, order = ALL_CASES[case]
    with make(pieces) as game:
        started = process_time()
        game.order("red", order)
        ordered = process_time()
        end_twice(game)
        return ordered - started, process_time() - ordered


def main() -> None:
    if sys.argv[1:2] == ["--tell"]:
        print(json.dumps(seconds(sys.argv[2], LARGE)))
        return
    words = [word for word in sys.argv[1:] if word != "--released"]
    print(f"{'ms for the order + two turns':30}{SMALL:>14}{LARGE:>14}  growth")
    for case in (case for case in ALL_CASES if not words or any(word in case for word in words)):
        small = min((seconds(case, SMALL) for _ in range(3)), key=sum)
        large = seconds(case, LARGE)
        line = f"{case:30}{shown(small)}{shown(large)}{sum(large) / sum(small):7.0f}x"
        if "--released" in sys.argv:
            command = [released.program("python"), __file__, "--tell", case]
            theirs = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
            line += f"  release:{shown(theirs)}, {sum(theirs) / sum(large):.1f} times as long"
        print(line, flush=True)


def shown(times: tuple[float, float]) -> str:
    return f"{times[0] * 1e3:.0f} + {times[1] * 1e3:.0f}".rjust(14)


if __name__ == "__main__":
    main()
