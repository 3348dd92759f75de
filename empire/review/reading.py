"""One fold of a game, from its first event to its last, and the review that comes of it."""

from collections import Counter
from collections.abc import Callable

from .._core import BOOKKEEPING, EVERYONE, State, fold_event
from ..analysis import Appraisal, Critic
from ..errors import DamagedGame
from ..play import views
from ..shapes import Chances, MistakeEntry, MistakeTotal, Review
from ..store.history import History, digest_data
from . import model
from .turning_points import Moment, TurningPoints

MOST_MISTAKES = 20  # that are listed for one seat
PLACES = 8  # decimal, of a chance


class Reading:
    """With a `witness`, all that reaches the review is that seat's knowledge and its reports.

    Nothing in it may then depend on how many events there were, or on when unseen ones came.
    """

    def __init__(self, history: History, witness: int | None) -> None:
        self._history, self._witness = history, witness
        self._ruleset, self._seats = history.ruleset, history.setup.seats
        self._state: State = history.first_state()
        self._analyst = self._ruleset.analyst(self._seats)
        self._critics: dict[int, Critic] = {
            seat: self._analyst.critic(self._ruleset.knowledge(self._state, seat))
            for seat in (range(len(self._seats)) if witness is None else [witness])
        }
        self._told: views.Reports = []  # since the last moment
        self._chances: dict[int, list[float]] = {}  # by turn
        self._turning_points = TurningPoints(self._analyst)

    def review(self, seat: int | None, progress: Callable[[int], None] | None) -> Review:
        """`progress` is told each turn as it is reached."""
        self._fold(progress)
        self._mark()
        state, seats = self._state, self._seats
        luck = {seats[each]: self._analyst.luck(seats[each]) for each in self._critics}
        mistakes, totals = self._mistakes()
        return Review(
            rules=self._history.setup.rules,
            seat=None if seat is None else seats[seat],
            turn=state.turn,
            awaiting=[seats[each] for each in state.awaiting()],
            outcome=views.outcome(state),
            players=views.players(self._history.setup),
            whole=self._witness is None,
            chances=[
                Chances(
                    turn=turn,
                    chance={s: round(p, PLACES) for s, p in zip(seats, chance, strict=True)},
                )
                for turn, chance in self._chances.items()
            ],
            turning_points=self._turning_points.largest(),
            luck={name: each for name, each in luck.items() if each is not None},
            mistakes=mistakes,
            mistake_totals=totals,
            cost_unit=self._analyst.unit,
        )

    def _fold(self, progress: Callable[[int], None] | None) -> None:
        """The loop is flat, since it runs for every event of the game."""
        state, routine = self._state, self._analyst.routine
        critics = {self._seats[seat]: critic for seat, critic in self._critics.items()}
        waiting = dict(critics)  # for their seat's first step of this turn
        reports: views.Reports = []
        state.reports = reports
        for row in self._history.bare_steps(2):
            seq, _, name, kind, data = row
            if kind in BOOKKEEPING and kind != "host":  # who may have declared the result
                if kind == "digest":
                    if data != digest_data(state.save()):
                        raise DamagedGame(seq, "the state does not match its digest")
                    if state.winners is None:
                        self._mark()
                    waiting = dict(critics)
                    if progress:
                        progress(state.turn)
                continue
            if name in waiting:
                waiting.pop(name).begin(state.turn)
            if kind == "end" and name in critics:
                critics[name].end()
            fold_event(state, row)
            for _, fields in reports:
                if fields["kind"] not in routine:
                    self._deliver([each for each in reports if each[1]["kind"] not in routine])
                    break
            reports.clear()

    def _deliver(self, reports: views.Reports) -> None:
        if self._witness is not None:
            reports = [each for each in reports if each[0] in (self._witness, EVERYONE)]
        self._told += reports
        for seat, critic in self._critics.items():
            if heard := views.addressed_to(seat, reports):
                critic.hear(heard)

    def _mark(self) -> None:
        """Take stock, as a turn begins or as the game stands."""
        state, told, self._told = self._state, self._told, []
        facts = list(self._ruleset.facts(self._seats, told))
        self._analyst.count_luck(facts, (fields for _, fields in told))
        appraisal = self._appraise()
        if state.winners is None:
            chance = model.chances(self._analyst.models, appraisal)
        else:
            chance = model.shares(state.winners, len(self._seats))
        self._chances[state.turn] = chance
        self._turning_points.add(Moment(state.turn, chance, appraisal, views.outcome(state)), facts)

    def _appraise(self) -> Appraisal:
        if self._witness is None:
            return self._analyst.appraise(self._state)
        knowledge = self._ruleset.knowledge(self._state, self._witness)
        return self._analyst.guess(knowledge, self._state.turn)

    def _mistakes(self) -> tuple[list[MistakeEntry], dict[str, dict[str, MistakeTotal]]]:
        listed: list[MistakeEntry] = []
        totals: dict[str, dict[str, MistakeTotal]] = {}
        for seat, critic in self._critics.items():
            name = self._seats[seat]
            found = sorted(critic.mistakes(), key=lambda each: (-each.cost, each.turn))
            listed += (
                MistakeEntry(turn=turn, seat=name, kind=kind, cost=round(cost, 1), at=at, text=text)
                for turn, kind, cost, at, text in found[:MOST_MISTAKES]
            )
            totals[name] = {
                kind: MistakeTotal(
                    count=count, cost=round(sum(e.cost for e in found if e.kind == kind), 1)
                )
                for kind, count in Counter(each.kind for each in found).items()
            }
        return sorted(listed, key=lambda each: (-each["cost"], each["turn"])), totals
