"""Empire Deluxe under the ruleset contract."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from .._core import Dice, TypedStep
from ..errors import BadInput
from ..facts import Fact
from ..reading.order_words import read_alone, read_unit
from ..reading.text import fold_case
from ..ruleset import (
    Briefing,
    Decider,
    Json,
    Player,
    Rehearsal,
    Ruleset,
    Setup,
    Sighting,
    Step,
    Tally,
    Tuning,
)
from ..shapes import Advice, NewsItem, ScenarioEntry, Stop
from . import grids, missions, news, orders, view
from .facts import read_facts
from .known import MAX_HEIGHT, PIECES, TERRAIN, Side, rehearse
from .options import HANDICAPS, OPTIONS, WORLD_OPTIONS, read_options, terms_of
from .orders import attacks, wording
from .orders._orders import Navigator
from .orders.keeping import keep_orders
from .orders.listing import legal
from .orders.places import city_names
from .orders.remarks import remarks
from .rules import DeluxeState
from .scenario import check_position, choose_seats, new_world, read_fields, read_scenario

if TYPE_CHECKING:
    from ..analysis import Analyst


class Deluxe(Ruleset[DeluxeState, Side]):
    name = "deluxe"
    title = "Empire Deluxe"
    summary = "Explore a hidden world, build armies and fleets, and take every city."
    version = 1
    seat_range = range(2, 7)
    orders = wording.FORMS
    options = OPTIONS
    tally_reads_news = False
    newer_steps = ("conquer", "rally")

    def scenarios(self) -> Mapping[str, str]:
        from .scenarios import SUMMARIES

        return SUMMARIES

    def shipped_scenario(self, name: str) -> Json:
        from .scenarios import shipped

        return shipped(name)

    def parse_scenario(self, text: str, source: str) -> object:
        if grids.is_grid(text):
            return {"map": grids.read_grid(text, source)}
        return super().parse_scenario(text, source)

    def stage(
        self, scenario: object, players: Sequence[Player]
    ) -> tuple[Sequence[Player], int | None]:
        fields = read_fields(scenario)
        return choose_seats(fields, players), missions.read_goal(fields).turns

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
            chosen.setdefault("size", "100x60")
            # The position says it all, and the release refuses an option that it does not know.
            starts = chosen.pop("starts", "spread" if seeded else "even")
            return chosen, new_world(seats, chosen, starts == "even", dice)
        for name in WORLD_OPTIONS:
            if name in chosen:
                raise BadInput("bad-option", f"A scenario has its own map. Leave out {name}.")
        fields = read_fields(scenario)
        if share := missions.read_goal(fields).share:
            chosen = read_options(seats, {"victory_share": share, **options})
        position = read_scenario(seats, fields, chosen.pop("starts", None), seeded, dice)
        # Set the pieces out now: once it is logged, a fault in placing them is a damaged game.
        state = DeluxeState(terms_of(seats, chosen), position, b"", 0)
        if "goal" in fields and state.winners is not None:
            raise BadInput("bad-scenario", "The scenario's goal is met from the start. Raise it.")
        return chosen, position

    def unlogged_options(self, seats: tuple[str, ...], options: Mapping[str, object]) -> Json:
        return {"starts": "even"} if read_options(seats, options).get("starts") == "even" else {}

    def begin(self, setup: Setup) -> DeluxeState:
        terms = terms_of(setup.seats, setup.options, setup.max_turns or 0)
        check_position(setup.position)
        return DeluxeState(terms, setup.position, setup.secret, terms.max_turns)

    def setup_format(self, setup: Setup) -> int:
        is_plain = setup.position.keys().isdisjoint(missions.LOGGED)
        is_tall = len(setup.position["map"]) > MAX_HEIGHT
        return super().setup_format(setup) if is_plain and not is_tall else 2

    def describe(self, setup: Setup) -> ScenarioEntry | None:
        return missions.describe(setup)

    def step_format(self, step: Step) -> int:
        return 1 if step.kind == "rally" and "order" not in step.data else 2

    def imagine(self, sighting: Sighting, secret: bytes) -> DeluxeState:
        from .imagination import imagine

        return imagine(sighting, secret)

    def knowledge(self, state: DeluxeState, seat: int) -> Side:
        return state.sides[seat]

    def parse(self, knowledge: Side, text: str) -> Step:
        return wording.parse(text, partial(city_names, knowledge))

    def steps(self, knowledge: Side, order: Step) -> Iterator[Step]:
        return orders.steps(knowledge, order)

    def remarks(self, knowledge: Side, order: Step, reports: list[Json]) -> Iterable[Json]:
        return remarks(knowledge, order, reports)

    def lapse(self, knowledge: Side) -> Iterator[Step]:
        return orders.steps(knowledge, Step("end", {"force": True}))

    def needs_player(self, knowledge: Side, news: list[NewsItem]) -> Stop | None:
        from .attention import needs_player

        return needs_player(knowledge, news)

    def computer(self, knowledge: Side, briefing: Briefing) -> Iterator[Step | TypedStep]:
        return keep_orders(knowledge, self._play_turn(knowledge, briefing))

    @cached_property
    def _play_turn(self) -> Callable[[Side, Briefing], Iterator[Step | TypedStep]]:
        """Imported late, but only once: an import statement is slow beside a simulated turn."""
        from .ai import play_turn

        return play_turn

    def rehearsal(self, knowledge: Side) -> Rehearsal[Side]:
        spare = knowledge.copy()

        def act(step: Step) -> bool:
            rehearse(spare, *step)
            return step.kind != "resign"

        return Rehearsal(spare, act)

    def decider(self, knowledge: Side) -> Decider:
        from . import decisions

        return decisions.Decider(knowledge)

    def advise(
        self, knowledge: Side, steps: list[Step], errands: list[Any], unit: str | None
    ) -> list[Advice]:
        from .orders.advice import advise, find_subject

        return advise(knowledge, steps, errands, find_subject(knowledge, unit) if unit else None)

    def tuning(self) -> Tuning:
        from .ai.weights import TUNING

        return TUNING

    def view(self, knowledge: Side) -> Mapping[str, object]:
        return view.seat_view(knowledge)

    def referee_view(self, state: DeluxeState) -> Mapping[str, object]:
        return view.referee_view(state)

    def grid(self, view: Json) -> list[str]:
        return grids.write_grid(view)

    def status(self, knowledge: Side) -> Json:
        return view.status(knowledge)

    def legal(self, knowledge: Side, unit: str | None) -> list[str]:
        chosen = None if unit is None else knowledge.unit(read_alone(read_unit, unit))
        return legal(knowledge, chosen)

    def odds(self, knowledge: Side, unit: str, direction: str) -> Json:
        return attacks.odds_report(
            knowledge, knowledge.unit(read_alone(read_unit, unit)), direction
        )

    def what_if(self, attacker: str, defender: str, terrain: str | None) -> Json:
        return attacks.what_if(attacker, defender, terrain)

    def route(self, knowledge: Side, unit: str, place: str) -> list[list[int]]:
        traveller = knowledge.unit(read_alone(read_unit, unit))
        goal = orders.find_place(knowledge, fold_case(place))
        squares = Navigator(knowledge).whole_route(traveller, goal)
        return [knowledge.board.xy(square) for square in squares]

    def phrase(self, step: Step) -> str:
        return wording.phrase(step)

    def tell(self, report: Json) -> str:
        return news.tell(report)

    def holdings(self, state: DeluxeState, seat: int) -> tuple[int, int]:
        side = state.sides[seat]
        return sum(town.owner == seat for town in side.towns.values()), len(side.units)

    def facts(self, seats: tuple[str, ...], reports: Iterable[tuple[int, Json]]) -> Iterator[Fact]:
        return read_facts(seats, reports)

    def tally(self, state: DeluxeState, news: Iterable[Json]) -> list[Tally]:
        tallies = [Tally() for _ in state.sides]
        for side, tally in zip(state.sides, tallies, strict=True):
            for piece in PIECES:
                tally.built[piece.name] = side.numbered[piece.index]
                tally.lost[piece.name] = side.losses[piece.index]
                tally.killed[piece.name] = side.kills[piece.index]
        return tallies

    def analyst(self, seats: tuple[str, ...]) -> "Analyst[DeluxeState, Side]":
        from .review import DeluxeAnalyst

        return DeluxeAnalyst(seats)

    def tables(self) -> dict[str, list[Json]]:
        ratings = ("name", "letter", "move", "hits", "shot", "attack", "defence", "sight")
        extras = ("first", "repeat", "fuel", "hold", "blind_to")
        return {
            "pieces": [
                {field: getattr(piece, field) for field in ratings}
                | {field: getattr(piece, field) or None for field in extras}
                for piece in PIECES
            ],
            "terrain": [{"symbol": symbol, "name": name} for symbol, name in TERRAIN.items()],
            "handicaps": [{"name": name, "percent": value} for name, value in HANDICAPS.items()],
        }


RULESET = Deluxe()
