"""Deluxe games that start from a little drawing.

Squares are separated by spaces. Each is a terrain symbol or a city, then any pieces:

    ~ . : = & ^    terrain; left out, it is sea under a ship and clear under the rest
    O o *          a city of red's, of blue's, and of nobody's
    I i            a piece by its letter: red's in capitals, blue's in lower case
    I' O'          green's

So `&a` is blue armor in a forest, `TII` a loaded transport and `OTI` a port that holds a
transport and infantry. Ids count in reading order. A drawing of under three rows gets sea below
it. A seat with no city or troops would be out at once, so it gets infantry on a far islet.
"""

import re

import pytest

from empire import Game, OrderRefused
from empire.deluxe.known import PIECES, TERRAIN

BY_LETTER = {piece.letter: piece for piece in PIECES}
SEEDS = 2000


def scenario(drawing, hits=None, fuel=None, islets=True):
    """`hits` and `fuel` are by id, in lower case for blue: {"D1": 2, "f1": 5}."""
    rows, cities, units = [], [], []
    for y, line in enumerate(drawing.strip().splitlines()):
        rows.append("".join(_square(t, [x, y], cities, units) for x, t in enumerate(line.split())))
    for field, values in (("hits", hits), ("fuel", fuel)):
        for name, value in (values or {}).items():
            kind = (BY_LETTER[name[0].upper()].name, _owner(name[0]))
            alike = [unit for unit in units if (unit["type"], unit["owner"]) == kind]
            alike[int(name[1:]) - 1][field] = value

    width = len(rows[0])
    troops = [unit for unit in units if unit["type"] in ("infantry", "armor")]
    alive = {each["owner"] for each in cities + troops}
    if islets and not alive >= {"red", "blue"}:
        rows += ["~" * width, "~" * width, "." + "~" * (width - 2) + "."]
        units += [
            {"type": "infantry", "owner": owner, "at": [x, len(rows) - 1]}
            for owner, x in (("red", 0), ("blue", width - 1))
            if owner not in alive
        ]
    return {"map": rows + ["~" * width] * (3 - len(rows)), "cities": cities, "units": units}


def _square(token, at, cities, units):
    ground = token[0] if token[0] in TERRAIN else None
    for mark in re.findall(r"[A-Za-z*]'?", token):
        if mark[0] in "Oo*":
            cities.append({"at": at, "owner": _owner(mark)})
            ground = "."
        else:
            piece = BY_LETTER[mark[0].upper()]
            units.append({"type": piece.name, "owner": _owner(mark), "at": at})
            ground = ground or ("~" if piece.is_ship else ".")
    return ground


def _owner(mark):
    if mark == "*":
        return None
    return "green" if mark.endswith("'") else "red" if mark.isupper() else "blue"


def drawn(drawing, *, hits=None, fuel=None, islets=True, seed="drawn", **settings):
    """A game in memory, with red to move. `settings` go to `Game.create`."""
    settings.setdefault("players", ["red", "blue", "green"] if "'" in drawing else ["red", "blue"])
    return Game.create(None, seed=seed, scenario=scenario(drawing, hits, fuel, islets), **settings)


def fought(drawing, *orders, until, **settings):
    """The game after red's orders, on the first seed whose news has an item like `until`."""
    for seed in range(SEEDS):
        game = drawn(drawing, seed=str(seed), **settings)
        news = game.order("red", *orders, keep_going=True)["news"]
        if any(until.items() <= item.items() for item in news):
            return game
        game.close()
    raise AssertionError(f"no seed gives {until}")


WON = {"kind": "attacked", "won": True}
LOST = {"kind": "attacked", "won": False}
CAPTURED = {"kind": "captured"}


def units(game, seat="red"):
    return {each["id"]: each for each in game.view(seat)["units"]}


def unit(game, name, seat="red"):
    return units(game, seat)[name]


def city(game, at, seat="red"):
    return next(each for each in game.view(seat)["cities"] if each["at"] == at)


def contacts(game, seat="red"):
    """Each enemy on the seat's map, as (type, x, y, visible)."""
    return [(each["type"], *each["at"], each["visible"]) for each in game.view(seat)["contacts"]]


def told(game, kind, seat="red"):
    """All news of one kind that the seat has had."""
    return [item for item in game.log(seat) if item["kind"] == kind]


def chance(game, name, direction):
    return game.odds("red", name, direction)["fraction"]


def refusal(game, order, seat="red"):
    """Why an order is refused. It must leave the game as it was."""
    before = game.referee_view()
    with pytest.raises(OrderRefused) as caught:
        game.order(seat, order)
    assert game.referee_view() == before
    return caught.value


def is_already_so(game, order):
    before = game.audit()
    return not game.order("red", order)["news"] and game.audit() == before


def pass_turns(game, turns=1):
    """End every seat's turn until the turn number has risen by so many."""
    last = game.status(None)["turn"] + turns
    while (status := game.status(None))["turn"] < last and status["awaiting"]:
        game.order(status["awaiting"][0], "end force")
