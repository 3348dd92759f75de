"""The games of a tournament: who sits where in each, and playing one to its result."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from fractions import Fraction
from io import BytesIO
from itertools import combinations, count, islice
from typing import NamedTuple, NotRequired, TypedDict

from .._core import EVERYONE, Dice, State
from ..play import views
from ..play.setup import new_setup
from ..play.table import BareTable, Table
from ..play.turns import Play
from ..reading.options import COLORS
from ..ruleset import Hosting, Json, Player, Setup, find_ruleset
from ..shapes import Outcome
from ..store.exports import write_export
from ..store.log import Log
from ..store.recorder import write_start
from ..store.table import StoredTable
from .bots import BotFailed, play_bots, seat_bots
from .entrants import Entrant

DEEDS = ("built", "lost", "killed")

Pieces = dict[str, dict[str, int]]  # for each of DEEDS, how many of each type


class Terms(NamedTuple):
    """All that decides what a tournament's games are, but for how many."""

    entrants: Sequence[Entrant]
    rules: str
    options: Mapping[str, object]
    seed: str
    max_turns: int
    seconds: float  # for a bot's answer
    solo: bool
    seats: int | None  # None for the game's usual seats
    press: str = "open"

    def world(self, number: int) -> Setup:
        """A start whose seats' kinds are yet to be filled in."""
        seed, names = f"{self.seed}/{number}", COLORS[: self.seats or 0]
        setup = new_setup(self.rules, names, seed, self.options, None, "off", self.max_turns)
        return setup._replace(hosting=Hosting(press=self.press))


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
    pieces: dict[str, Pieces]  # by entrant
    holdings: NotRequired[dict[str, int]]  # by seat, at the end of a game that is not kept


def matches(terms: Terms, total: int) -> Iterator[Match]:
    """World by world, so that a longer tournament begins with the games of a shorter one."""
    worlds = map(terms.world, count(1))
    games = ((world, seating) for world in worlds for seating in _seatings(terms, world))
    for number, (world, seating) in enumerate(islice(games, total), 1):
        yield Match(number, world, seating, terms.seconds)


def _seatings(terms: Terms, world: Setup) -> Iterator[tuple[Entrant, ...]]:
    """The games of each trial come together."""
    seats = range(len(world.seats))
    if terms.solo:
        for alone in seats:
            yield tuple(terms.entrants[seat != alone] for seat in seats)
        return
    # The seats are parted into two halves by lot, so that neighbours vary from world to world.
    dice, lots = Dice(world.secret, "sides"), [seat % 2 for seat in seats]
    sides = [lots.pop(dice.below(len(lots))) for _ in seats]
    for pair in combinations(terms.entrants, 2):
        for order in (pair, pair[::-1]):
            yield tuple(order[side] for side in sides)


def play_match(match: Match, keep: bool) -> tuple[Result, bytes]:
    """The result, and with `keep` the game as a gzipped export. Without, it has no log at all."""
    players = tuple(map(Player, match.world.seats, (each.kind for each in match.entrants)))
    setup, ruleset = match.world._replace(players=players), find_ruleset(match.world.rules)
    readers = [EVERYONE] if ruleset.tally_reads_news else []
    if not keep:
        readers += [seat for seat, player in enumerate(players) if player.kind == "bot"]
        play = Play(ruleset, setup, ruleset.begin(setup))
        result = _play_out(BareTable(play, readers), match)
        result["holdings"] = {
            name: ruleset.holdings(play.state, seat)[0] for seat, name in enumerate(setup.seats)
        }
        return result, b""
    with closing(Log.create(None, f"game {match.number}")) as log:
        with log.writing():
            write_start(log, setup)
        table, export = StoredTable(log), BytesIO()
        table.now().begin(readers)
        result = _play_out(table, match)
        write_export(log, export, True, None)
    return result, export.getvalue()


def _play_out(table: Table, match: Match) -> Result:
    seated, forfeit = dict(zip(match.world.seats, match.entrants, strict=True)), None
    brains = [(seat, each.brain) for seat, each in seated.items() if each.kind == "bot"]
    play = table.now()
    play.weights.update((n, each.weights) for n, each in enumerate(match.entrants) if each.weights)
    limit = match.world.max_turns  # the rules may need one turn more, to finish the last
    try:
        play_bots(table, seat_bots(table, brains), match.seconds, limit and limit + 1)
    except BotFailed as failure:
        message = f"{failure} {failure.evidence}".strip()
        forfeit = Forfeit(name=seated[failure.seat].name, message=message)
    news = play.reports_since_played(EVERYONE) if play.ruleset.tally_reads_news else []
    return Result(
        game=match.number,
        seats={seat: entrant.name for seat, entrant in seated.items()},
        turn=play.state.turn,
        outcome=views.outcome(play.state),
        forfeit=forfeit,
        pieces=count_pieces(match, play.state, news),
    )


def count_pieces(match: Match, state: State, news: Iterable[Json]) -> dict[str, Pieces]:
    tallies = find_ruleset(match.world.rules).tally(state, news)
    sums: dict[str, dict[str, Counter[str]]] = {}
    for entrant, tally in zip(match.entrants, tallies, strict=True):
        for deed in DEEDS:
            sums.setdefault(entrant.name, {}).setdefault(deed, Counter())
            sums[entrant.name][deed] += getattr(tally, deed)
    return {name: {deed: dict(each[deed]) for deed in DEEDS} for name, each in sums.items()}


def points(result: Result, solo: bool = False) -> dict[str, Fraction]:
    """Each entrant's share of the game's one point, which the winning seats divide."""
    seats, outcome, forfeit = result["seats"], result["outcome"], result["forfeit"]
    names = sorted(set(seats.values()))
    if forfeit is not None:
        takers = [name for name in names if name != forfeit["name"]]
    else:
        takers = [seats[seat] for seat in (outcome["winners"] if outcome else ())]
    takers = takers or (list(seats.values()) if solo else names)
    return {name: Fraction(takers.count(name), len(takers)) for name in names}
