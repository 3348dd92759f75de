"""What news costs: for a seat that is out of a short and of a long game, and beside a view."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from long_game import long_game
from processes import EMPIRE, measure

from empire import Game

CALLS = 50


def out_of_the_game(folder: str) -> None:
    players = ["red", *(f"seat{number}:expert" for number in range(5))]
    with Game.create(
        Path(folder, "empire.db"), "deluxe", players, "out", {"size": "200x150"}
    ) as game:
        game.order("red", "resign")
        for turn in (40, 400):
            game.play_ai(turns=turn - game.status(None)["turn"])
            news, status = (
                min(measure([*EMPIRE, name], folder) for _ in range(5))
                for name in ("news", "status")
            )
            print(
                f"out, at turn {turn} on 200x150: {news[0]:.2f} s and {news[1]:.0f} MB, "
                f"{news[0] / status[0]:.2f} times the time of `status`"
            )


def beside_a_view(folder: str) -> None:
    with Game.open(long_game(Path(folder, "long.db"))) as game:
        spent = {game.view: 0.0, game.news: 0.0}
        game.news("red")
        for unit in game.view("red")["units"][:CALLS]:
            game.order("red", f"skip {unit['id']}")
            for call in spent:
                started = process_time()
                call("red")
                spent[call] += process_time() - started
        print(f"Game.news after each order: {spent[game.news] / spent[game.view]:.2f} times view")


def main() -> None:
    with TemporaryDirectory() as folder:
        out_of_the_game(folder)
        beside_a_view(folder)


if __name__ == "__main__":
    main()
