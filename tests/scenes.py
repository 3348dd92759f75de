"""One small Deluxe position, for tests of the service and the commands."""

from empire import Game

SKIRMISH = {
    "map": [
        "~~~~~~~~~~~~~~",
        "~............~",
        "~............~",
        "~............~",
        "~~~~~~~~~~~~~~",
    ],
    "cities": [
        {"at": [1, 1], "owner": "red", "name": "Avon"},
        {"at": [12, 3], "owner": "blue", "name": "Brill"},
        {"at": [4, 3], "name": "Crewe"},
    ],
    "units": [
        {"type": "infantry", "owner": "red", "at": [1, 2]},
        {"type": "armor", "owner": "red", "at": [5, 2]},
        {"type": "infantry", "owner": "blue", "at": [6, 2]},
        {"type": "infantry", "owner": "blue", "at": [11, 2]},
    ],
}


def skirmish(path=None, players=("red", "blue"), **settings):
    return Game.create(path, players=players, seed="skirmish", scenario=SKIRMISH, **settings)


def computer_war(path=None, turns=40, seed="war", size="30x20"):
    players = ["red:standard", "blue:standard"]
    game = Game.create(path, players=players, seed=seed, options={"size": size})
    game.play_ai(turns=turns)
    return game


def where(game, seat, unit):
    return next(each["at"] for each in game.view(seat)["units"] if each["id"] == unit)
