"""Over many games, luck as the review counts it must come to nothing."""

import sys
from math import sqrt
from statistics import mean, stdev

from empire import Game

GAMES = 60


def reviews(rules: str, options: dict[str, str]) -> list[dict[str, dict]]:
    found = []
    for number in range(GAMES):
        players = ["red:expert", "blue:easy" if number % 2 else "blue:standard"]
        with Game.create(None, rules, players, f"luck-{number}", options, max_turns=200) as game:
            game.play_ai(to_end=True)
            found += game.review(None)["luck"].values()
    return found


def is_fair(title: str, tallies: list[dict]) -> bool:
    surplus = [each["won"] - each["expected"] for each in tallies]
    errors = mean(surplus) / (stdev(surplus) / sqrt(len(surplus)))
    won, expected = (sum(each[field] for each in tallies) for field in ("won", "expected"))
    print(f"{title}: {won:,} won, {expected:,.0f} expected, {errors:+.1f} standard errors")
    return abs(errors) < 3


def main() -> None:
    deluxe, drake = reviews("deluxe", {"size": "40x30"}), reviews("drake", {})
    fair = [
        is_fair(f"{sum(each['fights'] for each in deluxe):,} attacks", deluxe),
        is_fair("their stakes", [each["weighed"] for each in deluxe]),
        is_fair("sevens", [each["sevens"] for each in drake]),
        is_fair("doubles", [each["doubles"] for each in drake]),
    ]
    unusual = mean(not 5 <= each["percentile"] <= 95 for each in deluxe)
    print(f"seats outside the percentiles 5 to 95: {unusual:.0%}")
    if not all(fair):
        sys.exit("The results do not agree with the chances.")


if __name__ == "__main__":
    main()
