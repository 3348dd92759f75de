"""Whether the computers finish each shipped scenario, and whether its piece matters as it says.

For the second, two experts play, and one has its starting pieces of that type exchanged for others
of the same cost. Each seed is played from both sides.
"""

import sys
from statistics import median

from empire import Simulation
from empire.deluxe.known import BY_NAME
from empire.deluxe.scenarios import SUMMARIES, shipped
from empire.reading.options import COLORS
from empire.ruleset import LEVELS, Json

GAMES = int(sys.argv[1]) if len(sys.argv) > 1 else 10
SEATS = ("red", "blue")
EXCHANGES = {
    "steppe": ("armor", "infantry"),
    "narrows": ("battleship", "infantry"),
    "atolls": ("carrier", "destroyer"),
}


def play(scenario: Json, level: str, seed: int, seats: tuple[str, ...] = SEATS) -> Simulation:
    players = [f"{seat}:{level}" for seat in seats]
    game = Simulation.create(players=players, seed=f"scenario-{seed}", scenario=scenario)
    game.play_ai(to_end=True)
    return game


def exchanged(name: str, seat: str) -> Json:
    """The new pieces, and what the old ones carried, start in the seat's first city."""
    scenario, (old, new) = shipped(name), EXCHANGES[name]
    home = scenario["cities"][SEATS.index(seat)]["at"]
    gone = [unit for unit in scenario["units"] if (unit["owner"], unit["type"]) == (seat, old)]
    squares = [unit["at"] for unit in gone]
    kept = [unit for unit in scenario["units"] if unit not in gone]
    kept = [unit | {"at": home} if unit["at"] in squares else unit for unit in kept]
    count = len(gone) * BY_NAME[old].first // BY_NAME[new].first
    return scenario | {"units": kept + [{"type": new, "owner": seat, "at": home}] * count}


def main() -> None:
    unfinished = 0
    for name in SUMMARIES:
        for level in LEVELS:
            games = [play(shipped(name), level, seed) for seed in range(GAMES)]
            ends = [game.outcome for game in games if game.outcome]
            unfinished += GAMES - len(ends)
            turns = [game.turn for game in games]
            first = sum(end["winners"] == ["red"] for end in ends)
            print(
                f"{name}, {level}: {len(ends)} of {GAMES} finished, red won {first}; "
                f"turn {median(turns):.0f} as a median, {max(turns)} at most"
            )
    for level in LEVELS:
        games = [play(shipped("earth"), level, seed, COLORS[:6]) for seed in range(GAMES // 5)]
        unfinished += sum(game.outcome is None for game in games)
        print(f"earth with six seats, {level}: ended on turns {[game.turn for game in games]}")
    for name, (old, new) in EXCHANGES.items():
        wins = 0
        for seed in range(2 * GAMES):
            for without, other in (SEATS, SEATS[::-1]):
                outcome = play(exchanged(name, without), "expert", seed).outcome
                wins += bool(outcome and outcome["winners"] == [other])
        print(f"{name}: {old} beat its cost in {new} in {wins} of {4 * GAMES} games")
    sys.exit(f"{unfinished} games did not finish." if unfinished else 0)


if __name__ == "__main__":
    main()
