"""A tournament: every two entrants meet on the same worlds, and the results become standings."""

import os
from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, suppress
from math import comb
from pathlib import Path

from ..errors import BadInput
from ..reading.options import COLORS
from ..reading.text import quote
from ..ruleset import find_ruleset
from ..shapes import Progress
from .archive import Archive
from .bots import read_seconds
from .entrants import Entries, check_weights, read_entrants
from .matches import Match, Result, Terms, matches
from .standings import Report, Scoreboard
from .statistics import SequentialTest
from .venues import Venue, open_venue

USUAL_GAMES = 20
USUAL_SPRT_GAMES = 10_000
MAX_SPRT_ELO = 1000
MAX_AHEAD = 1000  # results that wait for an earlier game to end


def run_tournament(
    entrants: Entries,
    games: int | None = None,
    *,
    rules: str = "deluxe",
    size: str | None = None,
    options: Mapping[str, object] | None = None,
    seats: int | None = None,
    seed: str = "tournament",
    max_turns: int = 300,
    solo: bool = False,
    sprt: Sequence[float] | str | None = None,
    bot_timeout: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Report:
    """Play what `empire tournament` would, and give its JSON. The default is one job, here."""
    chosen = {**(options or {}), **({} if size is None else {"size": size})}
    players = [check_weights(entrant, rules) for entrant in read_entrants(entrants)]
    seconds = read_seconds(bot_timeout)
    if seats == len(find_ruleset(rules).seat([], chosen)):
        seats = None
    terms = Terms(players, rules, chosen, str(seed), max_turns, seconds, solo, seats)
    test = None if sprt is None else _read_test(sprt)
    if (solo or test) and len(players) != 2:
        raise BadInput(
            "bad-option",
            f"{'--solo' if solo else '--sprt'} is for two entrants: the one to measure, then its "
            "opponent. Leave out the rest.",
        )
    # A bad option shows here, before a process is started or a folder made.
    seat_count = _count_seats(terms)
    trial_games = seat_count if solo else 2
    total = _read_games(games, trial_games, solo, test) * comb(len(players), 2)
    board = Scoreboard(terms, trial_games, test)
    archive = None if out is None else Archive(Path(out), terms)
    with (
        open_venue(jobs, scheduler) as venue,
        closing(play_in_order(matches(terms, total), venue, archive)) as results,
    ):
        trial = []
        for result in results:
            trial.append(result)
            if progress:
                progress(result["game"], total)
            if len(trial) == trial_games or result["game"] == total:
                board.add(trial)
                trial = []
                if board.is_decided:
                    break
    return board.report()


def _count_seats(terms: Terms) -> int:
    ruleset, seats = find_ruleset(terms.rules), terms.seats
    if seats is None:
        return len(terms.world(1).seats)
    if type(seats) is int and seats in ruleset.seat_range and seats <= len(COLORS):
        try:
            return len(terms.world(1).seats)
        except BadInput as error:
            if error.code != "bad-player":
                raise
    raise BadInput(
        "bad-option",
        f"{ruleset.title} cannot be given {quote(seats)} seats. Leave out --seats, or see "
        f"`empire rules {ruleset.name}`.",
    )


def _read_games(games: int | None, trial: int, solo: bool, test: SequentialTest | None) -> int:
    if games is None:
        usual = USUAL_SPRT_GAMES if test else USUAL_GAMES
        return usual + -usual % trial
    if type(games) is not int or (solo and games < 1):
        raise BadInput("bad-option", f"--games is a number from 1, not {quote(games)}.")
    if not solo and (games < 2 or games % 2):
        raise BadInput(
            "bad-option",
            "Each world is played twice, with the seats swapped, so --games must be even. "
            f"Give {max(2, games + 1)}.",
        )
    return games


def _read_test(bounds: Sequence[float] | str) -> SequentialTest:
    with suppress(TypeError, ValueError):
        test = SequentialTest(*map(float, bounds.split(",") if isinstance(bounds, str) else bounds))
        if -MAX_SPRT_ELO <= test.elo0 < test.elo1 <= MAX_SPRT_ELO:
            return test
    raise BadInput(
        "bad-option",
        f"Cannot use --sprt {quote(bounds)}. Give two leads in Elo, the smaller first, from "
        f"-{MAX_SPRT_ELO} to {MAX_SPRT_ELO}: for instance 0,30.",
    )


def play_in_order(
    schedule: Iterator[Match], venue: Venue, archive: Archive | None = None
) -> Generator[Result, None, None]:
    """In order. Only a few games are handed out at once, so memory does not grow with them."""
    playing: set[Future[tuple[Result, bytes]]] = set()
    finished: dict[int, Result] = {}
    due, match = 1, next(schedule, None)
    try:
        while match or playing:
            if match and len(playing) < venue.room() and len(finished) < MAX_AHEAD:
                if archive and (kept := archive.recall(match)):
                    finished[match.number] = kept
                else:
                    playing.add(venue.submit(match, archive is not None))
                match = next(schedule, None)
            else:
                for future in wait(playing, return_when=FIRST_COMPLETED).done:
                    playing.remove(future)
                    result, export = future.result()
                    if archive:
                        archive.keep(result, export)
                    finished[result["game"]] = result
            while due in finished:
                yield finished.pop(due)
                due += 1
    finally:
        for future in playing:
            future.cancel()
