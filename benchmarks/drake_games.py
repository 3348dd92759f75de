"""Computer games of the 1938 rules on Earth: what happens in them, and who wins.

python benchmarks/drake_games.py [--games 100] [--seed TEXT] [MATCH...]
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from statistics import median
from typing import Any

from empire import Game
from empire.drake.world.earth import EARTH, HOMES

HAPPENINGS = (
    *("merchant", "battleship", "airplane", "bomb", "army", "fortified"),
    *("unloaded", "bombed", "petrified", "revived", "stole"),
)

# Each match gives, for game number n: its seed's number, the seats, and a scenario or None.
Pairing = tuple[int, list[str], dict[str, Any] | None]


def duel(one: str, other: str, n: int) -> Pairing:
    """Each seed is played twice, with the seats swapped."""
    seats = [f"{one}:{one}", f"{other}:{other}"]
    return n // 2, seats[::-1] if n % 2 else seats, None


def equals(count: int, n: int) -> Pairing:
    return n, [f"seat{number}:standard" for number in range(1, count + 1)], None


def homes(n: int) -> Pairing:
    """Six equals on the six homes, taking turns to move first."""
    names = [name.replace(" ", "-") for name in HOMES]
    capitals = [{"owner": name, "at": at} for name, at in zip(names, HOMES.values(), strict=True)]
    order = names[n % 6 :] + names[: n % 6]
    return n, [f"{name}:standard" for name in order], {"map": EARTH, "capitals": capitals}


MATCHES = {
    "standard-easy": lambda n: duel("standard", "easy", n),
    "expert-standard": lambda n: duel("expert", "standard", n),
    "two-equals": lambda n: equals(2, n),
    "four-equals": lambda n: equals(4, n),
    "six-equals": lambda n: equals(6, n),
    "six-homes": homes,
}


def happenings(game: Game) -> Iterator[str]:
    for item in game.log(game.players[0]["name"]):
        yield item["type"] if item["kind"] == "built" else item["kind"]


def play(match: str, games: int, seed: str) -> None:
    wins, endings, seen = Counter[str](), Counter[str](), Counter[str]()
    lengths, audited = [], 0
    for n in range(games):
        number, players, scenario = MATCHES[match](n)
        with Game.create(
            None, "drake", players, f"{seed}/{match}/{number}", None, scenario
        ) as game:
            game.play_ai(to_end=True)
            status = game.status(None)
            outcome = status["outcome"] or {"winners": [], "reason": "unfinished"}
            winners = outcome["winners"]
            wins[winners[0] if len(winners) == 1 else "tied"] += 1
            endings[outcome["reason"]] += 1
            lengths.append(status["turn"])
            audited += game.audit()["ok"]
            seen.update(set(happenings(game)))
    print(f"{match}: {games} games, {audited} audited")
    print("  won by:", listed(sorted(wins.items())))
    print("  ended by:", listed(endings.most_common()))
    print(f"  turns: shortest {min(lengths)}, median {median(lengths):.0f}")
    print("  games with:", listed([(name, seen[name]) for name in HAPPENINGS]))


def listed(counts: list[tuple[str, int]]) -> str:
    return ", ".join(f"{name} {count}" for name, count in counts)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=", ".join(MATCHES))
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", default="measure")
    arguments = parser.parse_args()
    for name in arguments.matches or MATCHES:
        play(name, arguments.games, arguments.seed)
