"""Where a tournament's games are played: in this process, in a pool, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple

from ..errors import BadInput, EmpireError
from ..reading.text import quote
from .bot_function import Terminated
from .matches import Match, Result, play_match

DISTRIBUTION = "empire-games"
CLUSTER_SECONDS = 10  # to reach the scheduler, and again for its first worker to join
GAMES_PER_WORKER = 2  # one in play and one waiting, so that no worker idles between them

# In a worker of the pool: whether it is in a game, and whether it has been told to leave.
_playing, _dismissed = threading.Event(), threading.Event()


class Venue(NamedTuple):
    submit: Callable[[Match, bool], Future[tuple[Result, bytes]]]  # as `play_match`
    room: Callable[[], int]  # how many games it should be given at once


def open_venue(jobs: int | None, scheduler: str | None) -> AbstractContextManager[Venue]:
    if jobs is not None and not (type(jobs) is int and jobs >= 1):
        raise BadInput("bad-option", f"--jobs is a number from 1, not {quote(jobs)}.")
    if scheduler is not None:
        return _cluster(scheduler, jobs)
    return _pool(jobs) if jobs and jobs > 1 else nullcontext(Venue(_play_here, lambda: 1))


def processors() -> int:
    if hasattr(os, "sched_getaffinity"):  # a container may have fewer than the machine
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _play_here(match: Match, keep: bool) -> Future[tuple[Result, bytes]]:
    future: Future[tuple[Result, bytes]] = Future()
    future.set_result(play_match(match, keep))
    return future


@contextmanager
def _pool(jobs: int) -> Iterator[Venue]:
    # Workers leave when our end of this pipe closes, which it does even if we are killed.
    # A forked worker would hold that end open itself.
    context = multiprocessing.get_context("spawn")
    theirs, ours = context.Pipe(duplex=False)
    with theirs, ours, ProcessPoolExecutor(jobs, context, _join_pool, (theirs,)) as pool:
        try:
            yield Venue(
                lambda match, keep: pool.submit(_play_in_pool, _pack(match), keep),
                lambda: jobs * GAMES_PER_WORKER,
            )
        except BaseException as error:
            ours.close()
            if isinstance(error, BrokenExecutor):
                raise _lost(
                    "A worker process died, perhaps for want of memory, or in a script that does "
                    'not guard its work with `if __name__ == "__main__"`'
                ) from None
            raise


def _join_pool(lifeline: Connection) -> None:
    def leave_with_the_tournament() -> None:
        wait([lifeline])
        signal.pthread_kill(main, signal.SIGTERM)

    def leave(*_: object) -> None:
        if not _playing.is_set():
            os._exit(1)  # the pool's own loop could swallow an exception, and then wait for ever
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # the pool sends another
        _dismissed.set()
        raise Terminated(1)  # as an exception, so that the bots are stopped on the way out

    main = threading.get_ident()
    for from_the_terminal in (signal.SIGINT, signal.SIGHUP):
        signal.signal(from_the_terminal, lambda *_: None)  # bots would inherit SIG_IGN
    signal.signal(signal.SIGTERM, leave)
    threading.Thread(target=leave_with_the_tournament, daemon=True).start()


def _pack(match: Match) -> bytes:
    """Unlike pickle, cloudpickle can send a lambda, or a function of a script or a notebook."""
    try:
        return bytes(import_module("cloudpickle").dumps(match))
    except Exception as error:
        raise _cannot_travel(error) from None


def _play_packed(packed: bytes, keep: bool) -> tuple[Result, bytes]:
    try:
        match = import_module("cloudpickle").loads(packed)
    except Exception as error:
        raise _cannot_travel(error) from None
    return play_match(match, keep)


def _cannot_travel(error: Exception) -> BadInput:
    return BadInput(
        "bad-bot",
        f"A function cannot be sent to the workers ({type(error).__name__}: {error}). Name it as "
        "py:MODULE:FUNCTION, in a module that they can import, or play with one job.",
    )


def _play_in_pool(packed: bytes, keep: bool) -> tuple[Result, bytes]:
    try:
        try:
            _playing.set()
            return _play_packed(packed, keep)
        finally:
            _playing.clear()
            if _dismissed.is_set():  # even if the game swallowed the exception
                os._exit(1)
    except SystemExit:
        os._exit(1)  # the pool would take it for a result, and hand over the next game


@contextmanager
def _cluster(address: str, jobs: int | None) -> Iterator[Venue]:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise BadInput(
            "no-cluster", "--scheduler needs Dask. Install Empire with its `cluster` extra."
        ) from None
    if not address.strip():  # given none, Dask would start a cluster of its own
        raise BadInput("no-cluster", "--scheduler is empty. Give it as tcp://HOST:PORT.")
    try:
        client = distributed.Client(address, timeout=CLUSTER_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInput(
            "no-cluster",
            f"Cannot reach a Dask scheduler at {quote(address)}: {str(error).rstrip('.')}. "
            "Give the tcp://HOST:PORT that `dask scheduler` prints.",
        ) from None
    # Dask logs a traceback for each thing that it was doing when the scheduler went.
    with distributed.utils.silence_logging_cmgr("CRITICAL"), client:

        def room() -> int:
            return jobs or GAMES_PER_WORKER * max(1, sum(client.nthreads().values()))

        try:
            _require_workers(client)
            workers = client.get_executor(pure=False)
            yield Venue(lambda match, keep: workers.submit(_play_packed, _pack(match), keep), room)
        except distributed.KilledWorker:
            raise _lost("Several workers died, one after another, in the same game") from None
        except Exception as error:
            # Dask has several errors for this, by what it was doing at the time.
            cut_off = isinstance(error, CancelledError | distributed.comm.CommClosedError)
            if cut_off or client.status != "running":
                raise _lost("The Dask scheduler went away") from None
            raise


def _require_workers(client: Any) -> None:
    try:
        client.wait_for_workers(1, CLUSTER_SECONDS)
    except TimeoutError:
        raise BadInput(
            "no-cluster", "The cluster has no workers. Start some with `dask worker ADDRESS`."
        ) from None
    ours = version(DISTRIBUTION)
    try:
        # The scheduler unpacks each task, so it too imports Empire.
        theirs = {client.run_on_scheduler(version, DISTRIBUTION)}
        theirs.update(client.run(version, DISTRIBUTION).values())
    except PackageNotFoundError:
        theirs = set()
    if theirs != {ours}:
        raise BadInput(
            "no-cluster",
            f"The cluster does not have Empire {ours} throughout. Install it, with the `cluster` "
            "extra, for the scheduler and for every worker.",
        )


def _lost(cause: str) -> EmpireError:
    return EmpireError("worker-lost", f"{cause}. Run this again: with --out, it resumes.")
