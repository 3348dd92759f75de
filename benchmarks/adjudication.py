"""Phases a second on real games: `empire adjudicate --nl` beside the `diplomacy` package.

    python benchmarks/adjudication.py [FOLDER]

FOLDER, or EMPIRE_OUTSIDE_CASES, holds games.jsonl. Times are CPU time. Ours is the whole command,
from reading the file to printing each result, less a run on one empty case; the package's is only
`set_orders` and `process`.
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import diplomacy
from processes import EMPIRE, measure

ROUNDS, RUNS = 5, 9


def command_seconds(cases: Path) -> float:
    return measure([*EMPIRE, "adjudicate", str(cases), "--nl", "--set", "disorder=home"], ".")[0]


def package_seconds(cases: list[dict]) -> float:
    total = 0.0
    for case in cases:
        game = diplomacy.Game()
        started = time.process_time()
        for step in case["steps"]:
            if game.get_current_phase().endswith("R") and not step["phase"].endswith("R"):
                game.process()  # it offers some retreats that the rules do not
            if game.get_current_phase() != step["phase"]:
                raise SystemExit(f"The package left {case['id']} before {step['phase']}.")
            for power, orders in step["orders"].items():
                game.set_orders(power, orders)
            game.process()
        total += time.process_time() - started
    return total


def main() -> None:
    folder = sys.argv[1] if len(sys.argv) > 1 else os.environ.get("EMPIRE_OUTSIDE_CASES")
    if not folder:
        raise SystemExit(__doc__)
    games = Path(folder, "games.jsonl")
    cases = [json.loads(line) for line in games.read_text().splitlines()]
    phases = sum(len(case["steps"]) for case in cases)
    ratios = []
    with tempfile.TemporaryDirectory() as scratch:
        empty = Path(scratch, "empty.jsonl")
        empty.write_text('{"phase": "S1901M", "units": {}, "steps": []}\n')
        for _ in range(ROUNDS):
            ours = median(command_seconds(games) - command_seconds(empty) for _ in range(RUNS))
            theirs = package_seconds(cases)
            ratios.append(theirs / ours)
            print(f"empire {phases / ours:,.0f} phases/s, diplomacy {phases / theirs:,.0f}")
    print(f"{phases:,} phases: {median(ratios):.0f} times the package (median of {ROUNDS})")


if __name__ == "__main__":
    main()
