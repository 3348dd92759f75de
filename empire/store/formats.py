"""Which format a game needs: the earliest that can hold it, so that an upgrade strands nobody."""

from collections.abc import Iterable
from typing import Any

import orjson

from ..errors import MALFORMED, EmpireError
from ..ruleset import Hosting, Ruleset, Step, find_ruleset
from .rows import Event
from .start import read_start

PLAYERS_OF_FORMAT_1 = ("human", "easy", "standard", "expert", "bot")
NEWER_EVENTS = {"host": 2}  # the service's own, by kind


class Gauge:
    """Measures one game's events. What is malformed needs nothing: any reader finds it damaged."""

    def __init__(self, start: Event | None) -> None:
        self._ruleset: Ruleset[Any, Any] | None
        try:
            self._ruleset = find_ruleset(orjson.loads(start.data if start else "")["rules"])
        except (EmpireError, *MALFORMED):
            self._ruleset = None
        steps = self._ruleset.newer_steps if self._ruleset else ()
        self.kinds = frozenset({"start", *NEWER_EVENTS, *steps})  # no other needs more than 1

    def format_for(self, events: Iterable[Event]) -> int:
        return max((self._needs(event) for event in events if event.kind in self.kinds), default=1)

    def _needs(self, event: Event) -> int:
        if event.kind in NEWER_EVENTS or self._ruleset is None:
            return NEWER_EVENTS.get(event.kind, 1)
        try:
            if event.kind != "start":
                return self._ruleset.step_format(Step(event.kind, orjson.loads(event.data)))
            _, setup, _ = read_start(event)
        except (EmpireError, *MALFORMED):
            return 1
        is_newer = any(player.kind not in PLAYERS_OF_FORMAT_1 for player in setup.players)
        is_newer = is_newer or setup.hosting != Hosting()
        return max(2 if is_newer else 1, self._ruleset.setup_format(setup))
