"""The page in a real browser. The fixture `visit` fails on any console message or request."""

import copy

import pytest

from empire import Game
from empire.ruleset import REGISTRY

from ..games import open_up, small_game
from ..scenes import SKIRMISH, computer_war, skirmish

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = "</script><img src=x onerror=alert(1)> &amp; ${x} \x1b[31m"
CITY = '<img src="x"> ]]> &lt;'


def drawn(tab):
    """What is on the board, whatever the order in which it came."""
    return sorted(
        tab.locator("#board > g > g > g").evaluate_all("all => all.map(n => n.outerHTML)")
    )


def on_screen(tab, x, y):
    """Where the middle of a square is."""
    script = """(board, [x, y]) => {
        const at = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
        return [at.x, at.y];
    }"""
    return tab.locator("#board").evaluate(script, [20 * x + 10, 20 * y + 10])


def hover(tab, x, y):
    tab.mouse.move(*on_screen(tab, x, y))
    return tab.locator("#note").inner_text().splitlines()


@pytest.mark.parametrize("rules", REGISTRY)
def test_the_slider_moves_and_the_seat_switches(empire, visit, rules):
    with open_up(small_game(rules, "empire.db"), 8) as game:
        seats = [player["name"] for player in game.players]
        game.say(seats[0], [seats[1]], "For your eyes")
    assert empire("replay", "--all", "--html", "game.html").code == 0
    tab = visit("game.html")
    first = drawn(tab)
    expect(tab.locator("#seat option")).to_have_text(["the referee", *seats])
    expect(tab.locator("#charts polyline")).to_have_count(2 * 2 * len(seats))

    tab.locator("#turn").fill("7")
    expect(tab.locator("#caption")).to_contain_text("Turn 8")
    assert drawn(tab) != first
    tab.locator("#turn").fill("0")
    assert drawn(tab) == first

    tab.keyboard.press("End")
    tab.select_option("#seat", seats[1])
    expect(tab.locator("#events")).to_contain_text("For your eyes")
    expect(tab.locator("#caption")).to_contain_text("Turn 9")


def test_the_publics_page_has_one_track_and_no_review_before_the_end(empire, visit):
    open_up(small_game("diplomacy", "empire.db"), 1).close()
    empire("replay", "--public", "--html", "game.html", "--at", "F1901M")
    tab = visit("game.html")
    expect(tab.locator("#seat option")).to_have_text(["the public"])
    expect(tab.locator("#caption")).to_contain_text("after Spring 1901 moves")
    expect(tab.locator("#review")).to_be_hidden()


def test_each_turn_shows_the_cities_and_the_tallies_of_that_turn(empire, visit):
    game = computer_war("empire.db", turns=40)
    empire("replay", "--html", "game.html")
    tab = visit("game.html")
    with game:
        for turn in (35, 3, 41):
            view = game.referee_view(turn)
            tab.locator("#turn").fill(str(turn - 1))
            for city in view["cities"][::2]:
                title = f"{city['name']}, {city['owner'] or 'neutral'} "
                assert any(line.startswith(title) for line in hover(tab, *city["at"]))
            red = [sum(it["owner"] == "red" for it in view[kind]) for kind in ("cities", "units")]
            cells = tab.locator("#standings tr").nth(1).locator("td").all_inner_texts()
            assert cells[1:] == [str(number) for number in red]


def test_a_seat_has_its_own_fog(empire, visit):
    skirmish("empire.db").close()
    empire("replay", "--all", "--html", "all.html")
    tab = visit("all.html")
    assert hover(tab, 11, 2) == ["blue infantry I2", "clear", "11,2"]
    tab.select_option("#seat", "red")
    assert hover(tab, 11, 2) == ["unexplored", "11,2"]
    assert hover(tab, 6, 2) == ["blue infantry", "clear", "6,2"]

    empire("replay", "--as", "red", "--html", "red.html")
    tab = visit("red.html")
    expect(tab.locator("#seat option")).to_have_text(["red"])


def test_play_pause_and_step(empire, visit):
    computer_war("empire.db", turns=6).close()
    empire("replay", "--html", "game.html", "--since", 2, "--at", 4, "--speed", 0.1)
    tab = visit("game.html")
    caption, play = tab.locator("#caption"), tab.locator("#play")
    expect(caption).to_have_text("Turn 4")
    tab.click("#forward")
    expect(caption).to_have_text("Turn 5")
    tab.keyboard.press("ArrowLeft")
    tab.click("#back")
    expect(caption).to_have_text("Turn 3")
    tab.keyboard.press("Home")
    tab.click("#back")
    expect(caption).to_have_text("Turn 2")

    tab.clock.install()
    play.click()
    expect(play).to_have_text("Pause")
    tab.clock.run_for(10_000)
    play.click()
    tab.clock.run_for(60_000)
    expect(caption).to_have_text("Turn 3")
    tab.select_option("#speed", "32")
    play.click()
    tab.clock.run_for(1000)
    expect(caption).to_have_text("Turn 7")
    expect(play).to_have_text("Play")


def test_zoom_and_pan(empire, visit):
    computer_war("empire.db", turns=1).close()
    empire("replay", "--html", "game.html")
    tab = visit("game.html")
    board = tab.locator("#board")
    fitted, under, corner = (
        board.get_attribute("viewBox"),
        on_screen(tab, 9, 9),
        on_screen(tab, 0, 0),
    )
    tab.mouse.move(*under)
    tab.mouse.wheel(0, -200)
    expect(board).not_to_have_attribute("viewBox", fitted)
    assert on_screen(tab, 9, 9) == pytest.approx(under, abs=2)
    assert on_screen(tab, 0, 0)[0] < corner[0] - 100

    tab.mouse.down()
    tab.mouse.move(under[0] + 90, under[1] - 40, steps=3)
    tab.mouse.up()
    assert on_screen(tab, 9, 9) == pytest.approx([under[0] + 90, under[1] - 40], abs=3)
    tab.click("#fit")
    expect(board).to_have_attribute("viewBox", fitted)


def test_markup_in_names_and_messages_stays_text(empire, visit):
    scenario = copy.deepcopy(SKIRMISH)
    scenario["cities"][0]["name"] = CITY
    with Game.create("empire.db", players=["red", "blue"], scenario=scenario) as game:
        game.say("blue", ["red"], MARKUP)
    empire("replay", "--as", "red", "--html", "game.html")
    tab = visit("game.html")
    tab.keyboard.press("End")
    expect(tab.locator("#events")).to_contain_text(MARKUP.replace("\x1b", r"\x1b"))
    assert hover(tab, 1, 1)[0] == f"{CITY}, red port"
    assert CITY in tab.locator("#board text").all_text_contents()
    assert tab.locator("img, image").count() == 0

    empire("map", "--as", "red", "--svg", "map.svg")
    tab = visit("map.svg")
    assert CITY in tab.locator("text").all_text_contents()
    assert tab.locator("img, image, parsererror").count() == 0
