"""What a bot may ask: odds, legal orders and routes, all from its seat's knowledge."""

import orjson

from ..errors import EmpireError, MalformedOrder, OrderRefused
from ..play.turns import Play
from ..reading.text import quote
from ..ruleset import Json

# In one turn of one seat.
MAX_ASKS = 2000
MAX_RESULT_BYTES = 8 * 2**20


class Adviser:
    """Answers the asks of a seat that is awaited, for one turn."""

    def __init__(self, seat: int) -> None:
        self._seat, self._asks, self._bytes = seat, 0, 0

    def answer(self, play: Play, ask: str) -> Json:
        try:
            self._require_room()
            result = self._look_up(play, ask)
        except EmpireError as error:
            failure = {"code": error.code, "message": error.message}
            return {"ask": ask, "result": None, "error": failure}
        self._bytes += len(orjson.dumps(result))
        return {"ask": ask, "result": result, "error": None}

    def _require_room(self) -> None:
        self._asks += 1
        if self._asks > MAX_ASKS or self._bytes > MAX_RESULT_BYTES:
            raise OrderRefused(
                "too-many-asks",
                f"A turn allows {MAX_ASKS:,} asks and {MAX_RESULT_BYTES >> 20} MB of results. "
                "Ask again in the next.",
            )

    def _look_up(self, play: Play, ask: str) -> object:
        ruleset, knowledge = play.ruleset, play.knowledge(self._seat)
        verb, *words = ask.split() or [""]
        match verb.lower(), words:
            case "legal", _:
                return ruleset.legal(knowledge, " ".join(words) or None)
            case "odds", [unit, direction]:
                return ruleset.odds(knowledge, unit, direction)
            case "route", [unit, *place] if place:
                return ruleset.route(knowledge, unit, " ".join(place))
        raise MalformedOrder(
            "bad-syntax",
            f"Cannot read {quote(ask)}. Ask `odds UNIT DIRECTION`, `legal [UNIT]` or "
            "`route UNIT PLACE`.",
        )
