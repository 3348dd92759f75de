"""Runs the benchmarks of speed and memory, or those that are named: python benchmarks [NAME...]"""

import os
import subprocess
import sys
from pathlib import Path

SPEED = [
    *("audit_speed", "command_speed", "growth", "news_cost", "simulation_speed", "install_cost"),
    *("deluxe_speed", "deluxe_memory", "deluxe_groups", "deluxe_legal", "drake_speed"),
    *("page_size", "client", "tournament", "env_speed", "tables_memory", "review_speed"),
    *("tending", "diplomacy_speed"),
]


def main() -> None:
    with_cases = ["adjudication"] if "EMPIRE_OUTSIDE_CASES" in os.environ else []
    failed = []
    for name in sys.argv[1:] or SPEED + with_cases:
        print(f"\n== {name}", flush=True)
        if subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")]).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"Failed, or missed a target: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
