"""Twin worlds give a seat the same bytes."""

import os
import subprocess
from pathlib import Path

import pytest

from empire import Game

from ..games import open_up, small_game
from ..terminal import EMPIRE
from ..test_twin_worlds import BLUE, ONE, OTHER, leak_news
from .reading import reel


def drawings(empire, *options):
    assert empire("replay", "--html", "game.html", *options).code == 0
    assert empire("map", "--svg", "map.svg", *options).code == 0
    assert empire("map", "--svg", "whole.svg", "--whole", *options).code == 0
    return [Path(name).read_bytes() for name in ("game.html", "map.svg", "whole.svg")]


def deluxe_twins(empire, *options):
    """The drawings of each twin: at the start, in the middle of blue's turn, and after it."""
    for name, scenario in (("one", ONE), ("other", OTHER)):
        shown = []
        with Game.create(name, players=["red", "blue"], seed="twins", scenario=scenario) as game:
            *moves, seen, end = BLUE[name]
            for seat, orders in [
                ("red", []),
                ("red", ["move I2 e", "end"]),
                ("blue", moves),
                ("blue", [seen, end]),
            ]:
                if orders:
                    game.order(seat, *orders)
                shown += drawings(empire, "-g", name, *options)
        yield shown


def test_deluxe_twins_give_red_the_same_files(empire):
    one, other = deluxe_twins(empire, "--as", "red")
    assert one == other
    assert one[:3] != one[-3:]
    assert [track["seat"] for track in reel("game.html")["tracks"]] == ["red"]


@pytest.mark.parametrize("options", [["--all"], ["--as", "blue"]])
def test_the_twins_differ_to_those_who_can_see(empire, options):
    assert all(one != other for one, other in zip(*deluxe_twins(empire, *options), strict=True))


def test_a_planted_leak_is_caught(empire, monkeypatch):
    leak_news(monkeypatch)
    one, other = deluxe_twins(empire, "--as", "red")
    assert one != other


@pytest.mark.parametrize("rules", ["diplomacy", "calhamer"])
def test_sealed_orders_and_messages_do_not_show(empire, rules):
    for name in ("quiet", "busy"):
        with open_up(small_game(rules, name), 1) as game:
            game.order("france", game.legal("france")[0])
            if name == "busy":
                game.order("germany", game.legal("germany")[0], "draw")
                game.say("germany", ["england"], "Attack Brest")

    def twins(seat):
        return [drawings(empire, "-g", name, "--as", seat) for name in ("quiet", "busy")]

    quiet, busy = twins("france")
    assert quiet == busy
    assert all(quiet != busy for quiet, busy in zip(*twins("germany"), strict=True))


def test_dice_to_come_and_messages_do_not_show_in_1938(empire):
    with Game.create(None, "drake") as game:
        board = game.referee_view()["map"]
    for name, future in (("one", [6, 6]), ("other", [1, 2])):
        scenario = {"map": board, "throws": [[3, 4]] * 13 + [future] * 9}
        with Game.create(name, "drake", ["red", "blue", "green"], "same", None, scenario) as game:
            open_up(game, 4).say("blue", ["green"], name)

    def twins(seat):
        return [drawings(empire, "-g", name, "--as", seat) for name in ("one", "other")]

    one, other = twins("red")
    assert one == other
    one, other = twins("green")
    assert one != other
    for name in ("one", "other"):  # the very next throw differs
        with Game.open(name) as game:
            game.stand_in("red")
    one, other = twins("red")
    assert one != other


@pytest.mark.parametrize("rules", ["deluxe", "drake", "diplomacy"])
def test_another_process_writes_the_same_page(empire, rules):
    open_up(small_game(rules, "empire.db"), 4).close()
    empire("replay", "--all", "--html", "here.html")
    command = [*EMPIRE, "replay", "--all", "--html", "there.html"]
    subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": "1"}, check=True)
    assert Path("here.html").read_bytes() == Path("there.html").read_bytes()
