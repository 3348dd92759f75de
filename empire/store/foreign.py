"""Games in other programs' formats. Each format is a module that belongs to its game."""

import re
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any, BinaryIO

import orjson

from ..errors import BadInput
from ..play.messages import message_data
from ..play.setup import new_setup
from ..reading.text import quote, read_document, read_stream
from ..saves import FORMATS, NATIVE, Format
from .history import History
from .log import Log
from .recorder import write_start
from .retelling import retell

MAX_SAVED_BYTES = 128 * 2**20
MAX_SAVES = 100_000


def _find(name: str) -> Format:
    if name not in FORMATS:
        raise BadInput(
            "bad-option",
            f"There is no format {quote(name)}. Use one of: {', '.join([NATIVE, *FORMATS])}.",
        )
    module: Format = import_module(FORMATS[name])
    return module


def _documents(stream: BinaryIO, name: str) -> Iterator[Any]:
    """One JSON value; or one a line, from a program that appends each time that it saves."""
    stream.seek(0)
    text = read_stream(stream, name, MAX_SAVED_BYTES)
    try:
        yield read_document(text, name)
        return
    except BadInput as error:
        not_one = error
    number = 0
    for number, line in enumerate(re.finditer(r"[^\s\ufeff][^\r\n]*+", text), 1):
        if number > MAX_SAVES:
            raise BadInput("bad-file", f"{name} holds over {MAX_SAVES:,} saves. Split it.")
        try:
            yield read_document(line[0], name)
        except BadInput:
            advice = "It may have been cut short. Mend its line, or delete it."
            broken = BadInput("bad-file", f"Save {number} of {name} is not JSON. {advice}")
            raise (broken if number > 1 else not_one) from None
    if not number:
        raise not_one


def recognise(stream: BinaryIO, name: str) -> str | None:
    """The other program's format that a file seems to be in, if any."""
    if stream.read(10).startswith((b'{"format":', b"\x1f\x8b")):  # spares reading it twice
        return None
    try:
        document = next(_documents(stream, name))
    except BadInput:
        return None
    return next((format for format in FORMATS if _find(format).recognises(document)), None)


def fill(log: Log, stream: BinaryIO, name: str, format: str, options: Mapping[str, object]) -> None:
    """Play a saved game into an empty log, inside a transaction."""
    record = _find(format).read(_documents(stream, name), options)
    setup = new_setup(
        record.rules, record.players, record.seed, record.options, record.scenario, None, None
    )
    recorder = write_start(log, setup)
    play, last = recorder.new_play(), None
    for seat, step in record.script(play.state):
        if last != (seat, play.state.turn):
            play.begin_command()
            last = seat, play.state.turn
        if step.kind == "say":
            recorder.write(seat, "say", message_data(step.data["to"], step.data["text"]))
        else:
            play.take(seat, step)
    recorder.flush()


def write(log: Log, stream: BinaryIO, format: str) -> None:
    history = History(log)
    history.advance(log.length())
    story = ((state, reports) for _, state, reports in retell(history, 2))
    document = _find(format).write(history.setup, story)
    data = orjson.dumps(document, option=orjson.OPT_APPEND_NEWLINE)
    if len(data) > MAX_SAVED_BYTES:
        raise BadInput(
            "bad-file",
            f"In that format the game would be over {MAX_SAVED_BYTES >> 20} MB, which is more "
            "than `import` reads. Leave out --format.",
        )
    stream.write(data)
