"""Games in other programs' formats. Each format is a module that belongs to its game."""

from importlib import import_module
from typing import Any, BinaryIO

import orjson

from ..errors import BadInput
from ..play.messages import message_data
from ..play.setup import new_setup
from ..reading.text import quote, read_document, read_stream
from ..ruleset import FORMATS, NATIVE, Format
from .history import History
from .log import Log
from .recorder import write_start
from .retelling import retell

MAX_SAVED_BYTES = 128 * 2**20


def _find(name: str) -> Format:
    if name not in FORMATS:
        raise BadInput(
            "bad-option",
            f"There is no format {quote(name)}. Use one of: {', '.join([NATIVE, *FORMATS])}.",
        )
    module: Format = import_module(FORMATS[name])
    return module


def _document(stream: BinaryIO, name: str) -> Any:
    stream.seek(0)
    return read_document(read_stream(stream, name, MAX_SAVED_BYTES), name)


def recognise(stream: BinaryIO, name: str) -> str | None:
    """The other program's format that a file seems to be in, if any."""
    if stream.read(10).startswith((b'{"format":', b"\x1f\x8b")):  # spares reading it twice
        return None
    try:
        document = _document(stream, name)
    except BadInput:
        return None
    return next((format for format in FORMATS if _find(format).recognises(document)), None)


def fill(log: Log, stream: BinaryIO, name: str, format: str) -> None:
    """Play a saved game into an empty log, inside a transaction."""
    record = _find(format).read(_document(stream, name))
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
