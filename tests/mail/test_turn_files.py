"""Turn files survive the post, and damaged or oversized ones are refused."""

import quopri
import random
import re
import textwrap
import tracemalloc
import zlib
from base64 import b64decode, b64encode
from pathlib import Path

import pytest

from empire import BadInput, Game
from empire.together import turn_file

from ..scenes import skirmish
from .post import head, posted, refusal

MANGLINGS = {
    "quoted three deep": lambda text: posted(posted(posted(text))).encode(),
    "one line": lambda text: " ".join(text.split()).encode(),
    "quoted, then wrapped": lambda text: textwrap.fill(
        " ".join(posted(text).split()), 20, subsequent_indent=">> "
    ).encode(),
    "indented": lambda text: textwrap.indent(text, "\N{NO-BREAK SPACE}\t| ").encode(),
    "restyled dashes": lambda text: text.replace("--", "\N{EM DASH}").encode(),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: posted(text).encode("utf-16"),
    "in Latin-1": lambda text: f"Grüße\n{text}à bientôt".encode("latin-1"),
    "quoted-printable": lambda text: quopri.encodestring(f"Grüße\n{posted(text)}".encode()),
}


@pytest.mark.parametrize("how", MANGLINGS)
def test_a_turn_survives_the_post(empire, opening, how):
    assert empire("mail", "receive", "-", stdin=MANGLINGS[how](opening)).code == 0
    assert head("empire.db") == head("red.db")


def test_no_damage_to_a_file_is_misread(reply):
    dice = random.Random(1)
    start, end = reply.index("V1") + 8, reply.index("-----END") - 3
    for _ in range(60):
        at = dice.choice([n for n in range(start, end) if reply[n] != "\n"])
        wrong = "A" if reply[at] != "A" else "B"
        for text in (
            reply[:at],
            reply[:at] + wrong + reply[at + 1 :],
            reply[:at] + reply[at + 1 :],
        ):
            assert refusal(text, "red.db").code == "bad-file"


def armoured(packed):
    return f"BEGIN EMPIRE MAIL V1\n{b64encode(packed).decode()}\nEND EMPIRE MAIL\n"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (rb"^.*", b"[]"),
        (rb'"first":5', b'"first":0'),
        (rb'"first":5', b'"first":5.0'),
        (rb'"from":"blue"', b'"from":"\\u001b[2J"'),
        (rb'"from":"blue"', b'"from":[]'),
        (rb'"red":4', b'"red":400'),
        (rb'"red":4', b'"red":"4"'),
        (rb"\tmove\t5", b"\tmove\t99999999999999999999"),
        (rb"I2", b"I1"),
        (rb"I2", b"\xff"),
        (rb"(?s)\n.*", b""),
    ],
)
def test_a_malformed_file_is_refused(reply, old, new):
    unpacked = zlib.decompress(b64decode("".join(reply.splitlines()[2:-1]) + "=="))
    changed = re.sub(old, lambda _: new, unpacked, count=1)
    assert changed != unpacked
    assert refusal(armoured(zlib.compress(changed)), "red.db").code == "bad-file"
    assert Game.receive_mail(armoured(zlib.compress(unpacked)), "red.db")["events"] == 3


def test_a_newer_file_asks_for_an_upgrade(opening):
    assert refusal(opening.replace("MAIL V1", "MAIL V3"), "blue.db").code == "newer-game"


def test_a_compression_bomb_is_never_unpacked(empire):
    packer = zlib.compressobj()
    start, more = (packer.compress(bytes(2**20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in "12")
    bomb = armoured(start + more * 1000)
    tracemalloc.start()
    try:
        assert refusal(bomb, "blue.db").code == "mail-too-large"
        assert tracemalloc.get_traced_memory()[1] < 50 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: " " * (16 * 2**20 + 1), "over 16 MB"),
        (lambda: armoured(zlib.compress(b"\n" * 500_001)), "over 500,000 events"),
        (lambda: armoured(zlib.compress(bytes(5 * 2**20))), "over 4 MB"),
        (lambda: armoured(zlib.compress(bytes(2**20))) * 33, "over 32 MB"),
        (lambda: armoured(b"") * 501, "over 500 turns"),
    ],
)
def test_each_limit_is_named(empire, make, words):
    answer = empire("mail", "receive", "-", stdin=make().encode())
    assert (answer.code, words in answer.err) == (2, True)


def test_a_file_too_large_to_receive_is_not_written(empire, monkeypatch):
    monkeypatch.setattr(turn_file, "MAX_EVENTS", 1)
    with skirmish("red.db") as game, pytest.raises(BadInput, match="too much"):
        game.send_mail("red", "turn.txt")
    assert list(Path().iterdir()) == [Path("red.db")]
