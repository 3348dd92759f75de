"""CPU time of `legal` for 600 pieces, beside the release's. It must be five times as fast."""

import json
import subprocess
import sys
from time import process_time

import released

from empire import Game

PIECES, TARGET, ROUNDS = 600, 5, 20
ASHORE = ("infantry", "infantry", "armor", "fighter")
AFLOAT = ("transport", "destroyer", "fighter")


def measure() -> tuple[float, list[str]]:
    """Mixed forces on both sides of a coast, near enough to be in each other's way."""
    squares = [[x, y] for y in range(0, 60, 2) for x in range(30, 70) if x % 4 < 2]
    scenario = {
        "map": ["." * 55 + "~" * 45] * 60,
        "cities": [{"at": [x, y], "owner": "red"} for x in (20, 54) for y in range(1, 60, 2)]
        + [{"at": [0, 0], "owner": "blue"}],
        "units": [
            {"type": kinds[index % len(kinds)], "owner": "red", "at": at}
            for index, at in enumerate(squares[:PIECES])
            for kinds in [ASHORE if at[0] < 55 else AFLOAT]
        ],
    }
    game = Game.create(None, players=["red", "blue"], seed="legal", scenario=scenario)
    game.order("red", "sentry idle in 30,0-40,59")
    best = float("inf")
    for _ in range(ROUNDS):
        started = process_time()
        orders = game.legal("red")
        best = min(best, process_time() - started)
    return best, orders


def main() -> None:
    if sys.argv[1:] == ["--tell"]:
        print(json.dumps(measure()))
        return
    command = [released.program("python"), __file__, "--tell"]
    theirs, their_orders = json.loads(
        subprocess.run(command, check=True, capture_output=True).stdout
    )
    ours, orders = measure()
    print(
        f"{len(orders)} orders for {PIECES} pieces: {ours * 1e3:.2f} ms, against the release's "
        f"{theirs * 1e3:.1f} ms: {theirs / ours:.0f} times as fast"
    )
    if orders != their_orders:
        sys.exit("The list is not the release's.")
    if theirs < TARGET * ours:
        sys.exit(f"Missed: the target is {TARGET} times.")


if __name__ == "__main__":
    main()
