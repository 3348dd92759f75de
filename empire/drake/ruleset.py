"""The 1938 game under the ruleset contract."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from .._core import Dice
from ..errors import BadInput
from ..facts import Fact
from ..reading.options import read_size
from ..reading.order_words import read_alone, read_unit
from ..reading.text import find_name
from ..ruleset import Briefing, Decider, Json, Rehearsal, Ruleset, Setup, Sighting, Step, Tuning
from ..shapes import NewsItem, Stop
from . import news, view
from .facts import read_facts
from .known import PIECES, SYMBOLS, TURN_ENDERS, take_step
from .known.viewpoint import Viewpoint
from .options import DEFAULT_SIZE, OPTIONS, SIZES, read_options, stored_colors
from .orders import steps, syntax
from .rules import DrakeState
from .world.earth import EARTH, HOMES
from .world.scenario import read_scenario

if TYPE_CHECKING:
    from ..analysis import Analyst


class Drake(Ruleset[DrakeState, Viewpoint]):
    name = "drake"
    title = "Empire of 1938"
    summary = "Stillman Drake's dice game: farm, mine, build, and occupy the most of the world."
    version = 1
    seat_range = range(2, 7)
    orders = syntax.FORMS
    options = OPTIONS
    default_max_turns = 300
    newer_steps = ("goto", "wake")
    secret_board = False

    def prepare(
        self,
        seats: tuple[str, ...],
        options: Mapping[str, object],
        scenario: object,
        dice: Dice,
        seeded: bool,
    ) -> tuple[Json, Json]:
        chosen = read_options(seats, options)
        if scenario is None:
            scenario = {"map": _new_board(len(seats), chosen, dice)}
        elif "board" in chosen or "size" in chosen:
            raise BadInput("bad-option", "A scenario has its own map. Leave out board and size.")
        start = read_scenario(seats, scenario)
        # Laying it out now finds a misplaced piece while that is still the scenario's fault.
        DrakeState(seats, stored_colors(seats, chosen), start["map"], b"", 0).start(start)
        return chosen, start

    def begin(self, setup: Setup) -> DrakeState:
        colors = stored_colors(setup.seats, setup.options)
        start = read_scenario(setup.seats, setup.position)
        state = DrakeState(setup.seats, colors, start["map"], setup.secret, setup.max_turns or 0)
        state.start(start)
        return state

    def knowledge(self, state: DrakeState, seat: int) -> Viewpoint:
        return Viewpoint(state.position, state.position.sides[seat], state.journeys[seat])

    def parse(self, knowledge: Viewpoint, text: str) -> Step:
        return syntax.parse(text)

    def steps(self, knowledge: Viewpoint, order: Step) -> Iterator[Step]:
        return steps.steps_for(knowledge, order)

    def lapse(self, knowledge: Viewpoint) -> Iterator[Step]:
        position, side, _ = knowledge
        # Nobody plays without a capital, so it gets the best.
        order = steps.openings(position, side)[0] if position.choosing() else "end"
        return self.steps(knowledge, syntax.parse(order))

    def needs_player(self, knowledge: Viewpoint, news: list[NewsItem]) -> Stop | None:
        from .attention import needs_player

        return needs_player(knowledge, news)

    def computer(self, knowledge: Viewpoint, briefing: Briefing) -> Iterator[Step]:
        from .ai import play_turn
        from .ai.temper import TEMPERS
        from .lookahead import play_master

        if briefing.level == "master":
            return play_master(knowledge.position, briefing)
        return play_turn(knowledge.position, TEMPERS[briefing.level], briefing.dice)

    def rehearsal(self, knowledge: Viewpoint) -> Rehearsal[Viewpoint]:
        position = knowledge.position.copy()

        def act(step: Step) -> bool:
            take_step(position, *step)
            return step.kind not in TURN_ENDERS  # a throw comes next

        return Rehearsal(Viewpoint(position, position.sides[knowledge.side.seat], {}), act)

    def imagine(self, sighting: Sighting, secret: bytes) -> DrakeState:
        from .imagining import imagine

        return imagine(sighting, secret)

    def decider(self, knowledge: Viewpoint) -> Decider:
        from . import decisions

        return decisions.Decider(knowledge.position, knowledge.side)

    def tuning(self) -> Tuning:
        from .ai.temper import TUNING

        return TUNING

    def view(self, knowledge: Viewpoint) -> Mapping[str, object]:
        return view.seat_table(knowledge)

    def referee_view(self, state: DrakeState) -> Mapping[str, object]:
        return view.table(state.position)

    def public_view(self, knowledge: Viewpoint) -> Mapping[str, object]:
        return view.table(knowledge.position)

    def status(self, knowledge: Viewpoint) -> Json:
        return dict(view.summary(knowledge.position))

    def legal(self, knowledge: Viewpoint, unit: str | None) -> list[str]:
        position, side, _ = knowledge
        chosen = None if unit is None else position.unit(side, read_alone(read_unit, unit))
        return steps.legal(knowledge, chosen)

    def phrase(self, step: Step) -> str:
        return syntax.phrase(step)

    def tell(self, report: Json) -> str:
        return news.tell(report)

    def concerns(self, item: Json, seat: str, unit: str) -> bool:
        """The news names every seat's pieces, and their ids are alike."""
        own = [loss["id"] for loss in item.get("losses", ()) if loss["owner"] == seat]
        if item.get("owner") == seat:
            own += [item.get("unit"), item.get("was"), *item.get("units", ())]
        return find_name(unit, filter(None, own)) is not None

    def holdings(self, state: DrakeState, seat: int) -> tuple[int, int]:
        position = state.position
        pieces = sum(unit.owner == seat for unit in position.units)
        return position.score(position.sides[seat]), pieces

    def facts(self, seats: tuple[str, ...], reports: Iterable[tuple[int, Json]]) -> Iterator[Fact]:
        return read_facts(report for _, report in reports)

    def analyst(self, seats: tuple[str, ...]) -> "Analyst[DrakeState, Viewpoint]":
        from .review import DrakeAnalyst

        return DrakeAnalyst(seats)

    def tables(self) -> dict[str, list[Json]]:
        return {
            "pieces": [piece._asdict() | {"goods": ", ".join(piece.goods)} for piece in PIECES],
            "squares": [
                {"symbol": symbol, "ground": ground, "resource": resource}
                for symbol, (ground, resource) in SYMBOLS.items()
            ],
            "homes": [{"name": name, "capital": f"{x},{y}"} for name, (x, y) in HOMES.items()],
        }


def _new_board(seats: int, options: Json, dice: Dice) -> list[str]:
    if options.setdefault("board", "earth") == "random":
        from .world.random_boards import random_board

        size = read_size(options.setdefault("size", DEFAULT_SIZE), *SIZES)
        return random_board(*size, seats, dice)
    if "size" in options:
        raise BadInput("bad-option", "The Earth has one size. For another, --set board=random.")
    return list(EARTH)


RULESET = Drake()
