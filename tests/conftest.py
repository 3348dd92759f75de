import io
import sys
from typing import NamedTuple

import orjson
import pytest

from empire_cli.app import run

SETTINGS = ("EMPIRE_GAME", "EMPIRE_SEAT", "NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES")


class Reply(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return orjson.loads(self.out)


@pytest.fixture
def empire(tmp_path, monkeypatch, capsys):
    """Runs one command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("EMPIRE_TRACEBACK", "1")
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)

    def command(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        code = run([str(argument) for argument in arguments])
        return Reply(code, *capsys.readouterr())

    return command
