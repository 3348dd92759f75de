"""How the Deluxe levels fare against each other, and against a seat that only ends its turn."""

import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import median

from empire import Game

# No level was tuned on seeds that begin with this.
SEEDS = sys.argv[1] if len(sys.argv) > 1 else "unseen"
GAMES = 200
SIZES = ("20x20", "30x50", "40x30", "60x40", "100x60", "120x30")


def duel(levels: tuple[str, str], number: int) -> tuple[str | None, int]:
    """Each world is played twice, with the seats swapped. Gives the winner and the last turn."""
    players = [f"{name}:{level}" for name, level in zip(("one", "two"), levels, strict=True)]
    seed = f"{SEEDS}-{number // 2}"
    seated = players[::-1] if number % 2 else players
    with Game.create(None, players=seated, seed=seed, options={"size": "60x40"}) as game:
        game.play_ai(turns=800)
        status = game.status(None)
    return status["outcome"] and status["outcome"]["winners"][0], status["turn"]


def walkover(seed: str, options: dict[str, object], turns: int) -> tuple[bool, int, float]:
    """Whether the expert has won, by which turn, and its share of the cities."""
    with Game.create(None, players=["expert:expert", "idle"], seed=seed, options=options) as game:
        while game.play_ai()["played"] and (status := game.status(None))["awaiting"]:
            if status["turn"] >= turns:
                break
            game.order("idle", "end")
        view = game.referee_view()
    share = sum(city["owner"] == "expert" for city in view["cities"]) / len(view["cities"])
    return view["outcome"] == {"winners": ["expert"], "reason": "conquest"}, view["turn"], share


def main() -> None:
    with ProcessPoolExecutor() as pool:
        for levels in (("expert", "standard"), ("standard", "easy")):
            results = list(pool.map(duel, [levels] * GAMES, range(GAMES)))
            wins = Counter(winner for winner, _ in results)
            quick = sum(bool(winner) and turn <= 600 for winner, turn in results)
            print(
                f"{levels[0]} beats {levels[1]} in {wins['one']} of {GAMES}, and loses "
                f"{wins['two']}; {quick} end by conquest within 600 turns, and the median at "
                f"turn {median(turn for _, turn in results):.0f}"
            )
        results = list(pool.map(duel, [("standard", "standard")] * 100, range(0, 200, 2)))
        ended = sum(bool(winner) for winner, _ in results)
        print(f"standard against itself: {ended} of 100 end by conquest within 800 turns")

        dice, seeds = random.Random(SEEDS), [f"{SEEDS}-{number}" for number in range(GAMES)]
        worlds = [{"size": dice.choice(SIZES), "wetness": dice.randrange(101)} for _ in seeds]
        walkovers = list(pool.map(walkover, seeds, worlds, [2000] * GAMES))
        print(
            f"expert beats a passive seat in {sum(won for won, _, _ in walkovers)} of {GAMES} "
            f"mixed worlds; the longest takes {max(turn for _, turn, _ in walkovers)} turns"
        )
        openings = pool.map(walkover, seeds[:50], [{"size": "100x60"}] * 50, [100] * 50)
        share = median(share for _, _, share in openings)
        print(f"its median share of the cities at turn 100 on 100x60: {share:.0%} (vms-empire 14%)")


if __name__ == "__main__":
    main()
