"""The games of a tournament: who sits where in each, and playing one to its result."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from fractions import Fraction
from io import BytesIO
from itertools import combinations
from typing import NamedTuple, TypedDict

from .._core import Dice
from ..errors import BadInput
from ..play import views
from ..play.setup import check_player, new_setup
from ..play.table import BareTable, Table
from ..play.turns import Play
from ..reading.text import fold_case, quote, suggest
from ..ruleset import LEVELS, Player, Setup, find_ruleset
from ..shapes import Outcome
from ..store.exports import write_export
from ..store.log import Log
from ..store.recorder import write_start
from ..store.table import StoredTable
from .bot_process import split_command
from .bots import BotFailed, play_bots, seat_bots


class Entrant(NamedTuple):
    name: str
    kind: str
    command: tuple[str, ...] = ()


class Terms(NamedTuple):
    """All that decides a tournament's games."""

    entrants: Sequence[Entrant]
    games: int  # between each two entrants
    rules: str
    options: Mapping[str, object]
    seed: str
    max_turns: int
    seconds: float  # for a bot's answer

    @property
    def total(self) -> int:
        return self.games * len(self.entrants) * (len(self.entrants) - 1) // 2

    def world(self, number: int) -> Setup:
        """A start with the game's usual seats, whose kinds are yet to be filled in."""
        seed = f"{self.seed}/{number}"
        return new_setup(self.rules, (), seed, self.options, None, "off", self.max_turns)


class Match(NamedTuple):
    """One game. It carries its whole starting position, so a worker needs no file of ours."""

    number: int
    world: Setup
    entrants: tuple[Entrant, ...]  # by seat
    seconds: float


class Forfeit(TypedDict):
    name: str
    message: str


class Result(TypedDict):
    game: int
    seats: dict[str, str]  # the entrant in each
    turn: int
    outcome: Outcome | None  # None after a forfeit
    forfeit: Forfeit | None


def read_entrants(texts: Sequence[str]) -> list[Entrant]:
    entrants: dict[str, Entrant] = {}
    for text in texts:
        name, equals, command = text.partition("=")
        if equals:
            entrant = Entrant(name.strip(), "bot", split_command(command))
            check_player(Player(entrant.name, entrant.kind))
        elif (level := fold_case(text)) in LEVELS:
            twins = sum(each.kind == level for each in entrants.values())
            entrant = Entrant(f"{level}-{twins + 1}" if twins else level, level)
        else:
            raise BadInput(
                "bad-player",
                f"{quote(text)} is no entrant.{suggest(level, LEVELS)} "
                f'Give one of {", ".join(LEVELS)}, or a bot as NAME="COMMAND".',
            )
        if entrants.setdefault(fold_case(entrant.name), entrant) is not entrant:
            raise BadInput("bad-player", f"Two entrants are called {entrant.name}. Rename one.")
    if len(entrants) < 2:
        raise BadInput(
            "bad-player", "A tournament needs two entrants or more, such as `expert standard`."
        )
    return list(entrants.values())


def matches(terms: Terms) -> Iterator[Match]:
    """World by world, so that a longer tournament begins with the games of a shorter one."""
    number = 0
    for index in range(terms.games // 2):
        world = terms.world(index + 1)
        sides = _draw_sides(world)
        for pair in combinations(terms.entrants, 2):
            for order in (pair, pair[::-1]):
                number += 1
                yield Match(number, world, tuple(order[side] for side in sides), terms.seconds)


def _draw_sides(world: Setup) -> list[int]:
    """Part the seats into two halves by lot, so that neighbours vary from world to world."""
    dice = Dice(world.secret, "sides")
    lots = [seat % 2 for seat in range(len(world.seats))]
    return [lots.pop(dice.below(len(lots))) for _ in world.seats]


def play_match(match: Match, keep: bool) -> tuple[Result, bytes]:
    """The result, and with `keep` the game as a gzipped export."""
    players = tuple(map(Player, match.world.seats, (each.kind for each in match.entrants)))
    setup = match.world._replace(players=players)
    if not keep:
        ruleset = find_ruleset(setup.rules)
        bots = [seat for seat, player in enumerate(players) if player.kind == "bot"]
        return _play_out(BareTable(Play(ruleset, setup, ruleset.begin(setup)), bots), match), b""
    with closing(Log.create(None, f"game {match.number}")) as log:
        with log.writing():
            write_start(log, setup)
        result, export = _play_out(StoredTable(log), match), BytesIO()
        write_export(log, export, True, None)
    return result, export.getvalue()


def _play_out(table: Table, match: Match) -> Result:
    seated, forfeit = dict(zip(match.world.seats, match.entrants, strict=True)), None
    bots = seat_bots(table, [(seat, each.command) for seat, each in seated.items() if each.command])
    try:
        play_bots(table, bots, match.seconds, match.world.max_turns)
    except BotFailed as failure:
        message = f"{failure} {failure.evidence}".strip()
        forfeit = Forfeit(name=seated[failure.seat].name, message=message)
    state = table.now().state
    return Result(
        game=match.number,
        seats={seat: entrant.name for seat, entrant in seated.items()},
        turn=state.turn,
        outcome=views.outcome(state),
        forfeit=forfeit,
    )


def points(result: Result) -> dict[str, Fraction]:
    """Each entrant's share of the game's one point, which the winning seats divide."""
    seats, outcome, forfeit = result["seats"], result["outcome"], result["forfeit"]
    names = sorted(set(seats.values()))
    if forfeit is not None:
        takers = [name for name in names if name != forfeit["name"]]
    else:
        takers = [seats[seat] for seat in (outcome["winners"] if outcome else ())] or names
    return {name: Fraction(takers.count(name), len(takers)) for name in names}
