"""Games in other programs' formats. Each format is a module that belongs to its game."""

from contextlib import closing
from importlib import import_module
from pathlib import Path

import orjson

from ..errors import BadInput
from ..play import views
from ..play.messages import message_data
from ..play.start import new_setup
from ..play.table import write_start
from ..reading.text import quote, read_json
from ..ruleset import FORMATS, Format
from .files import new_file
from .history import History
from .log import Log

NATIVE = "empire"


def _find(name: str) -> Format:
    if name not in FORMATS:
        raise BadInput(
            "bad-option",
            f"There is no format {quote(name)}. Use one of: {', '.join([NATIVE, *FORMATS])}.",
        )
    module: Format = import_module(FORMATS[name])
    return module


def recognise(source: Path) -> str:
    """The format that a file seems to be in."""
    try:
        document = read_json(source)
    except BadInput:
        return NATIVE
    return next((name for name in FORMATS if _find(name).recognises(document)), NATIVE)


def import_game(source: Path, path: Path, format: str) -> None:
    record = _find(format).read(read_json(source))
    setup = new_setup(
        record.rules, record.players, record.seed, record.options, record.scenario, None, None
    )
    with new_file(path) as draft, closing(Log.create(draft, str(path))) as log:
        table = write_start(log, setup)
        with log.writing():
            last = None
            for seat, step in record.script(table.state):
                if last != (seat, table.state.turn):
                    table.begin_command()
                    last = seat, table.state.turn
                if step.kind == "say":
                    data = message_data(step.data["to"], step.data["text"])
                    table.write(table.state.turn, setup.seats[seat], "say", data)
                else:
                    table.take(seat, step)
            table.flush()


def export_game(history: History, path: Path, format: str) -> None:
    story = ((state, reports) for _, state, reports in views.retell(history, 2))
    document = _find(format).write(history.setup, story)
    with new_file(path) as draft:
        draft.write_bytes(orjson.dumps(document, option=orjson.OPT_APPEND_NEWLINE))
