"""Small drawn positions, and ways to look at them."""

import pytest

from empire import Game, OrderRefused
from empire.drake.known import CORNERS, GOODS, PIECES

_TYPES = {piece.letter: piece.name for piece in PIECES}

PLAIN, SEVEN, DOUBLES = (2, 3), (3, 4), (2, 2)


def scenario(picture, throws=(PLAIN,), **seats):
    """A board, and for each seat a list such as "@0,0 P1,0 M2,1 P2,1>M1 F3,3! oil1,0 nw2,2".

    That is its capital, units (aboard a ship; with a bomb), goods and forts. A capital written
    @@ belongs to a seat that has yet to take a second wheat square.
    """
    start = {"map": picture.split(), "throws": [*throws, *[PLAIN] * 40]}
    lists = {"capitals": [], "units": [], "goods": [], "forts": []}
    for owner, words in seats.items():
        for word in words.split():
            thing, _, ship = word.removesuffix("!").partition(">")
            name = thing.rstrip("0123456789,")
            entry = {"owner": owner, "at": thing.removeprefix(name)}
            if name in ("@", "@@"):
                lists["capitals"].append(entry | {"settled": name == "@"})
            elif name in GOODS:
                lists["goods"].append(entry | {"type": name})
            elif name in CORNERS:
                lists["forts"].append(entry | {"corner": name})
            else:
                extras = {"aboard": ship or None, "bomb": word.endswith("!")}
                lists["units"].append(entry | {"type": _TYPES[name]} | extras)
    return start | lists if lists["capitals"] else start


def table(picture, throws=(PLAIN,), max_turns=None, **seats):
    start = scenario(picture, throws, **seats)
    players = list(seats) or ["red", "blue"]
    return Game.create(None, "drake", players, "table", None, start, "free", max_turns)


def units(game, seat):
    """Where each of a seat's units is, by its id."""
    own = (unit for unit in game.view(seat)["units"] if unit["owner"] == seat)
    return {unit["id"]: tuple(unit["at"]) for unit in own}


def unit(game, seat, id):
    return next(u for u in game.view(seat)["units"] if (u["owner"], u["id"]) == (seat, id))


def goods(game, seat):
    piles = (pile for pile in game.view(seat)["goods"] if pile["owner"] == seat)
    return {(pile["type"], *pile["at"]): pile["count"] for pile in piles}


def standing(game, seat):
    return next(each for each in game.view(seat)["seats"] if each["name"] == seat)


def dice(game):
    return game.referee_view()["dice"]


def mover(game):
    return game.status(None)["awaiting"][0]


def end_turns(game, count):
    for _ in range(count):
        game.order(mover(game), "end")


def refused(game, order, code, seat="red"):
    """The message. The position, with its dice, must be as it was."""
    before = game.referee_view()
    with pytest.raises(OrderRefused) as caught:
        game.order(seat, order)
    assert caught.value.code == code, caught.value.message
    assert game.referee_view() == before
    return caught.value.message
