import pytest

from empire import Game

from ..scenes import skirmish
from .post import play_and_send


@pytest.fixture
def opening(empire):
    """Red's first file. Blue has yet to receive it."""
    skirmish("red.db", undo="free").close()
    return play_and_send("red.db", "red", "move I1 e")


@pytest.fixture
def reply(opening):
    """Blue's answer. Red has yet to receive it."""
    Game.receive_mail(opening, "blue.db")
    return play_and_send("blue.db", "blue", "move I2 n")
