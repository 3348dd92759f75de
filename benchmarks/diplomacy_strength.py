"""How often one computer wins outright among six others, taking each power in turn.

    python benchmarks/diplomacy_strength.py [GAMES] [LEVEL] [RIVALS]

RIVALS is a level, or `random` (the default) for a random legal order for each unit.
"""

import random
import sys
import time
from statistics import median

from empire import Game

POWERS = ("austria", "england", "france", "germany", "italy", "russia", "turkey")
MAX_TURNS = 200


def play_at_random(game: Game, seat: str, dice: random.Random) -> None:
    view = game.view(seat)
    for idle in view["idle"]:
        legal = game.legal(seat, None if view["phase"].endswith("A") else idle)
        if orders := [order for order in legal if order not in ("draw", "end")]:
            game.order(seat, dice.choice(orders))
    game.order(seat, "end")


def play(rules: str, number: int, level: str = "standard", rivals: str = "random") -> dict:
    """The computer's last view of one game."""
    hero, dice = POWERS[number % len(POWERS)], random.Random(number)
    others = "bot" if rivals == "random" else rivals
    players = [f"{power}:{level if power == hero else others}" for power in POWERS]
    with Game.create(None, rules, players, seed=str(number), max_turns=MAX_TURNS) as game:
        while True:
            game.play_ai(to_end=True)
            awaited = game.status(hero)["awaiting"]
            if not awaited:
                return dict(game.view(hero))
            for seat in awaited:
                play_at_random(game, seat, dice)


def won_outright(view: dict) -> bool:
    outcome = view["outcome"]
    return outcome["winners"] == [view["seat"]] and outcome["reason"] in ("centers", "units")


def main() -> None:
    games, sides = int(sys.argv[1]) if sys.argv[1:] else 70, sys.argv[2:]
    for rules in ("diplomacy", "calhamer"):
        started = time.process_time()
        views = [play(rules, number, *sides) for number in range(games)]
        years = [int(view["phase"][1:5]) for view in views if won_outright(view)]
        print(
            f"{rules}: won {len(years)} of {games}, in {median(years or [0]):.0f} at the median; "
            f"{(time.process_time() - started) / games:.1f} s a game"
        )


if __name__ == "__main__":
    main()
