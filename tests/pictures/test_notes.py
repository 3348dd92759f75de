"""A bot's notes on the page, in a real browser."""

from contextlib import suppress

import pytest

from empire import Game
from empire.arena.bots import BotFailed
from empire.ruleset import find_ruleset

from ..test_bot_protocol import END, NOTES, converse, duel
from .test_browser import MARKUP, expect, hover

MARKS = "#board > g > g:last-child > g"


def test_notes_show_at_their_turn_as_text_and_can_be_hidden(empire, visit):
    with duel("empire.db") as game:
        notes = [*NOTES, {"at": [2, 1], "text": MARKUP}, {"at": [99, 0]}, {"at": "PAR"}]
        converse(game, END, END | {"notes": notes}, turns=3)
    empire("replay", "--all", "--html", "game.html")
    tab = visit("game.html")
    expect(tab.locator(MARKS)).to_have_count(0)
    tab.keyboard.press("ArrowRight")
    expect(tab.locator(MARKS)).to_have_count(3)
    expect(tab.locator("#remarks li")).to_have_count(6)
    expect(tab.locator("#remarks")).to_contain_text("red: 2,1: </script><img src=x")
    expect(tab.locator("img")).to_have_count(0)
    assert hover(tab, 6, 2)[0] == "red's note: 6,2: foe"

    tab.keyboard.press("n")
    expect(tab.locator(MARKS).first).to_be_hidden()
    expect(tab.locator("#remarks")).to_be_hidden()
    tab.check("#annotated")
    expect(tab.locator(MARKS).first).to_be_visible()

    tab.select_option("#seat", "blue")
    expect(tab.locator(MARKS)).to_have_count(0)
    expect(tab.locator("#annotate")).to_be_hidden()


@pytest.mark.parametrize(
    ("rules", "start", "end"),
    [("drake", [3, 3], "6,4"), ("diplomacy", "par", "SPA/NC"), ("calhamer", "PAR", "BUR")],
)
def test_every_board_has_places_for_them(empire, visit, rules, start, end):
    seats = [player.name for player in find_ruleset(rules).seat((), {})][:2]
    notes = [{"at": start}, {"from": start, "to": end}, {"at": "NOWHERE"}]
    with Game.create("empire.db", rules, [f"{seat}:bot" for seat in seats], "1") as game:
        seat = next(seat for seat in game.referee_view()["awaiting"] if seat in seats)
        with suppress(BotFailed):
            converse(game, {"notes": notes}, None, seat=seat)
    empire("replay", "--as", seat, "--html", "game.html")
    tab = visit("game.html")
    expect(tab.locator(MARKS)).to_have_count(2)
    expect(tab.locator("#remarks li")).to_have_count(3)
