"""What a phase costs a Diplomacy computer, beside the released expert in the same positions.

The positions are every fifth of a game among `standard` computers. The seat's rivals are people
and the press is open, so the master's time includes choosing its offers.
"""

import json
import subprocess
import sys
import time

from released import program

POWERS = ("austria", "england", "france", "germany", "italy", "russia", "turkey")
FIELDS = ("phase", "units", "centers", "dislodged", "retreats")
TARGET = 10


def positions(rules: str) -> list[tuple[dict, str]]:
    """Each with a power that has something to decide in it."""
    from empire import Simulation

    game, found = Simulation.create(rules, [f"{power}:standard" for power in POWERS], "speed"), []
    while not game.outcome and game.turn < 60:
        view = game.view(POWERS[0])
        if game.turn % 5 == 1:
            scenario = {field: view[field] for field in FIELDS}
            found += [(scenario, seat) for seat in view["awaiting"]]
        game.play_ai(turns=1)
    return found


def seconds(rules: str, level: str, cases: list[tuple[dict, str]]) -> list[float]:
    from empire import Game

    spent = []
    for scenario, seat in [cases[0], *cases]:  # the first only loads the code
        players = [f"{power}:{level if power == seat else 'human'}" for power in POWERS]
        with Game.create(None, rules, players, seed="1", scenario=scenario) as game:
            started = time.process_time()
            game.play_ai(1)
            spent.append(time.process_time() - started)
    return spent[1:]


def main() -> None:
    missed = False
    for rules in ("diplomacy", "calhamer"):
        cases = positions(rules)
        command, job = [program("python"), __file__, "-"], json.dumps([rules, "expert", cases])
        reply = subprocess.run(command, input=job, capture_output=True, text=True, check=True)
        released = json.loads(reply.stdout)
        print(f"{rules}, {len(cases)} turns: the mean and the longest")
        for name in ("released expert", "expert", "master"):
            spent = released if " " in name else seconds(rules, name, cases)
            ratios = sum(spent) / sum(released), max(spent) / max(released)
            missed |= max(ratios) > TARGET
            print(
                f"  {name:16}{1000 * sum(spent) / len(spent):5.0f} ms {1000 * max(spent):5.0f} ms; "
                f"{ratios[0]:.2f} and {ratios[1]:.2f} times the released expert's"
            )
    sys.exit(missed)


if __name__ == "__main__":
    if sys.argv[1:] == ["-"]:
        print(json.dumps(seconds(*json.load(sys.stdin))))
    else:
        main()
