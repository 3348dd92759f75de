"""What whoever holds the file can do to a game. Each act is an event that all seats are told of."""

from collections.abc import Callable, Sequence
from typing import TypedDict

from ..errors import BadInput, OrderRefused
from ..play import views
from ..play.acts import AFTER_THE_END, check_hosting
from ..play.messages import message_text
from ..play.setup import check_player
from ..play.turns import Play
from ..reading.durations import read_duration
from ..reading.text import fold_case
from ..ruleset import Hosting, Json, Player
from ..shapes import NewsItem
from ..store.table import StoredTable
from .deadlines import awaited_move, due_in_utc


class Acted(TypedDict):
    news: list[NewsItem]  # what all seats are told; empty if nothing was done
    due: str | None


class Host:
    """Get it from `Game.host`. Each call does nothing unless the game is at `if_turn`."""

    def __init__(self, table: StoredTable) -> None:
        self._table = table

    def seat(self, name: str, kind: str, if_turn: int | None = None) -> Acted:
        """Hand a seat to a person (`human`), a level or a `bot`."""
        number = self._table.seat(name)
        player = Player(self._table.setup.seats[number], fold_case(kind))
        check_player(player, stored=True)

        def plan(play: Play) -> list[Json]:
            _require_in_play(play, number)
            # From one person to another is a change, though the kind stays the same.
            is_so = player == play.setup.players[number] and player.kind != "human"
            return [] if is_so else [{"act": "seat", "player": player.name, "to": player.kind}]

        return self._act("seat", plan, if_turn)

    def deadline(
        self,
        length: str | None = None,
        *,
        extend: str | None = None,
        paused: bool | None = None,
        lapses: int | None = None,
        if_turn: int | None = None,
    ) -> Acted:
        """Change what is given. A `length` counts from now; "off" lifts it, as 0 does `lapses`.

        `extend` adds time to the present move alone.
        """
        acts: list[Json] = []
        if length is not None:
            seconds = None if fold_case(length) == "off" else read_duration(length)
            acts.append({"act": "deadline", "seconds": seconds})
        if extend is not None:
            acts.append({"act": "extend", "seconds": read_duration(extend)})
        if paused is not None:
            acts.append({"act": "pause" if paused else "resume"})
        if lapses is not None:
            acts.append({"act": "lapses", "lapses": lapses or None})
            check_hosting(Hosting(lapses=lapses or None))

        def plan(play: Play) -> list[Json]:
            now = play.setup.hosting
            so: list[Json] = [{"act": "lapses", "lapses": now.lapses}]
            so += [] if now.deadline else [{"act": "deadline", "seconds": None}]
            if length is not None:
                now = now._replace(deadline=seconds, paused=False)
            if now.deadline is None and (extend is not None or paused is not None):
                raise BadInput(
                    "usage", "The game has no deadline. Set one with `empire host deadline 48h`."
                )
            so.append({"act": "pause" if now.paused else "resume"})
            return [act for act in acts if act not in so]

        return self._act("deadline", plan, if_turn)

    def say(self, text: str, if_turn: int | None = None) -> Acted:
        """Tell every seat something, whatever the press."""
        act = {"act": "say", "message": message_text(text)}
        return self._act("say", lambda _: [act], if_turn)

    def export(self, allowed: bool, if_turn: int | None = None) -> Acted:
        """Say whether remote seats may fetch the export, once the game is over."""
        act: Json = {"act": "export", "allowed": bool(allowed)}
        return self._act(
            "export", lambda play: [] if play.setup.hosting.export == allowed else [act], if_turn
        )

    def finish(self, winners: Sequence[str] | None, if_turn: int | None = None) -> Acted:
        """End the game for good. None is a draw among all who are in play; with [], nobody wins."""
        names = [winners] if isinstance(winners, str) else winners
        named = None if names is None else sorted(set(map(self._table.seat, names)))

        def plan(play: Play) -> list[Json]:
            state = play.state
            for seat in named or ():
                _require_in_play(play, seat)
            seats = filter(state.in_play, range(len(state.seats))) if named is None else named
            return [{"act": "finish", "winners": [state.seats[seat] for seat in seats]}]

        return self._act("finish", plan, if_turn)

    def _act(self, verb: str, plan: Callable[[Play], list[Json]], if_turn: int | None) -> Acted:
        table = self._table
        reports: views.Reports = []
        with table.writing() as play:
            if play.is_at(if_turn):
                table.require_move(None)
                if play.state.winners is not None and verb not in AFTER_THE_END:
                    play.state.require_accepted(0)
                for act in plan(play):
                    reports += table.enact(act)
            due = due_in_utc(awaited_move(table.recorder()))
        return Acted(news=views.worded(play.setup, (fields for _, fields in reports)), due=due)


def _require_in_play(play: Play, seat: int) -> None:
    if not play.state.in_play(seat):
        raise OrderRefused(
            "seat-out", f"{play.state.seats[seat]} is out of the game. Name a seat that is in it."
        )
