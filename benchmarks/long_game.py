"""The game that several benchmarks measure: 300 turns on 100x60, with a person to move."""

from itertools import count
from pathlib import Path

from empire import Game

TURNS = 300


def long_game(path: Path) -> Path:
    """The computer stands in for the person. Takes the first seed whose war lasts."""
    for number in count():
        with Game.create(path, players=["red", "blue:standard"], seed=f"long-{number}") as game:
            while game.stand_in("red")["played"] and game.play_ai()["played"]:
                if game.status(None)["turn"] == TURNS and game.status(None)["awaiting"]:
                    return path
        path.unlink()
    raise AssertionError
