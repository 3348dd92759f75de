"""The 1938 game with a mouse, and scenarios in set-up."""

from empire import Game
from empire_cli.viewport import GUTTER

from .keyboard import PATH, client, driven, view


async def click(keys, x, y, button=1):
    """On a screen that is wide enough for the whole world."""
    screen = keys.app.screen
    await keys.pilot.click(screen.board_text, (GUTTER + 2 * x, 1 + y), button=button)
    await keys.settle()
    return keys.text


def places():
    return [unit["at"] for unit in view()["units"] if unit["owner"] == "red"]


@driven
async def test_a_piece_and_a_square_are_clicked_and_the_rivals_moves_are_shown():
    Game.create(PATH, "drake", seed="7").close()
    async with client(size=(120, 40)) as keys:
        assert "Click 9,6 again" in await click(keys, 9, 6)
        assert "blue founds its capital" in await click(keys, 9, 6)
        assert "P1: click where it should go; or here again for P2." in await click(keys, 9, 6)
        await click(keys, 9, 6)
        await click(keys, 9, 5)
        assert places() == [[9, 6], [9, 5], [9, 6], [9, 6]]
        await click(keys, 9, 6)
        await keys.press("escape")
        assert "9,4: land, wheat." in await click(keys, 9, 4)
        await click(keys, 9, 6)
        assert "On their way: P1 to 14,21" in await click(keys, 14, 21)
        shown = await keys.press("f5")
        assert "Turn 2: your move" in shown
        assert "blue: P1 to " in shown
        assert "blue throws" in await keys.press("f2")
        await keys.press("escape")
        assert "Wait for a throw" in await click(keys, 0, 0, button=3)
        assert "Ended 1 turn: " in await keys.press("w")
        assert "Ended 1 turn: " in await keys.enter("end --turns 9")


@driven
async def test_set_up_offers_the_shipped_scenarios_and_the_game_opens_with_the_briefing():
    async with client() as keys:
        shown = await keys.press("shift+tab", "enter", "down", "enter")
        assert "A small first game" in shown
        assert "Size" not in shown
        assert "A first lesson" in await keys.press("ctrl+s")
        assert "Turn 1: your move, red." in await keys.press("escape")
        assert [player["kind"] for player in view()["players"]] == ["human", "easy"]
