"""The size of the page for a 300-turn game on 100x60, for one seat and with --all."""

import sys
from time import process_time

from empire import Game
from empire_cli.pictures.page import page

TURNS, LIMIT = 300, 3_000_000
TABLES = {"two standard": ["standard"] * 2, "six expert": ["expert"] * 6}
SEEDS = 20


def long_game(levels: list[str]) -> tuple[str, Game]:
    """The first that is still being fought after all the turns."""
    players = [f"seat{number}:{level}" for number, level in enumerate(levels, 1)]
    for seed in (f"page-{number}" for number in range(SEEDS)):
        game = Game.create(None, "deluxe", players, seed, {"size": "100x60"})
        game.play_ai(turns=TURNS)
        if game.status(None)["turn"] > TURNS:
            return seed, game
        game.close()
    sys.exit(f"None of {SEEDS} games lasted {TURNS} turns.")


def main() -> None:
    sizes = []
    for name, levels in TABLES.items():
        seed, game = long_game(levels)
        with game:
            reports = game.status(None)["reports"]
            leader = max(reports, key=lambda seat: reports[seat]["cities"])
            print(f"{name}, seed {seed}: {len(game.referee_view()['units'])} units at the end")
            for option, seat in ((f"--as {leader}", leader), ("--all", None)):
                started = process_time()
                sizes.append(len(page(game, seat).encode()))
                print(f"  {option}: {sizes[-1] / 1e6:.2f} MB, {process_time() - started:.1f} s")
    if max(sizes) >= LIMIT:
        sys.exit(f"A page is over {LIMIT / 1e6:g} MB.")


if __name__ == "__main__":
    main()
