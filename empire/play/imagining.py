"""Making a game of one seat's view. This reads the fields of every view, and the game the rest."""

from collections.abc import Mapping
from typing import Any

from .._core import LAST_TURN
from ..errors import BadInput
from ..reading.fields import BadField
from ..reading.text import quote
from ..ruleset import LEVELS, REGISTRY, Json, Player, Setup, Sighting, find_ruleset
from .setup import check_setup
from .turns import Play


def imagine(view: object, secret: bytes) -> Play:
    if not isinstance(view, Mapping):
        raise BadInput(
            "bad-view", f"{quote(view)} is no view. Give the object that `view(seat)` gives."
        )
    try:
        return _imagine(dict(view), secret)
    except BadField as fault:
        raise BadInput("bad-view", f"The view's {fault.where} {fault.problem}.") from None


def _imagine(view: Json, secret: bytes) -> Play:
    for name in ("rules", "seat", "turn", "awaiting", "outcome", "players"):
        if name not in view:
            raise BadField(name, "is missing: give the whole of a seat's view")
    if not isinstance(view["rules"], str) or view["rules"] not in REGISTRY:
        raise _wrong(view, "rules", f"one of {', '.join(REGISTRY)}")
    ruleset = find_ruleset(view["rules"])
    setup = Setup(ruleset.name, ruleset.version, _players(view), "off", None, {}, secret, {})
    try:
        check_setup(ruleset, setup, stored=True)
    except BadInput as error:
        raise BadField("players", f"cannot be used. {error.message.rstrip('.')}") from None
    seats = setup.seats
    if view["seat"] not in seats:
        raise _wrong(view, "seat", f"the view of one of {', '.join(seats)}")
    if type(view["turn"]) is not int or not 1 <= view["turn"] <= LAST_TURN:
        raise _wrong(view, "turn", f"1 to {LAST_TURN}")
    awaiting, ending = _seats(view["awaiting"], "awaiting", seats), _ending(view, seats)
    if bool(awaiting) == bool(ending):
        raise _wrong(view, "awaiting", "the seats to move, which are none just if the game is over")
    sighting = Sighting(view, seats, seats.index(view["seat"]), view["turn"], awaiting)
    state = ruleset.imagine(sighting, secret)
    if ending:
        state.finish(*ending)
    if state.awaiting() != awaiting:
        raise _wrong(view, "awaiting", "the seats that the rules would wait for")
    play = Play(ruleset, setup._replace(max_turns=state.max_turns or None), state)
    play.blank_memos([n for n, player in enumerate(setup.players) if player.kind in LEVELS])
    return play


def _wrong(view: Json, name: str, wanted: str) -> BadField:
    return BadField(name, f"is {quote(view[name])}: give {wanted}")


def _players(view: Json) -> tuple[Player, ...]:
    players = []
    for entry in view["players"] if isinstance(view["players"], list | tuple) else [None]:
        match entry:
            case {"name": str(name), "kind": str(kind)}:
                players.append(Player(name, kind))
            case _:
                raise _wrong(view, "players", "a list of objects, each with a name and a kind")
    return tuple(players)


def _seats(names: Any, where: str, seats: tuple[str, ...]) -> list[int]:
    if not isinstance(names, list | tuple) or not all(name in seats for name in names):
        raise BadField(where, f"is {quote(names)}: give a list of some of {', '.join(seats)}")
    return sorted({seats.index(name) for name in names})


def _ending(view: Json, seats: tuple[str, ...]) -> tuple[list[int], str] | None:
    match view["outcome"]:
        case None:
            return None
        case {"winners": winners, "reason": str(why)} if why.isascii() and 0 < len(why) <= 40:
            return _seats(winners, "outcome.winners", seats), why
    raise _wrong(view, "outcome", "null, or its winners and reason")
