"""What the client shows a seat, and what it keeps from the next person at the keyboard."""

from pathlib import Path

import pytest

from empire import Game
from empire_cli.client.chair import Chair

from ..scenes import skirmish
from ..test_twin_worlds import BLUE, ONE, OTHER
from .keyboard import PATH, client, driven, elsewhere

# The map, the odds, a route into the unknown, each list and page, and refusals.
LOOKS = [
    *("tab", "enter", "escape", "g", "L", "L", "L", "tab", "escape", "f", "escape", "c", "escape"),
    *("m", "escape", "r", "escape", "i", "escape", "z"),
]


async def pictures(name, scenario, looks):
    Game.create(PATH, players=["red", "blue"], seed="twins", scenario=scenario).close()
    shown = []

    async def press(*presses):
        for key in presses:
            await keys.press(key)
            shown.append(keys.picture)

    async with client("red", size=(90, 24), may_set_up=False) as keys:
        await press(*looks)
        keys.app.screen.select("A1")
        await press("l", "escape", "colon")
        await keys.type("goto I2 Secret")
        await press("enter", "e", "e")
        for order in BLUE[name]:
            elsewhere("blue", order)
            await keys.notice()
            if keys.picture != shown[-1]:
                shown.append(keys.picture)
        assert "Turn 2: your move" in keys.text
        await press(*looks)
    PATH.unlink()
    return shown


@driven
async def test_twin_worlds_look_the_same_at_every_key():
    one, other = await pictures("one", ONE, LOOKS), await pictures("other", OTHER, LOOKS)
    assert one == other
    assert len({str(picture) for picture in one}) > 20


@driven
async def test_a_planted_leak_is_caught(monkeypatch):
    def leaky(chair):
        return chair._game.status(None)

    monkeypatch.setattr(Chair, "status", leaky)
    looks = ["r", "escape"]
    assert await pictures("one", ONE, looks) != await pictures("other", OTHER, looks)


@driven
async def test_an_unseen_order_draws_nothing(monkeypatch):
    skirmish(PATH).close()
    elsewhere("red", "end")
    async with client("red") as keys:
        drawings = []
        monkeypatch.setattr(keys.app.screen, "show", lambda: drawings.append(1))
        elsewhere("blue", "move I2 n")
        await keys.notice()
        assert not drawings
        elsewhere("blue", "move I1 n")
        await keys.notice()
        assert drawings


@pytest.mark.parametrize("lift", [["enter"], ["e", "z", "m", "tab", "escape", "enter"]])
@driven
async def test_the_screen_is_blank_between_two_people(lift):
    skirmish(PATH).close()

    def is_blank_for(seat):
        return (
            " ".join(keys.text.split())
            == f"Pass the keyboard to {seat}. Enter goes on, and q quits."
        )

    async with client() as keys:
        assert is_blank_for("red")
        assert "your move, red" in await keys.press("enter")
        await keys.press("e", "e")
        assert is_blank_for("blue")
        assert len(keys.app.screen_stack) == 2
        assert "your move, blue" in await keys.press(*lift)
        elsewhere("blue", "end")
        await keys.notice()
        assert is_blank_for("red")


@driven
async def test_a_client_fixed_to_a_seat_offers_nothing_else():
    skirmish(PATH).close()
    async with client("RED", may_set_up=False) as keys:
        before = keys.text
        assert await keys.press("ctrl+p") == before
        for action in ("screenshot", "command_palette", "suspend_process", "change_theme"):
            assert not await keys.app.run_action(action)
        assert keys.app.speaker is None
        assert "waiting for blue" in await keys.press("e", "e")
        assert "Brill" not in await keys.press("enter", "e", "c")
    assert list(Path().iterdir()) == [PATH]


@driven
async def test_a_mailed_copy_shows_only_its_owner():
    with skirmish(PATH) as game:
        game.order("red", "end")
        game.send_mail("red")
    async with client(None, may_set_up=False) as keys:
        assert keys.app.screen.chair.seat == "red"
