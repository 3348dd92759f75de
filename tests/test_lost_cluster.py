"""A Dask scheduler that dies is one plain error. Everything here listens on loopback alone."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import orjson
import pytest

from empire.arena import venues

from .test_bots import eventually, sh
from .test_tournament import SMALL, stalled, start

LOOPBACK = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]


@pytest.fixture
def scheduler(empire):
    """Its process, its address, and a way to start a worker."""
    pytest.importorskip("distributed")
    with ExitStack() as stack:

        def dask(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, "--scheduler-file=at", *LOOPBACK]
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        process = dask("scheduler", "--port=0")
        eventually(lambda: Path("at").exists() and Path("at").read_text().endswith("}"))
        address = orjson.loads(Path("at").read_bytes())["address"]
        yield process, address, lambda: dask("worker", "--no-nanny", "--nthreads=1")


def test_a_scheduler_that_dies_while_workers_are_awaited_is_named(empire, scheduler, monkeypatch):
    process, address, _ = scheduler
    require_workers = venues._require_workers

    def too_late(client):
        process.kill()
        process.wait()
        require_workers(client)

    monkeypatch.setattr(venues, "_require_workers", too_late)
    monkeypatch.setattr(venues, "CLUSTER_SECONDS", 3)
    reply = empire("tournament", "easy", "easy", *SMALL, "--scheduler", address)
    assert (reply.code, "scheduler went away" in reply.err) == (1, True)


@pytest.mark.parametrize("death", [signal.SIGKILL, signal.SIGTERM], ids=lambda each: each.name)
def test_a_scheduler_that_dies_in_a_game_leaves_one_line(scheduler, death):
    process, address, add_worker = scheduler
    add_worker()
    staller = "staller=" + sh("echo $$ $PPID >draft; mv draft stalled; sleep 600")
    with start("easy", staller, *SMALL, "--scheduler", address) as run:
        bot, _ = stalled()
        try:
            process.send_signal(death)
            printed, errors = run.communicate(timeout=120)
        finally:
            run.kill()
            with suppress(ProcessLookupError):
                os.killpg(bot, signal.SIGKILL)
    error = orjson.loads(printed)["error"]
    assert errors.decode() == error["message"] + "\n"
    assert (run.returncode, error["code"]) == (1, "worker-lost")
