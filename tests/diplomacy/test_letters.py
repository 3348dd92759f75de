"""Orders as they arrive by mail."""

import random
from pathlib import Path

import pytest

from empire import BadInput, Game, MalformedOrder, OrderRefused, Simulation
from empire.play.batch import MAX_LETTER

from ..games import POWERS
from .cases import scene

LETTER = """\
Subject: Game 42

Hi Sam,

Orders for Spring 1901:
1. A Par - Bur, A Mar S A Par - Bur
2. The fleet at Brest move to Mid-Atlantic Ocean.

Thanks, Anna

On Monday, Sam wrote:
> Fall 1900
> Please send your orders.
"""
EVERYONES = """\
Spring 1901
France:
A Par - Bur
end
ENGLAND
A Liv - Yor, F Lon - Nth
Germany: A Mun - Ruh
"""


@pytest.fixture
def game():
    with Game.create(None, "diplomacy", POWERS, seed="1") as game:
        yield game


def orders(game, seat="france"):
    return game.view(seat)["orders"]


def test_a_letter_gives_its_orders_and_lists_the_rest(empire):
    empire("new", "--rules", "diplomacy", "-p", "france", "-p", "italy")
    Path("letter.txt").write_text(LETTER, "utf-16", newline="\r\n")
    reply = empire("order", "--as", "france", "--file", "letter.txt", "--json").json
    assert [each["line"] for each in reply["passed_over"]] == [1, 3, 9, 11, 12, 13]
    given = empire("view", "--as", "france", "--json").json["orders"]
    assert given == ["A PAR - BUR", "A MAR S A PAR - BUR", "F BRE - MAO"]
    assert "line 3: 'Hi Sam,'" in empire("order", "--as", "france", "--file", "letter.txt").out


@pytest.mark.parametrize(
    "prose",
    [
        *("Greetings from London", "I'm off to Paris for the weekend, so may be slow.", "-- "),
        *("Date: Mon, 3 Mar 2025 10:00 -0500", "From: Anna <anna@war-games.example>", "England"),
        *("Subject: Re: Fall 1900 results", "> Orders for Fall 1901 are due.", "Jean-Paul"),
        *("See you in Fall 1901!", "I hope Germany doesn't go to Burgundy.", "Summer", "Moves:"),
    ],
)
def test_prose_is_passed_over(game, prose):
    result = game.order("france", letter=["A Par - Pic", prose])
    assert result["passed_over"] == [{"index": 1, "text": prose}]
    assert orders(game) == ["A PAR - PIC"]


@pytest.mark.parametrize(
    "slip",
    [
        *("A Mar - Spian", "A Mra - Spa", "A Mra - Sap", "Mra-Sap", "Mar to Spian", "F Bre"),
        *("Mar supprots Par", "> 3) F Bre - Atlantis", "Please move my army in Paris to Burgundy"),
        *("all units hold", "build two fleets", "- Bur", "via convoy", "I vote for a draw"),
        *("Brest fleet to the channel", "F Bre H, A Mar - Spian", "x " * 6000),
    ],
    ids=lambda slip: slip[:20],
)
def test_what_looks_like_an_order_is_never_passed_over(game, slip):
    with pytest.raises(MalformedOrder) as caught:
        game.order("france", letter=["Hello", "A Par - Pic", slip], keep_going=True)
    assert (caught.value.index, orders(game)) == (2, [])


def test_prose_alone_typed_or_past_the_limit_is_refused(game):
    for typed, letter in [
        ((), ["Hello", "Goodbye"]),
        (("Hello",), ["A Par H"]),
        ((), ["Hello", *["A Par H"] * (MAX_LETTER // 8)]),
    ]:
        with pytest.raises(MalformedOrder, match="hello"):
            game.order("france", *typed, letter=letter)


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("The army at Yorkshire support move to London from Wales.", ["A YOR S A WAL - LON"]),
        ("The army at Yorkshire support hold to Wales.", ["A YOR S A WAL"]),
        ("The fleet at North Sea convoy to Norway from Yorkshire.", ["F NTH C A YOR - NWY"]),
        ("The army at Yorkshire move to Norway via convoy. (fail)", ["A YOR - NWY VIA"]),
        ("The army at Wales move to London via land.", ["A WAL - LON"]),
        ("> > (1) Wal - Lon, 2. Yor H and Nth H.", ["A WAL - LON", "A YOR H", "F NTH H"]),
        ("A Wal, Lon", ["A WAL - LON"]),
        ("England, Spring 1901: A Wal - Liv", ["A WAL - LVP"]),
        ("F Ion - Tyr", ["F ION - TYS"]),
        ("F Ion - Tyr; cancel Ion; F Nth C A Yor - Nor", ["F NTH C A YOR - NWY"]),
    ],
)
def test_a_line_means_what_its_writer_did(typed, means):
    with scene("E: A YOR, A WAL, F NTH, F ION") as game:
        game.order("england", typed)
        assert orders(game, "england") == means


def test_a_name_with_two_legal_readings_is_refused():
    with scene("E: F NTH") as game, pytest.raises(MalformedOrder, match=r"NWG.*NWY"):
        game.order("england", "F Nth - Nor")


def test_a_list_of_builds_shares_its_verb():
    with scene("E: F NTH", phase="W1901A") as game:
        game.order("france", "Autumn 1901, Builds", "Build A Par, F Bre", "Do not use build order.")
        assert orders(game) == ["A PAR B", "F BRE B", "WAIVE"]


@pytest.mark.parametrize(
    "heading",
    [
        *("Spring 1901", "S1901M", "S01", "France (Spring 1901):", "France - Spring '01"),
        *("Subject: Spring 1901 orders", "Sorry that my Spring 1901 orders are late.", "Spring"),
        *("Fall 1902", "Fall 1901 retreats", "> Spring 1901"),
    ],
)
def test_orders_for_another_phase_are_refused_whole(game, heading):
    game.advance()
    with pytest.raises(OrderRefused, match="F1901M") as caught:
        game.order("france", letter=[heading, "> A Par - Bur", "end"], keep_going=True)
    assert (caught.value.code, orders(game)) == ("wrong-phase", [])
    game.order("france", letter=["Fall 1901", "A Par - Bur"])
    assert orders(game) == ["A PAR - BUR"]


def test_a_reply_outweighs_what_it_quotes(game):
    game.order("france", letter=["A Par - Pic", "I wrote:", "> A Par - Bur", "> F Bre H"])
    assert orders(game) == ["F BRE H", "A PAR - PIC"]


def test_a_seat_cannot_order_for_another(game):
    with pytest.raises(OrderRefused) as caught:
        game.order("france", letter=["Hello", "Germany:", "A Mun - Bur"])
    assert (caught.value.code, caught.value.index) == ("not-your-power", 1)
    assert (caught.value.passed_over[0]["text"], orders(game, "germany")) == ("Hello", [])


@pytest.mark.parametrize("flags", [(), ("--all",)])
def test_the_host_gives_every_powers_orders_at_once(empire, flags):
    empire("new", "--rules", "diplomacy", "-p", "france", "-p", "england", "-p", "germany")
    Path("all.txt").write_text(EVERYONES)
    assert empire("order", *flags, "--file", "all.txt", "end").code == 0
    view = empire("view", "--all", "--json").json
    assert (view["phase"], view["units"]["ENGLAND"]) == ("F1901M", ["A YOR", "F EDI", "F NTH"])
    assert empire("audit").code == 0
    assert empire("order", *flags, "--file", "all.txt", "--json").json["error"]["index"] == 0


def test_no_order_of_the_hosts_falls_into_the_next_phase(game):
    for seat in set(POWERS) - {"france"}:
        game.order(seat, "end")
    game.order(None, letter=[*EVERYONES.splitlines()[1:], "end"])
    view = game.referee_view()
    assert (view["phase"], view["orders"], len(view["awaiting"])) == ("F1901M", {}, 7)
    assert "A RUH" in view["units"]["GERMANY"]


def test_the_host_must_say_whose_orders_they_are(game):
    with pytest.raises(BadInput, match="no heading"):
        game.order(None, letter=["A Par - Bur", "Germany: A Mun H"])
    with Game.create(None, options={"size": "20x20"}) as other, pytest.raises(BadInput):
        other.order(None, "end")


@pytest.mark.parametrize("rules", ["diplomacy", "calhamer"])
def test_a_shuffled_letter_is_given_or_refused(rules):
    dice, start = random.Random(0), Simulation.create(rules, POWERS, "1")
    lines = (LETTER + EVERYONES + "draw with italy\nresign\nF Nor S Nor - Gulf").splitlines()
    words, codes = [*" ".join(lines).split(), *">:;,|("], set()
    for _ in range(400):
        letter = dice.choices(lines, k=5)
        letter[dice.randrange(5)] = " ".join(dice.choices(words, k=dice.randrange(5)))
        try:
            start.copy().order(dice.choice(["france", None]), letter=letter, keep_going=True)
            codes.add(None)
        except (OrderRefused, BadInput) as error:
            codes.add(error.code)
    assert {None, "bad-syntax", "wrong-phase", "seat-needed"} <= codes


def test_three_short_names_are_settled_together():
    scenario = {"phase": "S1901M", "units": {"ENGLAND": ["F NAO"], "FRANCE": ["F NTH"]}}
    with Game.create(None, "diplomacy", ["england"], scenario=scenario) as game:
        game.order("england", "F Nor S Nor - Nor")
        assert game.view("england")["orders"] == ["F NAO S F NTH - NWG"]


@pytest.mark.parametrize("letter", [["F Lon - Nth"], ["Hi,", "F Lon - Nth", "end"]])
def test_an_end_typed_beside_a_letter_comes_after_it(letter):
    with Game.create(None, "diplomacy", ["england"], "1") as game:
        game.play_ai()
        game.order("england", "end", letter=letter)
        view = game.view("england")
    assert (view["phase"], view["orders"], "england" in view["awaiting"]) == ("F1901M", [], True)
    assert "F NTH" in view["units"]["ENGLAND"]
