"""How soon `conquer` takes every neutral city on the home landmass, beside `standard`.

python benchmarks/deluxe_conquer.py [WORLDS [FIRST_SEED]]
"""

import sys
from pathlib import Path
from statistics import geometric_mean, median

sys.path.append(str(Path(__file__).parent.parent / "tests" / "deluxe"))
from conqueror import LONGEST, turns_to_conquer


def main(worlds: int = 100, first: int = 0) -> None:
    seeds = range(first, first + worlds)
    turns = {
        name: [turns_to_conquer(seed, level) for seed in seeds]
        for name, level in (("conquer", None), ("standard", "standard"))
    }
    for name, each in turns.items():
        done = list(filter(None, each))
        print(f"{name:9}{len(done)} of {worlds} in {LONGEST} turns, median {median(done):g}")
    ratios = [one / other for one, other in zip(*turns.values(), strict=True) if one and other]
    print(f"Where both finish, conquer takes {geometric_mean(ratios):.2f} times as long.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
