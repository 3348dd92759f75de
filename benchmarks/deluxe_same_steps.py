"""Random orders of every kind, here and in the release: do they come to the same steps?

python benchmarks/deluxe_same_steps.py [FIRST_SEED SEEDS]
"""

import json
import random
import subprocess
import sys
from pathlib import Path

import released

from empire import Game, OrderRefused

sys.path.append(str(Path(__file__).parent.parent / "tests" / "deluxe"))
from random_play import random_orders, random_scenario

TURNS = 14


def transcript(seed: int) -> list[object]:
    """Each order with its news, then the legal orders and a route."""
    dice = random.Random(seed)
    options = {"touch_and_go": dice.random() < 0.3}
    scenario = random_scenario(dice)
    game = Game.create(None, "deluxe", ["red", "blue"], str(seed), options, scenario)
    told: list[object] = []
    for seat in ["red", "blue"] * TURNS:
        for order in [*random_orders(game.view(seat), dice, 4), "end", "end force"]:
            view = game.view(seat)
            if view["awaiting"] != [seat]:
                break
            try:
                told.append([order, game.order(seat, order)["news"], game.legal(seat)])
                if view["units"] and view["cities"]:
                    unit, city = dice.choice(view["units"]), dice.choice(view["cities"])
                    told.append(game.route(seat, unit["id"], city["name"]))
            except OrderRefused as refusal:
                told.append([order, refusal.code])
    return told


def main() -> None:
    if sys.argv[1:2] == ["--tell"]:
        for seed in sys.argv[2:]:
            print(json.dumps(transcript(int(seed))))
        return
    first, count = map(int, sys.argv[1:] or (0, 100))
    seeds = range(first, first + count)
    command = [released.program("python"), __file__, "--tell", *map(str, seeds)]
    lines = subprocess.run(command, check=True, capture_output=True).stdout.splitlines()
    same = 0
    for seed, line in zip(seeds, lines, strict=True):
        pairs = zip(transcript(seed), json.loads(line), strict=False)
        if differing := next(((ours, theirs) for ours, theirs in pairs if ours != theirs), None):
            print(f"Seed {seed} parts from the release at {differing[0]!s:.40}")
        same += not differing
    print(f"{same} of {count} games of {TURNS} turns are the same as the release's throughout.")


if __name__ == "__main__":
    main()
