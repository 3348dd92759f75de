"""Setting up a game. The form is built from what each ruleset says of its seats and options."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Select, Static

from empire import BadInput, EmpireError, Game
from empire.reading.options import COLOR_OPTION, COLORS
from empire.reading.text import fold_case, quote
from empire.ruleset import KINDS, REGISTRY, Option, Player, Ruleset, find_ruleset

from .text import WARNING, key_hints, literal

WORLD_OPTIONS = ("board", "size")
SEED = Option("seed", "random", "The same seed, the same game")
MOST_ROWS = 6  # unless a game seats more by default
NOBODY = "nobody"
NO_SCENARIO = "none"
HINTS = "Tab next|Shift+Tab back|Enter choose|^S start|^Q quit"


def _select(choices: Iterable[str], value: str, name: str, classes: str = "") -> Select[str]:
    options = [(choice, choice) for choice in choices]
    return Select(options, value=value, allow_blank=False, compact=True, name=name, classes=classes)


def _field(label: str, widget: Widget, note: str = "") -> Horizontal:
    return Horizontal(Label(label), widget, Label(literal(note), classes="note"))


class SetupScreen(Screen[None]):
    AUTO_FOCUS = "Button"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "start", priority=True),
        Binding("tab", "app.focus_next", priority=True),  # or a quick Enter would overtake it
        Binding("shift+tab", "app.focus_previous", priority=True),
        Binding("down", "app.focus_next"),
        Binding("up", "app.focus_previous"),
    ]

    def __init__(self, path: Path, seat: str | None, begin: Callable[[Game], None]) -> None:
        super().__init__()
        self._path, self._seat, self._begin = path, seat, begin
        self._ruleset = find_ruleset(next(iter(REGISTRY)))
        self._scenario: str | None = None
        self._fields = Vertical(*_rows(self._ruleset, None), id="fields")
        self._scenarios = Vertical(*_scenario_row(self._ruleset), id="scenarios")
        self._message = Static(literal(self._ruleset.summary), id="message")

    def compose(self) -> ComposeResult:
        games = [(find_ruleset(name).title, name) for name in REGISTRY]
        choice = Select(games, allow_blank=False, compact=True, id="rules", classes="long")
        yield Static(literal(f" A new game, in {self._path}", "bold"), id="headline")
        with VerticalScroll(id="middle", can_focus=False):
            yield _field("Game", choice).add_class("heading")
            yield self._fields
            yield self._scenarios
            yield Button("Start", variant="primary", compact=True)
        yield self._message
        yield Static(key_hints(HINTS), id="keys")

    @on(Select.Changed, "#rules")
    async def choose_game(self, event: Select.Changed) -> None:
        if event.value != self._ruleset.name:
            self._ruleset = find_ruleset(str(event.value))
            await self._scenarios.remove_children()
            await self._scenarios.mount_all(_scenario_row(self._ruleset))
            await self._lay_out(None)

    @on(Select.Changed, "#scenario")
    async def choose_scenario(self, event: Select.Changed) -> None:
        if (name := None if event.value == NO_SCENARIO else str(event.value)) != self._scenario:
            await self._lay_out(name)

    async def _lay_out(self, scenario: str | None) -> None:
        self._scenario, ruleset = scenario, self._ruleset
        summary = f"{ruleset.scenarios()[scenario]}." if scenario else ruleset.summary
        self._message.update(literal(summary))
        await self._fields.remove_children()
        await self._fields.mount_all(_rows(ruleset, scenario))

    @on(Button.Pressed)
    @on(Input.Submitted)
    def action_start(self) -> None:
        if self.app.screen is not self:  # the second of two quick presses
            return
        try:
            game = self._create()
        except EmpireError as error:
            self._message.update(literal(error.message, WARNING))
        else:
            self._begin(game)

    def _create(self) -> Game:
        world = _values(self._fields.query(".world"))
        seed = world.pop("seed", None)
        rows = [_values([row]) for row in self._fields.query(".seat")]
        seats = [row for row in rows if row["kind"] != NOBODY]
        names = [row.pop("name", "") for row in seats]
        kinds = [row.pop("kind") for row in seats]
        self._require_a_player(names, kinds)
        for key, option in _seat_options(self._ruleset).items():
            for name, row in zip(names, seats, strict=True):
                if row[key] != option.default:
                    world[f"{key}.{name}"] = row[key]
        players = [f"{name}:{kind}" for name, kind in zip(names, kinds, strict=True)]
        scenario = self._ruleset.shipped_scenario(self._scenario) if self._scenario else None
        return Game.create(self._path, self._ruleset.name, players, seed, world, scenario)

    def _require_a_player(self, names: list[str], kinds: list[str]) -> None:
        """Before there is a file, since a game is never overwritten."""
        if len(names) < (fewest := self._ruleset.seat_range[0]):
            raise BadInput("bad-player", f"The game needs {fewest} seats. Give another a kind.")
        if any(":" in name for name in names):
            raise BadInput("bad-player", "A name cannot hold a colon. Use letters and digits.")
        if self._seat is None and "human" not in kinds:
            raise BadInput("bad-player", "No seat is human. Make one so, to play it.")
        if self._seat is not None and fold_case(self._seat) not in map(fold_case, names):
            raise BadInput(
                "unknown-seat", f"You asked to play as {quote(self._seat)}. Give a seat that name."
            )


def _values(rows: Iterable[Widget]) -> dict[str, str]:
    """What is filled in, by the name of its field."""
    fields = [each for row in rows for each in row.children if isinstance(each, Input | Select)]
    return {str(each.name): text for each in fields if (text := str(each.value).strip())}


def _seat_options(ruleset: Ruleset[Any, Any]) -> dict[str, Option]:
    """The columns of a seat's row. Its colour goes with its name, so comes first."""
    return {
        option.name.removesuffix(".SEAT"): option
        for option in sorted(ruleset.options, key=lambda option: option != COLOR_OPTION)
        if option.name.endswith(".SEAT") and option.choices
    }


def _scenario_row(ruleset: Ruleset[Any, Any]) -> Iterator[Widget]:
    if names := list(ruleset.scenarios()):
        choices = [(name, name) for name in (NO_SCENARIO, *names)]
        choice = Select(choices, allow_blank=False, compact=True, id="scenario")
        yield _field("Scenario", choice, ", ".join(names)).add_class("apart")


def _rows(ruleset: Ruleset[Any, Any], scenario: str | None) -> Iterator[Widget]:
    world = [each for each in ruleset.options if each.name in WORLD_OPTIONS and not scenario]
    for option in (*world, SEED):
        entry = Input(placeholder=option.default, compact=True, name=option.name)
        yield _field(option.name.title(), entry, option.help).add_class("world")

    columns = _seat_options(ruleset)
    headings = [Label("Seat"), Label("Kind")]
    headings += [Label(name.title(), classes="option") for name in columns]
    yield Horizontal(*headings, classes="heading")

    def seated(players: list[Player]) -> list[Player]:
        if scenario:
            players = list(ruleset.stage(ruleset.shipped_scenario(scenario), players)[0])
        return list(ruleset.seat(players, {}))

    usual = seated([])
    # Where the board names the seats, the ruleset fills in all that are not given.
    fixed = len(seated(usual[:1])) > 1
    spare = [] if fixed else COLORS[len(usual) : min(MOST_ROWS, ruleset.seat_range[-1])]
    players = [usual[0]._replace(kind="human"), *usual[1:], *(Player(c, NOBODY) for c in spare)]
    for name, kind in players:
        row: list[Widget] = [
            Input(name, compact=True, name="name", disabled=fixed),
            _select(KINDS if fixed else (*KINDS, NOBODY), kind, "kind"),
        ]
        for column, option in columns.items():
            # A default may be no value, as when a colour follows from the seat's name.
            choices = [option.default] * (option.default not in option.choices)
            row.append(_select([*choices, *option.choices], option.default, column, "option"))
        yield Horizontal(*row, classes="seat")
