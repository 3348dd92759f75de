"""How often one computer wins outright among six others, taking each power in turn.

    python benchmarks/diplomacy_strength.py [GAMES] [LEVEL] [RIVALS] [--rules NAME] [--first N]

RIVALS is a level, `dumbbot`, or `random` (the default) for a random legal order for each unit.
There is no press. Each game is printed as it ends, and `--first` goes on from any of them.
"""

import argparse
import random
import time
from collections import Counter
from statistics import median

from empire import Simulation

POWERS = ("austria", "england", "france", "germany", "italy", "russia", "turkey")
MAX_TURNS = 200


def play_at_random(game: Simulation, seat: str, dice: random.Random) -> None:
    view = game.view(seat)
    for idle in view["idle"]:
        legal = game.legal(seat, None if view["phase"].endswith("A") else idle)
        if orders := [order for order in legal if order not in ("draw", "end")]:
            game.order(seat, dice.choice(orders))
    game.order(seat, "end")


def play_as_dumbbot(game: Simulation, seat: str, dice: random.Random) -> None:
    from dumbbot import play_turn  # beside this file, which the tests load from elsewhere

    play_turn(game, seat, dice)


BOTS = {"random": play_at_random, "dumbbot": play_as_dumbbot}


def play(rules: str, number: int, level: str = "standard", rivals: str = "random") -> dict:
    """The computer's last view of one game, which is left as soon as it has no centre."""
    hero, dice = POWERS[number % len(POWERS)], random.Random(number)
    others = "bot" if rivals in BOTS else rivals
    players = [f"{power}:{level if power == hero else others}" for power in POWERS]
    game = Simulation.create(rules, players, str(number), max_turns=MAX_TURNS, press="none")
    while not (view := game.view(hero))["outcome"] and hero.upper() in view["centers"]:
        game.play_ai(turns=1)
        for seat in game.status(hero)["awaiting"] if rivals in BOTS else ():
            if seat != hero:
                BOTS[rivals](game, seat, dice)
    return dict(view)


def result(view: dict) -> str:
    outcome = view["outcome"]
    if view["seat"].upper() not in view["centers"]:
        return "out"
    if outcome["reason"] not in ("centers", "units"):
        return "unfinished"
    return "won" if outcome["winners"] == [view["seat"]] else "beaten"


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("games", nargs="?", type=int, default=70)
    parser.add_argument("sides", nargs="*")
    parser.add_argument("--rules", action="append")
    parser.add_argument("--first", type=int, default=0)
    given = parser.parse_args()
    for rules in given.rules or ("diplomacy", "calhamer"):
        started, results, years = time.process_time(), Counter(), []
        for number in range(given.first, given.first + given.games):
            view = play(rules, number, *given.sides)
            centers = len(view["centers"].get(view["seat"].upper(), ()))
            print(rules, number, view["seat"], result(view), view["phase"], centers, flush=True)
            results[result(view)] += 1
            years += [int(view["phase"][1:5])] * (result(view) == "won")
        seconds = (time.process_time() - started) / given.games
        print(
            f"{rules}: {dict(results)} of {given.games}; the median win in "
            f"{median(years or [0]):.0f}; {seconds:.1f} s a game"
        )


if __name__ == "__main__":
    main()
