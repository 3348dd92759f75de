"""What the tests of mail share."""

import textwrap
from pathlib import Path

import pytest

from empire import EmpireError, Game
from empire.together import turn_file


def posted(text):
    """As it arrives in a reply, on Windows."""
    quoted = textwrap.indent(text, "> ")
    return f"Your move!\n\nOn Monday you wrote:\n{quoted}-- \nAnn\n".replace("\n", "\r\n")


def head(path):
    with Game.open(path) as game:
        report = game.audit()
    assert report["ok"]
    return report["head"]


def play_and_send(path, seat, *orders):
    with Game.open(path) as game:
        game.order(seat, *orders, "end")
        return game.send_mail(seat)["text"]


def first_seq(text):
    return turn_file.read_message(text).turns[0].events[0].seq


def refusal(text, path, seat=None):
    """The error of a receipt, which must leave the folder as it was."""
    before = {file: file.read_bytes() for file in Path().iterdir()}
    with pytest.raises(EmpireError) as caught:
        Game.receive_mail(text, path, seat)
    assert {file: file.read_bytes() for file in Path().iterdir()} == before
    return caught.value
