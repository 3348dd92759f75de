"""The turn file: a run of events, as text that survives being pasted into a message."""

import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator
from itertools import islice, pairwise
from json import detect_encoding
from pathlib import Path
from typing import BinaryIO, NamedTuple

import orjson

from .._core import canonical, link
from ..errors import BadInput
from ..reading.inputs import open_input
from ..reading.text import MAX_TEXT_BYTES
from ..store.exports import MAX_NUMBER
from ..store.rows import FORMAT, Event

LINE_WIDTH = 64  # leaves room for quoting, short of where mail programs wrap

# For all the turns in one message together.
MAX_TURNS = 500
MAX_UNPACKED = 32 * 2**20
MAX_EVENTS = 500_000
MAX_LINE_BYTES = 4 * 2**20

SIP = 256  # packed bytes to unpack at once; each gives at most 1,032

# The dashes are left out, since editors restyle them, and a line may be wrapped at any space.
_MARK = re.compile(r"(?:BEGIN|END)[\s>]+EMPIRE[\s>]+MAIL(?:[\s>]+V(\d{1,9}))?")


class Turn(NamedTuple):
    game: str  # the hash of the first event
    sender: str
    held: dict[str, int]  # how many events each person's copy is known to hold
    after: str  # the hash before the first of `events`; empty if they begin the game
    events: list[Event]


class Message(NamedTuple):
    """A reply often quotes earlier turns, and may cut them short."""

    turns: list[Turn]  # earliest first
    damaged: bool  # whether it also has one that cannot be read


def write_turn(turn: Turn, format: int = 1) -> str:
    first, last = turn.events[0], turn.events[-1]
    header = {
        "game": turn.game,
        "from": turn.sender,
        "held": turn.held,
        "first": first.seq,
        "after": turn.after,
        "head": last.hash,
    }
    # Hashes do not compress, so the reader works them out again, and must arrive at the head.
    rows = (
        f"{each.turn}\t{each.seat or ''}\t{each.kind}\t{each.command}\t{each.time}\t{each.data}"
        for each in turn.events
    )
    lines = [orjson.dumps(header), *map(str.encode, rows)]
    unpacked = b"\n".join(lines)
    letters = b64encode(zlib.compress(unpacked, 9)).decode().rstrip("=")
    body = (letters[start : start + LINE_WIDTH] for start in range(0, len(letters), LINE_WIDTH))
    text = "\n".join(
        [
            f"Empire, turn {last.turn}, from {turn.sender}. Use: empire mail receive FILE",
            f"-----BEGIN EMPIRE MAIL V{format}-----",
            *body,
            "-----END EMPIRE MAIL-----\n",
        ]
    )
    if (
        len(unpacked) > MAX_UNPACKED
        or len(turn.events) > MAX_EVENTS
        or max(map(len, lines)) > MAX_LINE_BYTES
        or len(text) > MAX_TEXT_BYTES
    ):
        raise BadInput(
            "mail-too-large",
            "What the others lack is too much for a turn file. Play on with `empire invite`.",
        )
    return text


def read_message(text: str) -> Message:
    """Every turn in a text or a saved e-mail, whatever stands around it or before its lines."""
    from .envelope import TooIntricate, texts_in

    reader = _Reader()
    # As it stands first, since a turn may lie outside the parts, or in one that is mislabelled.
    cut = reader.search(text)
    try:
        damaged = reader.search(*texts_in(text))
    except TooIntricate as limit:
        if not reader.turns:
            raise BadInput(
                "mail-too-large", f"The message has {limit}. Save the turn file by itself."
            ) from None
        damaged = True
    if not reader.turns:
        raise cut_short() if cut or damaged else _no_turn()
    return Message(sorted(reader.turns, key=lambda turn: turn.events[0].seq), damaged)


def _bodies(text: str) -> Iterator[str]:
    """The letters of each turn in a text."""
    marks = list(islice(_MARK.finditer(text), 2 * MAX_TURNS + 1))
    if len(marks) > 2 * MAX_TURNS:
        raise _too_many_turns()
    for mark, following in pairwise([*marks, None]):
        if mark is None or mark[0].startswith("END"):
            continue
        if mark[1] and int(mark[1]) > FORMAT:
            raise BadInput(
                "newer-game",
                f"The turn file has version {int(mark[1])}, and this Empire reads up to "
                f"{FORMAT}. Upgrade Empire.",
            )
        body = text[mark.end() : following.start() if following else None]
        yield re.sub(r"[^A-Za-z0-9+/]+", "", body)


class _Reader:
    """Counts against the limits as it goes, so that a compression bomb is never unpacked."""

    def __init__(self) -> None:
        self.turns: list[Turn] = []
        self.size = self.events = 0
        self._is_sound: dict[str, bool] = {}  # by their letters, the turns of earlier texts

    def search(self, *texts: str) -> bool:
        """Take from each text the turns that no earlier one had. True if any is damaged."""
        seen: dict[str, bool] = {}
        for text in texts:
            for letters in _bodies(text):
                known = self._is_sound.get(letters)
                seen[letters] = self._take(letters) if known is None else known
            if len(seen) > MAX_TURNS:
                raise _too_many_turns()
            self._is_sound |= seen
        return not all(seen.values())

    def _take(self, letters: str) -> bool:
        try:
            self.turns.append(self._read(letters))
        except (LookupError, TypeError, ValueError, zlib.error):
            return False
        return True

    def _read(self, letters: str) -> Turn:
        unpacked = self._unpack(b64decode(letters + "=="))
        self.events += unpacked.count(b"\n")
        if self.events > MAX_EVENTS:
            raise _too_large(f"has over {MAX_EVENTS:,} events")
        lines = unpacked.split(b"\n")
        if max(map(len, lines)) > MAX_LINE_BYTES:
            raise _too_large(f"has an event of over {MAX_LINE_BYTES >> 20} MB")
        return _parse(lines)

    def _unpack(self, packed: bytes) -> bytes:
        stream, pieces = zlib.decompressobj(), []
        for start in range(0, len(packed), SIP):
            pieces.append(stream.decompress(packed[start : start + SIP]))
            self.size += len(pieces[-1])
            if self.size > MAX_UNPACKED:
                raise _too_large(f"unpacks to over {MAX_UNPACKED >> 20} MB")
            if stream.eof:
                return b"".join(pieces)
        raise ValueError("it is cut short")


def _parse(lines: list[bytes]) -> Turn:
    header = orjson.loads(lines[0])
    turn = Turn(header["game"], header["from"], {**header["held"]}, header["after"], [])
    if not all(type(text) is str for text in (turn.game, turn.sender, turn.after)):
        raise TypeError("not text")
    hash = turn.after
    for seq, line in enumerate(lines[1:], _number(header["first"], 1)):
        number, seat, kind, command, time, data = line.decode().split("\t", 5)
        if data != canonical(orjson.loads(data)):  # an export of it would not match its hash
            raise ValueError("not as Empire writes it")
        row = (seq, _number(int(number)), seat or None, kind, data)
        hash = link(hash, *row)
        turn.events.append(Event(*row, hash, _number(int(command)), _number(int(time))))
    first, last = turn.events[0], turn.events[-1]
    if hash != header["head"] or (first.seq == 1 and (turn.after or first.hash != turn.game)):
        raise ValueError("the events do not match their hashes")
    if any(_number(count) > last.seq for count in turn.held.values()):
        raise ValueError("a copy cannot be ahead of its sender")
    return turn


def _number(value: object, least: int = 0) -> int:
    if type(value) is not int or not least <= value < MAX_NUMBER:
        raise ValueError("not a number")
    return value


def holds_only_a_turn(text: str) -> bool:
    """Whether a text is one turn file, with no more than its title around it."""
    marks = list(_MARK.finditer(text))
    if len(marks) != 2:
        return False
    around = text[: marks[0].start()] + text[marks[1].end() :]
    return re.fullmatch(r"\W*(Empire, turn [^\r\n]*FILE\W*)?", around) is not None


def read_mail(stream: BinaryIO) -> str:
    """A turn is ASCII, so the message around it may be in any encoding."""
    data = stream.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise _too_large(f"is over {MAX_TEXT_BYTES >> 20} MB")
    return data.decode(detect_encoding(data), "replace")


def read_mail_file(path: Path) -> str:
    with open_input(path, "turn file") as stream:
        return read_mail(stream)


def cut_short() -> BadInput:
    return BadInput(
        "bad-file",
        "The turn file is cut short or damaged. Copy all of it, from the BEGIN line to the END "
        "line, or ask for it again.",
    )


def _no_turn() -> BadInput:
    return BadInput(
        "bad-file",
        "This is no turn file: it has no line with BEGIN EMPIRE MAIL. Give the text that "
        "`mail send` wrote.",
    )


def _too_many_turns() -> BadInput:
    return _too_large(f"has over {MAX_TURNS} turns in it")


def _too_large(fault: str) -> BadInput:
    return BadInput(
        "mail-too-large",
        f"The turn file {fault}, which `mail send` never writes. Ask for it again.",
    )
