"""Input far past its limits is refused quickly, under a cap on memory."""

import gzip
import os
import subprocess
from pathlib import Path

import orjson
import pytest

from empire.reading.text import MAX_TEXT_BYTES

from .scenes import skirmish
from .tampering import forge
from .terminal import EMPIRE

MEMORY = 400 * 2**20
CPU_SECONDS = 20  # a guard against running on, not a measure
DEEP = b"[" * 1000 + b"]" * 1000


def run_capped(*arguments, memory=MEMORY):
    resource = pytest.importorskip("resource")

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))

    return subprocess.run([*EMPIRE, *arguments, "--json"], capture_output=True, preexec_fn=cap)


def capped(*arguments):
    run = run_capped(*arguments)
    return run.returncode, orjson.loads(run.stdout)["error"]["code"]


def sparse(path, size):
    with Path(path).open("wb") as file:
        file.write(b"{")
        os.truncate(file.fileno(), size)


@pytest.mark.parametrize("filler", [b"\n", b" ", b"0", "events"])
def test_a_compression_bomb(empire, filler):
    with skirmish() as game:
        game.export("game.jsonl")
    first, second = Path("game.jsonl").read_bytes().splitlines(keepends=True)
    if filler == "events":
        rows = (
            orjson.loads(second) | {"seq": seq, "data": {"x": "x" * 2**20}} for seq in range(2, 99)
        )
        padding = gzip.compress(b"\n".join(map(orjson.dumps, rows)), 6)
    else:
        padding = gzip.compress(filler * 2**24, 6) * 600  # 10 GB
    Path("bomb.jsonl.gz").write_bytes(gzip.compress(first) + padding)
    assert capped("import", "bomb.jsonl.gz") == (2, "bad-file")
    assert not Path("empire.db").exists()


@pytest.mark.parametrize(
    "line",
    [
        "order --as red --file FILE",
        "new -g new.db --scenario FILE",
        "new -g new.db --rules diplomacy --set board=FILE",
        "adjudicate FILE",
        "import -g new.db FILE",
        "import -g new.db --format diplomacy FILE",
        "mail receive -g new.db FILE",
    ],
)
@pytest.mark.parametrize("fault", ["size", "nesting"])
def test_a_huge_or_deeply_nested_file(empire, line, fault):
    skirmish("empire.db").close()
    if fault == "size":
        sparse("FILE", 10 * 2**30)
    else:
        fields = ("map", "units", "powers", "phases", "steps", "format")
        Path("FILE").write_bytes(
            b"{" + b",".join(b'"%b":%b' % (f.encode(), DEEP) for f in fields) + b"}"
        )
    assert capped(*line.split())[0] == 2
    assert not Path("new.db").exists()


@pytest.mark.parametrize("rules", ["deluxe", "drake"])
def test_a_deeply_nested_value_is_refused(empire, rules):
    Path("deep.json").write_bytes(b'{"map": ["...", "...", "..."], "units": [{"at": %b}]}' % DEEP)
    reply = empire("new", "--rules", rules, "--scenario", "deep.json", "--json")
    assert "nests over 254 deep" in reply.json["error"]["message"]


def test_a_huge_row_in_a_game_file(empire):
    with skirmish("empire.db") as game:
        game.order("red", "end")
    forge("empire.db", 3, data=f'{{"x":"{"x" * 20 * 2**20}"}}')
    assert capped("status", "--all") == (2, "bad-file")
    assert empire("audit", "--json").json["first_bad"] == 3


@pytest.mark.parametrize(("line", "code"), [("sentry I1\n", 0), ("skip I9\n", 1)])
def test_a_long_file_of_orders_is_not_all_held_in_memory(empire, line, code):
    """A fifth of the limit, in a fifth of a gigabyte. `benchmarks/growth.py` has the whole."""
    skirmish("empire.db").close()
    Path("orders").write_text(line * (MAX_TEXT_BYTES // 5 // len(line)))
    run = run_capped("order", "--as", "red", "--keep-going", "-f", "orders", memory=MEMORY // 2)
    assert (run.returncode, "applied" in orjson.loads(run.stdout)) == (code, True)
