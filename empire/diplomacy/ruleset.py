"""Standard Diplomacy under the ruleset contract."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

import orjson

from .._core import Dice
from ..errors import BadInput, OrderRefused
from ..facts import Fact
from ..reading.text import quote
from ..ruleset import (
    Audience,
    Briefing,
    Decider,
    Json,
    Letter,
    Option,
    OrderForm,
    Player,
    Press,
    Rehearsal,
    Ruleset,
    Setup,
    Sighting,
    Step,
    Tuning,
)
from . import news, view
from .facts import read_facts
from .known import LIMITS, VERBS, Position, from_step, phrase
from .options import OPTIONS, VERSION, Terms, bad_board, read_options, stored_terms
from .rules import DiplomacyState
from .view import Seat
from .world.atlas import province_of
from .world.flaws import Flaw
from .world.scenario import FIELDS, opening, read_position, write_position

if TYPE_CHECKING:
    from ..analysis import Analyst

FORMS = (
    OrderForm("move", "UNIT PLACE", "Move, or attack: A PAR - BUR.", "A PAR BUR"),
    OrderForm("hold", "UNIT", "Stay, as a unit with no order does: A PAR H.", "A PAR"),
    OrderForm(
        "support", "UNIT UNIT [PLACE]", "Add strength: A MAR S A PAR - BUR.", "A MAR A PAR BUR"
    ),
    OrderForm(
        "convoy", "FLEET ARMY PLACE", "Carry an army: F NTH C A LON - BEL.", "F NTH A LON BEL"
    ),
    OrderForm("retreat", "UNIT PLACE", "Withdraw a dislodged unit: A MUN R BOH.", "A MUN BOH"),
    OrderForm("disband", "UNIT", "Give up a unit, in a retreat or in winter: A MUN D.", "A MUN"),
    OrderForm("build", "UNIT", "Raise a unit in winter: A PAR B.", "A PAR"),
    OrderForm("waive", "", "Forgo one build: WAIVE.", ""),
    OrderForm("cancel", "[UNIT]", "Withdraw a unit's order, or all of yours.", "A PAR"),
    OrderForm(
        "draw", "[no|POWER...]", "Offer a draw among all or some survivors, or withdraw it.", ""
    ),
    OrderForm("concede", "POWER", "Offer the game to one power, in place of a draw.", "france"),
    OrderForm("end", "", "Be ready. The phase is adjudicated when all are.", ""),
    OrderForm("resign", "", "Give up. Your units hold from the next phase on.", ""),
)


class Diplomacy(Ruleset[DiplomacyState, Seat]):
    name = "diplomacy"
    title = "Diplomacy"
    summary = "Seven powers write sealed orders at once. The first with 18 supply centres wins."
    version = VERSION
    seat_range = range(2, LIMITS["powers"] + 1)
    orders: ClassVar[Sequence[OrderForm]] = FORMS
    options: ClassVar[Sequence[Option]] = OPTIONS
    sealed = True
    secret_board = False
    newer_steps = ("draw",)
    press_turns = 13  # from the making of the longest deal to the first moves after its end
    deal_forms = ("peace", "ally against ", "keep out of ", "support ", "yes")
    prototype: ClassVar[bool] = False

    def seat(self, players: Sequence[Player], options: Mapping[str, object]) -> Sequence[Player]:
        atlas = read_options(self.prototype, options).atlas
        kinds: dict[str, str] = {}
        for player in players:
            power = atlas.gazetteer.power(player.name)
            if power is None or power in kinds:
                fault = "is named twice" if power else "is no power"
                raise BadInput(
                    "bad-player",
                    f"{quote(player.name)} {fault}. Give -p at most once for each of: "
                    f"{', '.join(atlas.powers).lower()}.",
                )
            kinds[power] = player.kind
        return [Player(power.lower(), kinds.get(power, "standard")) for power in atlas.powers]

    def prepare(
        self,
        seats: tuple[str, ...],
        options: Mapping[str, object],
        scenario: object,
        dice: Dice,
        seeded: bool,
    ) -> tuple[Json, Json]:
        terms = read_options(self.prototype, options)
        position = _opening(terms) if scenario is None else _scenario(terms, scenario)
        start = write_position(position)
        if 0 < terms.last_year < int(start["phase"][1:-1]):
            raise BadInput(
                "bad-option", f"The game begins in {start['phase']}. Give a last_year no earlier."
            )
        return terms.logged(), start | {"board": terms.atlas.document}

    def version_for(self, setup: Setup) -> int:
        terms = stored_terms(self.prototype, setup.options, setup.position["board"])
        return VERSION if setup.max_turns or terms.needs_version_2() else 1

    def step_format(self, step: Step) -> int:
        return 2 if "among" in step.data else 1

    def begin(self, setup: Setup) -> DiplomacyState:
        start = dict(setup.position)
        terms = stored_terms(self.prototype, setup.options, start.pop("board"))
        if not orjson.dumps(start).isascii():  # other spellings are read by the Unicode tables
            raise ValueError("the position is not written in codes")
        if setup.version == 1 and terms.needs_version_2():
            raise ValueError("the options or the board are for a later version")
        position, limit = _scenario(terms, start), setup.max_turns or 0
        game = DiplomacyState(terms.atlas, position, setup.secret, limit, setup.version)
        if game.seats != setup.seats:
            raise ValueError("the seats are not the board's powers")
        game.start()
        return game

    def knowledge(self, state: DiplomacyState, seat: int) -> Seat:
        ending = None if state.winners is None else (state.winners, state.reason)
        return Seat(state.powers[seat], state.atlas, state.max_turns, ending)

    def parse(self, knowledge: Seat, text: str) -> Step | None:
        from .orders.letters import parse

        return parse(knowledge.power, knowledge.atlas, text)

    def read_letter(
        self, knowledge: Mapping[int, Seat], lines: Sequence[str], typed: int
    ) -> Letter:
        from .orders.letters import read_letter

        powers = {number: seat.power for number, seat in knowledge.items()}
        return read_letter(powers, next(iter(knowledge.values())).atlas, lines, typed)

    def steps(self, knowledge: Seat, order: Step) -> Iterator[Step]:
        power, board = knowledge.power, knowledge.atlas.board
        if order.kind == "heading":
            name = order.data["power"].lower()
            raise OrderRefused(
                "not-your-power",
                f"These orders are headed {name}. Give them with --as {name}, or as the host "
                "with --all.",
            )

        def in_full(step: Step) -> Step:
            if step.kind not in VERBS:
                return step
            return Step(*power.complete(from_step(board, power.number, *step)).step())

        line = order.data["steps"]
        if not any(step.kind in ("capital", "cancel") for step in line):  # which allow others
            for step in line[1:]:
                in_full(step)  # so that a slip refuses the whole line
        for step in line:
            if not _is_so(knowledge, step):
                yield in_full(step)

    def computer(self, knowledge: Seat, briefing: Briefing) -> Iterator[Step]:
        from .ai import play_turn

        if not (briefing.press or "trust" in (briefing.memo or {})):
            return play_turn(knowledge.power, briefing)
        from .deals.envoy import Envoy

        return Envoy(knowledge.power, knowledge.atlas, briefing).play_turn()

    def negotiate(self, knowledge: Seat, briefing: Briefing, audience: Audience) -> Iterator[Step]:
        if briefing.level == "master" if audience.hearers else briefing.press:
            from .deals.envoy import Envoy

            yield from Envoy(knowledge.power, knowledge.atlas, briefing).negotiate(audience)

    def deals(self, knowledge: Seat, press: Press) -> Json:
        from .deals.ledger import Ledger, listing

        return listing(Ledger(knowledge.power, knowledge.atlas, press))

    def rehearsal(self, knowledge: Seat) -> Rehearsal[Seat]:
        power = knowledge.power.spare()

        def act(step: Step) -> bool:
            if step.kind in ("end", "resign"):  # what follows depends on the others' orders
                return False
            power.take(*step, False)
            return True

        return Rehearsal(knowledge._replace(power=power), act)

    def imagine(self, sighting: Sighting, secret: bytes) -> DiplomacyState:
        from .imagining import imagine

        return imagine(self.prototype, sighting, secret)

    def decider(self, knowledge: Seat) -> Decider:
        from . import decisions

        return decisions.Decider(knowledge.power)

    def tuning(self) -> Tuning:
        from .ai.weights import TUNING

        return TUNING

    def view(self, knowledge: Seat) -> Json:
        return view.seat_view(knowledge)

    def referee_view(self, state: DiplomacyState) -> Json:
        return view.referee_view([self.knowledge(state, seat) for seat in range(len(state.seats))])

    def public_view(self, knowledge: Seat) -> Json:
        return view.public_view(knowledge)

    def turn_names(self, knowledge: Seat) -> Sequence[str]:
        return view.phase_names(knowledge)

    def status(self, knowledge: Seat) -> Json:
        return view.status(knowledge)

    def legal(self, knowledge: Seat, unit: str | None) -> list[str]:
        power = knowledge.power
        choices = power.choices()
        if unit is not None:
            named = _own_unit(knowledge, unit)
            choices = [order for order in choices if named(order.data())]
        texts = list(dict.fromkeys(order.text() for order in choices))
        if unit is None and power.called:
            texts += ["draw no" if power.offers_draw else "draw", *([] if power.ready else ["end"])]
        return texts

    def phrase(self, step: Step) -> str:
        if step.kind in VERBS:
            return phrase(*step)
        if step.kind == "draw":
            among = step.data.get("among", ())
            words = ["concede" if len(among) == 1 else "draw", *map(str.lower, among)]
            return " ".join(words) if step.data["offer"] else "draw no"
        return " ".join(filter(None, (step.kind, step.data.get("type"), step.data.get("at"))))

    def tell(self, report: Json) -> str:
        return news.tell(report)

    def holdings(self, state: DiplomacyState, seat: int) -> tuple[int, int]:
        return state.position.center_count(seat), state.position.unit_count(seat)

    def facts(self, seats: tuple[str, ...], reports: Iterable[tuple[int, Json]]) -> Iterator[Fact]:
        return read_facts(report for _, report in reports)

    def analyst(self, seats: tuple[str, ...]) -> "Analyst[DiplomacyState, Seat]":
        from .review import DiplomacyAnalyst

        return DiplomacyAnalyst(seats)

    def tables(self) -> dict[str, list[Json]]:
        terms = read_options(self.prototype, {})
        start = write_position(_opening(terms))
        return {
            "powers": [
                {"power": name, "units": ", ".join(units), "home": " ".join(start["centers"][name])}
                for name, units in start["units"].items()
            ],
            "provinces": [
                {
                    "code": code,
                    "name": entry["name"],
                    "center": "yes" if entry.get("center") else None,
                    "coasts": " ".join(entry.get("coasts", ())) or None,
                }
                for code, entry in terms.atlas.document["provinces"].items()
            ],
        }

    def judge(self, options: Mapping[str, object]) -> Callable[[object], Json]:
        from .judge import Judge

        return Judge(read_options(self.prototype, options))


def _opening(terms: Terms) -> Position:
    try:
        return opening(terms)
    except Flaw as fault:
        raise bad_board(fault) from None


def _scenario(terms: Terms, scenario: object) -> Position:
    try:
        position = read_position(terms, scenario)
        for field in scenario if isinstance(scenario, Mapping) else ():
            if field not in (*FIELDS, "id", "name", "steps"):  # a case will do as a scenario
                raise Flaw(quote(field), f"it is none of {', '.join(FIELDS)}")
    except Flaw as fault:
        raise BadInput(
            "bad-scenario", f"In the scenario, {fault}. Mend it and try again."
        ) from None
    return position


def _is_so(seat: Seat, step: Step) -> bool:
    """A `cancel` that names the wrong unit is still refused, since it was meant for another."""
    from .orders.lines import own_provinces

    power = seat.power
    if step.kind != "cancel" or not power.called:
        return step.kind == "end" and power.ready
    if "at" not in step.data:
        return not power.orders
    province = province_of(step.data["at"])
    ordered = {province_of(order.data().get("at", "")) for order in power.orders}
    return province in own_provinces(power, seat.atlas) - ordered


def _own_unit(seat: Seat, text: str) -> Callable[[Json], bool]:
    """A test of whether an order is for the unit, or the home centre, that the text names."""
    from .orders.lines import own_provinces, read_own_unit

    unit = read_own_unit(seat.power, seat.atlas, text)
    province = province_of(unit["at"])
    if province not in own_provinces(seat.power, seat.atlas):
        name = seat.atlas.board.powers[seat.power.number]
        raise OrderRefused(
            "unknown-unit", f"{name.title()} has no unit in {province}. `empire units` lists them."
        )
    return lambda order: (
        province_of(order.get("at", "")) == province
        and unit.get("type", "")[-1:] in ("", order.get("type", "")[-1:])
    )


RULESET = Diplomacy()
