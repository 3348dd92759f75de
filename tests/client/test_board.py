"""The games that are played by typing."""

import pytest

from empire import Game
from empire_cli.client.order_line import stems

from .keyboard import PATH, client, driven, view


def test_completions_are_as_long_as_there_is_room_for():
    legal = ["A PAR H", "A PAR - BUR", "A PAR - PIC", "F BRE H", "end"]
    assert stems(legal, "", 1000) == legal
    assert stems(legal, "", 30) == ["A PAR ", "F BRE ", "end"]
    assert stems(legal, "a par -", 1000) == ["A PAR - BUR", "A PAR - PIC"]
    assert stems(legal, "x", 1000) == []


@pytest.mark.parametrize(("rules", "downs"), [("diplomacy", 2), ("calhamer", 3)])
@driven
async def test_diplomacy_from_set_up_to_the_autumn(rules, downs):
    async with client() as keys:
        await keys.press("tab", "enter", *["down"] * downs, "enter")
        assert "turkey" in keys.text
        assert "your move, austria" in await keys.press("ctrl+s")
        assert view("austria")["rules"] == rules
        assert "A VIE" in keys.text
        assert "A VIE - GAL" in await keys.type("a vie - ")
        assert "Ordered: A VIE - GAL." in await keys.press("g", "tab", "enter")
        await keys.press("ctrl+z")
        assert view("austria")["orders"] == []
        assert "Orders to type" in await keys.press("?")
        await keys.press("escape")
        assert "Ordered: A VIE - TYR, F TRI H." in await keys.enter("vie-tyr\r\ntri h\r\n")
        assert "Turn 2: your move" in await keys.enter("end")
        assert "Spring 1901" in await keys.press("f2")


@driven
async def test_the_forms_of_a_deal_are_offered_and_its_answer_is_shown():
    Game.create(PATH, "diplomacy", ["france"], seed="1").close()
    async with client() as keys:
        assert "say turkey ally against" in await keys.type("say turkey ")
        assert "Agreed: peace until the end of 1902" in await keys.press("tab", "enter")
        assert "Deal with" in await keys.press("f3")


@driven
async def test_the_1938_game_by_completion_alone():
    Game.create(PATH, "drake", seed="1938").close()
    async with client() as keys:
        assert "Choose a wheat square" in keys.text
        assert "You threw" in await keys.press("tab", "enter", "tab", "enter")
        before = view()["units"]
        await keys.press(*"move", "tab", "enter")
        assert view()["units"] != before
        assert "closed edge" in await keys.enter("map capital")
        await keys.press("escape")
        turn = view()["turn"]
        assert f"Turn {turn + 1}: your move" in await keys.enter("end")
