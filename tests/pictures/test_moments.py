"""Getting to a moment in a real browser: by a link, an event, the keys, or a finger."""

import re

import pytest

from empire import Game
from empire_cli.drake import picture as drake
from empire_cli.pictures.painting import Layer, painter_for

from ..deluxe.drawn import scenario
from ..games import open_up, small_game
from ..scenes import skirmish
from ..test_docs import ROOT
from .reading import reel
from .test_browser import expect, hover, on_screen

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True}


@pytest.fixture
def battle(empire):
    """Red's armor attacks at 6,2 in turn 1, between two messages. Turn 2 is under way."""
    with skirmish("empire.db") as game:
        game.order("red", "move I1 e", "move A1 e")
        game.say("red", ["blue"], "Sorry")
        game.order("red", "end force")
        game.order("blue", "end force")
        game.order("red", "move I1 s")
        [fight] = game.log("red", kind="attacked")
    empire("replay", "--all", "--html", "game.html")
    return fight


def state(tab):
    return [
        tab.inner_text("#caption"),
        tab.input_value("#seat"),
        pytest.approx([float(n) for n in tab.get_attribute("#board", "viewBox").split()], abs=2),
    ]


def is_in_the_middle(tab, x, y):
    box = tab.locator("#board").bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    return on_screen(tab, x, y) == pytest.approx(middle, abs=2)


def test_a_link_and_back_return_to_a_moment(battle, visit):
    tab = visit("game.html")
    trail = [state(tab)]
    tab.click("#forward")
    trail.append(state(tab))
    tab.keyboard.press("End")
    trail.append(state(tab))
    tab.select_option("#seat", "red")
    tab.keyboard.press("+")
    tab.keyboard.press("d")
    tab.wait_for_url("**/*#turn=end&seat=red&camera=*")
    link, there = tab.url, state(tab)
    assert there[:2] == ["Turn 2 (so far)", "red"]

    for caption, seat, camera in reversed(trail):
        tab.go_back()
        expect(tab.locator("#seat")).to_have_value(seat)
        expect(tab.locator("#caption")).to_have_text(caption)
        assert state(tab)[2].expected == camera
    now = state(visit("game.html", link[link.index("#") :]))
    assert [*now[:2], now[2].expected] == there
    assert state(visit("game.html", "#turn=x&seat=nobody&camera=1,,-3"))[:2] == trail[0][:2]


def test_a_fight_is_told_once_and_in_order_and_leads_to_its_square(battle, visit):
    tab = visit("game.html", "#turn=2")
    events = tab.locator("#events li")
    expect(events).to_contain_text([battle["text"], "red to blue: Sorry"])
    expect(events).to_have_count(2)
    events.first.click()
    assert is_in_the_middle(tab, 6, 2)
    expect(tab.locator("#spot")).to_have_attribute("transform", "translate(130 50)")
    result = f"{'won' if battle['won'] else 'lost'}, with a chance of {battle['chance']:.0%}"
    assert hover(tab, 6, 2)[0] == f"red armor A1 attacked blue infantry I1 and {result}"
    assert not any("attacked" in line for line in hover(tab, 5.4, 1.5))


def test_the_keys_outlast_a_click_but_yield_to_tab(battle, visit):
    tab = visit("game.html")
    caption, play = tab.locator("#caption"), tab.locator("#play")
    tab.select_option("#speed", "0.5")
    for control in ("#closer", "#seat", "#speed", "#turn"):
        tab.locator(control).dispatch_event("pointerdown")
        tab.focus(control)
        before = state(tab)
        tab.keyboard.press("ArrowRight")
        expect(caption).to_have_text("Turn 2")
        tab.focus(control)
        tab.keyboard.press(" ")
        expect(play).to_have_text("Pause")
        tab.keyboard.press("Home")
        assert [*state(tab)[:2], state(tab)[2].expected] == before
    left = on_screen(tab, 0, 0)[0]
    tab.keyboard.press("Shift+ArrowRight")
    assert on_screen(tab, 0, 0)[0] < left - 50
    tab.keyboard.press("Tab")
    tab.focus("#seat")
    tab.keyboard.press("ArrowDown")
    expect(tab.locator("#seat")).to_have_value("red")


def test_another_seat_is_never_shown_as_darkness(battle, visit):
    tab = visit("game.html", "#seat=blue&camera=240,60,100")
    assert is_in_the_middle(tab, 11.5, 2.5)
    tab.select_option("#seat", "the referee")
    assert is_in_the_middle(tab, 11.5, 2.5)
    tab.select_option("#seat", "red")
    assert hover(tab, 1, 1)[0] == "Avon, red port"


def test_a_later_start_has_its_news_and_each_turn_starts_at_the_top(empire, visit):
    open_up(small_game("diplomacy", "empire.db"), 2).close()
    empire("replay", "--all", "--since", 2, "--html", "game.html")
    tab = visit("game.html")
    expect(tab.locator("#caption")).to_contain_text("after Spring 1901")
    events = tab.locator("#events")
    events.locator("button").last.click()
    assert events.evaluate("list => list.scrollTop") > 0
    expect(tab.locator("#spot")).to_be_visible()
    tab.keyboard.press("ArrowRight")
    assert events.evaluate("list => [list.scrollTop, list.scrollHeight > 400]") == [0, True]


@pytest.mark.parametrize("visit", [PHONE], indirect=True)
def test_a_phone_has_room_for_the_slider_and_the_events_and_forgives_a_tap(battle, visit):
    tab = visit("game.html", "#turn=2")
    assert tab.locator("#turn").bounding_box()["width"] > 300
    assert tab.evaluate("document.documentElement.scrollWidth") == 360
    for part in ("#board", "#events li >> nth=0"):
        expect(tab.locator(part)).to_be_in_viewport(ratio=0.99)
    x, y = on_screen(tab, 1, 1)
    finger = tab.context.new_cdp_session(tab)
    for kind, points in [
        ("touchStart", [{"x": x, "y": y}]),
        ("touchMove", [{"x": x + 2, "y": y + 1}]),
        ("touchEnd", []),
    ]:
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(tab.locator("#note")).to_be_visible()
    expect(tab.locator("#note")).to_contain_text("Avon")
    tab.mouse.move(x, y)  # which, unlike a finger, the browser itself never steadies
    tab.mouse.down()
    tab.mouse.move(x + 1, y)
    expect(tab.locator("#note")).to_be_visible()
    tab.mouse.up()
    tab.locator("#events button").first.tap()
    assert is_in_the_middle(tab, 6, 2)
    tab.locator("#chances svg").first.tap()
    expect(tab.locator("#chances .reading")).to_be_visible()


def test_a_laden_ship_differs_from_an_empty_one():
    view = open_up(small_game("drake"), 1).referee_view()
    ship = {"id": "M1", "type": "merchant", "owner": "red", "at": [0, 0], "aboard": None}
    ship |= {"goods": {}, "bomb": False}
    rider = ship | {"id": "P9", "type": "population", "aboard": "M1"}

    def shape(*units):
        marks = drake.paint(view | {"units": list(units)}, []).marks
        return next(mark.shape for mark in marks if mark.note.startswith("red merchant"))

    assert shape(ship) != shape(ship, rider) == shape(ship | {"goods": {"oil": 1}})


def test_no_order_is_drawn_over_a_provinces_name():
    *_, frame, _ = open_up(small_game("diplomacy"), 1).replay(None)
    marks = painter_for("diplomacy").paint(frame["view"], frame["news"]).marks
    arrows = [mark.layer for mark in marks if " - " in mark.note]
    assert max(arrows) < Layer.NAMES


@pytest.mark.parametrize("rules", ["deluxe-duel", "drake-earth", "diplomacy"])
def test_the_review_gives_its_values_and_leads_to_its_moments(empire, visit, rules):
    path = ROOT / f"replays/{rules}.jsonl.gz"
    with Game.open(path) as game:
        seat = game.players[0]["name"]
        review = game.review(seat)
    last = max(review["turning_points"], key=lambda each: (each["at"] is not None, each["turn"]))
    since = last["turn"] - 1
    empire("replay", "-g", path, "--as", seat, "--since", since, "--html", "game.html")
    tab = visit("game.html")

    tab.locator("#chances svg").first.hover(position={"x": 25, "y": 50})
    [chance] = [each["chance"] for each in review["chances"] if each["turn"] == since]
    title, *values = tab.inner_text("#chances .reading").lower().splitlines()
    assert title == f"turn {since}"
    assert sorted(values) == sorted(f"{name} {round(100 * p)}%" for name, p in chance.items())

    tab.locator("#turning li", has_text=last["text"]).click()
    expect(tab.locator("#caption")).to_have_text(re.compile(rf"Turn {last['turn']}\b"))
    expect(tab.locator("#spot")).to_be_visible()
    assert isinstance(last["at"], str) or is_in_the_middle(tab, *last["at"])


def test_a_mistake_leads_to_its_square_and_is_its_seats_secret(empire, visit):
    with Game.create("empire.db", players=["red", "blue"], scenario=scenario("~ T b ~")) as game:
        game.order("red", "move T1 e", "end force")
        first = game.review("red")["mistakes"][0]
    empire("replay", "--all", "--html", "game.html")
    tab = visit("game.html", "#turn=end")
    tab.locator("#mistakes li", has_text=first["text"]).click()
    expect(tab.locator("#caption")).to_have_text("Turn 1")
    assert is_in_the_middle(tab, *first["at"])
    tab.select_option("#seat", "blue")
    expect(tab.locator("#mistakes")).not_to_contain_text(first["text"])
    empire("replay", "--as", "blue", "--html", "blue.html")
    assert first["text"] not in reel("blue.html")["events"]
