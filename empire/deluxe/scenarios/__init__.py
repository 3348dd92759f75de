"""The scenarios that come with the game. Each is a file here, such as a user would write."""

from importlib.resources import files

import orjson

from ...ruleset import Json

SUMMARIES = {
    "lesson": "A small first game: explore, take cities, cross a strait",
    "earth": "The world and its cities, dealt to 2 to 6 seats",
    "steppe": "A wide plain, where armor outruns infantry",
    "narrows": "Thin shores, all within reach of a battleship's guns",
    "atolls": "An ocean too wide for fighters without a carrier",
}


def shipped(name: str) -> Json:
    scenario: Json = orjson.loads(files(__package__).joinpath(f"{name}.json").read_bytes())
    return scenario
