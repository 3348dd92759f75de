"""Terminals that will not do, files that will not open, and text that tries to be more."""

import copy
import sys

import pytest

from empire import BadInput, Game, GameBusy
from empire_cli.client.app import Client

from ..scenes import SKIRMISH, skirmish
from ..terminal import EMPIRE, on_a_terminal, typed_on_a_terminal
from .keyboard import PATH, client, driven, view

MARKUP = "[@click=app.quit][b]x[/]"


def test_without_a_terminal(empire):
    reply = empire("play", "--json")
    assert (reply.code, reply.json["error"]["code"]) == (2, "no-terminal")
    assert "needs a terminal" in reply.err
    assert not PATH.exists()


def test_a_small_or_dumb_terminal():
    assert on_a_terminal("play", size=(10, 40)) == (
        "The terminal is 40x10, and the client needs 72x20. Enlarge the window.\n"
    )
    assert "needs a terminal" in on_a_terminal("play", TERM="dumb")


@driven
async def test_a_terminal_that_shrinks_takes_no_orders_until_it_grows():
    skirmish(PATH).close()
    before = view()
    async with client("red") as keys:
        await keys.pilot.resize_terminal(60, 15)
        assert "The terminal is 60x15" in await keys.press("l")
        await keys.pilot.resize_terminal(72, 20)
        await keys.settle()
        assert "I<" in keys.text
    assert view() == before


def test_keys_typed_ahead_on_a_real_terminal_go_where_they_were_meant():
    skirmish(PATH).close()
    code, written = typed_on_a_terminal(
        [*EMPIRE, "play", "--as", "red", "--json"], b"I1", b"paatseq"
    )
    assert code == 0
    assert '{"game":"empire.db","rules":"deluxe","turn":1,"awaiting":["blue"]' in written
    assert view()["cities"][0]["building"] == "armor"
    assert {unit["standing"] for unit in view()["units"]} == {"sentry"}


def test_a_fault_shows_no_traceback_or_local_value():
    skirmish(PATH).close()
    script = (
        "from empire_cli.client import chair, play_seat\n"
        "chair.Chair.status = lambda chair, secret='hidden': 1 / 0\n"
        "try: play_seat('empire.db', 'red')\n"
        "except ZeroDivisionError: print('raised')\n"
    )
    _, written = typed_on_a_terminal([sys.executable, "-c", script], b"I1", b"r")
    assert "raised" in written
    assert "hidden" not in written
    assert "Traceback" not in written


def test_a_file_or_a_seat_that_will_not_do():
    def refusal(seat, **settings):
        with pytest.raises(BadInput) as caught:
            Client(PATH, seat, **settings)
        return caught.value.code

    assert refusal("red") == "no-such-file"
    skirmish(PATH, players=["red:easy", "blue:easy"]).close()
    assert refusal("green") == "unknown-seat"
    assert refusal(None, may_set_up=True) == "seat-needed"
    PATH.write_text("a shopping list")
    assert refusal(None, may_set_up=True) == "not-a-game"


@driven
async def test_an_export_can_be_looked_at_but_not_played():
    export = PATH.with_suffix(".jsonl")
    with skirmish() as game:
        game.export(export)
    async with client("red", export) as keys:
        assert "is an export" in await keys.press("l")


@driven
async def test_a_computer_that_cannot_play_leaves_the_order_standing(monkeypatch):
    def play_ai(game):
        raise GameBusy("busy", "It is in use. Try again.")

    skirmish(PATH, players=["red", "blue:easy"]).close()
    monkeypatch.setattr(Game, "play_ai", play_ai)
    async with client("red") as keys:
        shown = " ".join((await keys.press("e", "e")).split())
    assert "waiting for blue" in shown
    assert "The order stands" in shown
    assert "`:ai`" in shown


@driven
async def test_a_faulty_set_up_says_why_and_keeps_what_was_typed():
    async with client("ann") as keys:
        assert "You asked to play as 'ann'" in await keys.press("enter")
    async with client() as keys:
        await keys.press("tab", "tab")
        assert "from 20x20 to 200x150." in await keys.enter("9x9")
        await keys.press("tab", "tab")
        assert f"'{MARKUP}' cannot name a seat" in await keys.enter(MARKUP)
        assert "9x9" in keys.text
    assert not PATH.exists()


@driven
async def test_markup_and_escape_codes_show_as_text():
    scenario = copy.deepcopy(SKIRMISH)
    scenario["cities"][0]["name"] = MARKUP
    with Game.create(PATH, players=["red", "blue"], scenario=scenario) as game:
        game.say("blue", ["red"], "[red]\x1b[2J\x9b\a[/nothing]")
    message = r"[red]\x1b[2J\x9b\x07[/nothing]"
    async with client("red", size=(140, 30)) as keys:
        assert keys.text.count(message) == 2
        assert message in await keys.press("m")
        assert f"{MARKUP} builds" in await keys.press("escape", "p")
        assert f"{MARKUP} (1,1) builds armor" in await keys.press("a")
        assert MARKUP in await keys.press("c")
        assert f"1,1 {MARKUP}" in await keys.press("enter", "escape")
        for word, wanted in (("news", message), ("cities", MARKUP), ("[/b]", "[/b]")):
            await keys.press("colon")
            await keys.enter(word)
            assert wanted in keys.text
            assert keys.text.replace("\n", "").isprintable()
            await keys.press("escape")
