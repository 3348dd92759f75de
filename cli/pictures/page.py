"""A replay as one HTML file that needs no network."""

import zlib
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from string import Template

import orjson

from empire import Game
from empire.ruleset import find_ruleset
from empire.shapes import Progress

from ..drawing import require_board
from .painting import painter_for
from .reel import Reel
from .svg import text

SCRIPTS = ("board.js", "charts.js", "address.js", "keys.js", "page.js")


def page(
    game: Game,
    seat: str | None,
    since: int = 1,
    at: int | None = None,
    speed: float | None = None,
    progress: Progress = lambda done, total: None,
) -> str:
    """The referee's page has every seat's track too. Any other has its own alone."""
    if at is not None:  # for the usual error, if there is no such turn
        next(game.replay(seat, at))
    onlookers = [seat] if seat else [None, *(player["name"] for player in game.players)]
    status = game.status(seat)
    require_board(status)
    reel, turns, ended = Reel(game), status["turn"], status["outcome"] is not None
    review = game.review(seat) if ended or seat != Game.PUBLIC else None
    for number, onlooker in enumerate(onlookers):
        if onlooker != seat and not ended:  # once it is over, all have the same
            review = game.review(onlooker)

        def tick(turn: int, done: int = number * turns) -> None:
            progress(done + turn, len(onlookers) * turns)

        reel.record(onlooker, since, review, tick)
    data = reel.data() | {"opening": at, "speed": speed or painter_for(game.rules).PACE}
    script, style = "\n".join(map(_source, SCRIPTS)), _source("page.css")
    return Template(_source("page.html")).substitute(
        title=text(find_ruleset(game.rules).title),
        # The browser itself then refuses any other script, and any request.
        policy=f"default-src 'none'; img-src data:; script-src {_pin(script)}; "
        f"style-src {_pin(style)}",
        style=style,
        script=script,
        # In Base64, nothing that a player wrote can end the element that holds it.
        reel=b64encode(zlib.compress(orjson.dumps(data))).decode(),
    )


def _source(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _pin(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
