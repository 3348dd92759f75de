"""One game, played a decision at a time. It keeps only its setup and the actions taken."""

from array import array
from collections.abc import Iterable
from operator import index
from pathlib import Path
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ..errors import BadInput, OrderRefused
from ..play import views
from ..play.computers import play_computer
from ..play.table import BareTable
from ..play.turns import Play
from ..reading.text import quote
from ..ruleset import LEVELS, Setup, find_ruleset
from ..shapes import View
from ..store.files import new_game
from ..store.recorder import write_start

Observation = dict[str, NDArray[Any]]

MOST_LISTED = 20  # actions, in an error
_CELL, _FLAG = np.dtype(np.uint8), np.dtype(np.int8)


class Episode:
    """The computers play their own seats, and the other seats are agents'."""

    def __init__(self, setup: Setup, actions: Iterable[int] = (), play: Play | None = None) -> None:
        """It takes `actions` again, on `play` if there is one to listen."""
        ruleset = find_ruleset(setup.rules)
        self._play = play or BareTable(Play(ruleset, setup, ruleset.begin(setup))).now()
        self.setup, self.state = setup, self._play.state
        self._deciders = {
            seat: ruleset.decider(self._play.knowledge(seat))
            for seat, player in enumerate(setup.players)
            if player.kind not in LEVELS
        }
        self.decider = next(iter(self._deciders.values()))  # of the seat that was last to decide
        self.shape = (len(self.decider.planes), *self.decider.shape)
        self.seat: int | None = None  # who decides next; nobody, once no agent is left
        # The agents in play, and the reward of each that has finished since the start.
        self.playing = [seat for seat in self._deciders if self.state.in_play(seat)]
        self.finished: dict[int, float] = {}
        self._actions = array("I")
        self._run_on()
        for action in actions:
            self.act(action)

    def __reduce__(self) -> tuple[Any, ...]:
        return Episode, (self.setup, self._actions)

    def act(self, action: SupportsIndex | None) -> None:
        """Take the decision that is awaited, and play on to the next."""
        seat, decider = self.seat, self.decider
        number = action_number(action, len(decider.actions))
        if seat is None or not decider.mask[number]:
            raise self._masked(number)
        self._actions.append(number)
        if step := decider.choose(number):
            self._play.take_alone(seat, step)
        self._run_on()

    def _run_on(self) -> None:
        play, state = self._play, self.state
        while state.winners is None:
            if not all(map(state.in_play, self.playing)):
                self.finished |= {seat: -1.0 for seat in self.playing if not state.in_play(seat)}
                self.playing = list(filter(state.in_play, self.playing))
            if not self.playing:
                break
            seat = state.awaiting()[0]
            decider = self._deciders.get(seat)
            if decider is None:
                play_computer(play, seat, self.setup.players[seat].kind)
            elif step := decider.advance():
                play.take_alone(seat, step)
            else:
                self.seat, self.decider = seat, decider
                return
        self.finished |= {seat: _reward(seat, state.winners) for seat in self.playing}
        self.seat, self.playing = None, []

    def is_truncated(self, seat: int) -> bool:
        """Whether it was the turn limit that finished a seat's episode."""
        return self.state.reason == "turn-limit" and self.state.in_play(seat)

    def info(self) -> dict[str, Any]:
        """What an agent is told as it finishes."""
        return {"turn": self.state.turn, "outcome": views.outcome(self.state)}

    def observe(self, seat: int) -> Observation:
        decider, state, deciding = self._deciders[seat], self.state, seat == self.seat
        cells = decider.observe(deciding, state.max_turns - state.turn + 1)
        mask = bytearray(decider.mask if deciding else len(decider.mask))
        return {
            "observation": np.ndarray(self.shape, _CELL, cells),
            "action_mask": np.ndarray(len(mask), _FLAG, mask),
        }

    def view(self, seat: int) -> View:
        return views.view(self.setup, self.state, seat)

    def describe(self) -> str:
        if self.seat is not None:
            who = f"{self.state.seats[self.seat]} decides for {self.decider.subject}"
            return f"Turn {self.state.turn}: {who}. Open: {', '.join(self._open())}."
        outcome = views.outcome(self.state)
        ending = "Every agent is out." if outcome is None else views.tell_outcome(outcome)
        return f"Turn {self.state.turn}: {ending}"

    def save(self, path: Path) -> None:
        """Play it all again with the log listening, so that no step paid for one."""
        with new_game(path) as log:
            recorder = write_start(log, self.setup)
            Episode(self.setup, self._actions, recorder.new_play())
            recorder.flush()

    def _open(self) -> list[str]:
        names, mask = self.decider.actions, self.decider.mask
        return [f"{number} ({name})" for number, name in enumerate(names) if mask[number]]

    def _masked(self, action: int) -> OrderRefused:
        choices = ["0 (pass)"] if self.seat is None else self._open()
        return OrderRefused(
            "masked-action",
            f"Action {action} ({self.decider.actions[action]}) is masked for "
            f"{self.decider.subject or 'this seat'}. Choose one whose `action_mask` is 1: "
            f"{', '.join(choices[:MOST_LISTED])}{' and more' * (len(choices) > MOST_LISTED)}.",
        )


def action_number(action: Any, count: int) -> int:
    try:
        if 0 <= (number := index(action)) < count:
            return number
    except TypeError:
        pass
    raise BadInput(
        "bad-action",
        f"An action is a whole number from 0 to {count - 1}, not {quote(action)}. "
        "Choose one whose `action_mask` is 1.",
    )


def _reward(seat: int, winners: tuple[int, ...] | None) -> float:
    """A win that is shared, or that nobody has, is a draw."""
    if winners and seat not in winners:
        return -1.0
    return float(winners == (seat,))
