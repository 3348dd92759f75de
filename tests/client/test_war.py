"""Deluxe by keys and mouse."""

from textual.events import MouseScrollDown

from empire import Game
from empire_cli.client.chair import Chair

from ..scenes import skirmish
from .keyboard import PATH, client, driven, elsewhere, units, view

HARBOUR = {
    "map": ["....~~~~....", "....~~~~....", "....~~~~....", "....~~~~...."],
    "cities": [
        {"at": [3, 1], "owner": "red", "name": "Avon"},
        {"at": [11, 3], "owner": "blue"},
    ],
    "units": [
        {"type": "transport", "owner": "red", "at": [3, 1], "hits": 2},
        {"type": "infantry", "owner": "red", "at": [3, 1]},
        {"type": "infantry", "owner": "red", "at": [0, 3]},
        {"type": "destroyer", "owner": "red", "at": [4, 3]},
        {"type": "fighter", "owner": "red", "at": [0, 0]},
    ],
}


def harbour():
    Game.create(PATH, players=["red", "blue"], seed="harbour", scenario=HARBOUR).close()


@driven
async def test_set_up_moves_a_fight_undo_quitting_and_resuming():
    async with client() as keys:
        assert "A new game" in keys.text
        await keys.press("tab", "tab", *"20x20", "tab", "2")
        await keys.press("tab", *"ann", "tab", "tab", "enter", *["down"] * 3, "enter")
        await keys.press("tab", "enter", "up", "enter", "tab", "enter", "down", "enter")
        await keys.press("tab", "tab", "enter", "up", "enter")
        assert "Turn 1: your move, ann." in await keys.press("ctrl+s")
        start = view("ann")
        assert (len(start["map"]), start["players"][1]) == (20, {"name": "blue", "kind": "easy"})
        assert start["seats"][0] == {
            "name": "ann",
            "color": "yellow",
            "production": 85,
            "combat": 115,
            "out": False,
        }

        assert "has built infantry I1" in await keys.press("E")
        city = next(city for city in start["cities"] if not city["owner"])
        await keys.press("z")
        assert not units("ann")
        await keys.press("Z")
        vi = dict(zip([(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)], "ykuh.lbjn", strict=True))

        def toward_the_city():
            gaps = [to - at for to, at in zip(city["at"], units("ann")["I1"]["at"], strict=True)]
            return vi[tuple((gap > 0) - (gap < 0) for gap in gaps)]

        await keys.press(toward_the_city(), "e")
        before = view("ann")
        assert before["units"][0]["at"] != next(c["at"] for c in start["cities"] if c["owner"])
        attack = toward_the_city()
        assert "I1 beats the neutral city" in await keys.press(attack)
        assert view("ann") == before
        await keys.press(attack, "escape")
        assert "I1" not in units("ann")
        assert "Took back: move I1" in await keys.press("z")
        assert view("ann") == before
        await keys.press("q")
        assert keys.app.return_code == 0

    async with client() as keys:
        assert f"Turn {before['turn']}: your move, ann." in keys.text
        assert "I1 infantry" in keys.text
        await keys.press("Z")
        assert "I1" not in units("ann")
    with Game.open(PATH) as game:
        assert game.audit()["ok"]


@driven
async def test_each_set_of_keys_moves_in_all_eight_directions():
    field = {"map": ["." * 9] * 9, "cities": [{"at": [8, 8], "owner": "blue"}]}
    field["units"] = [{"type": "infantry", "owner": "red", "at": [2, 2]}]
    Game.create(PATH, players=["red", "blue"], undo="free", scenario=field).close()
    around = [[x, y] for y in (1, 2, 3) for x in (1, 2, 3) if (x, y) != (2, 2)]
    arrows = ["home", "up", "pageup", "left", "right", "end", "down", "pagedown"]
    async with client("red") as keys:
        for names in (arrows, "78946123", "ykuhlbjn"):
            for name, at in zip(names, around, strict=True):
                await keys.press(name)
                assert units()["I1"]["at"] == at, name
                await keys.press("z")


@driven
async def test_the_cursor_goes_to_the_next_unit_and_a_fight_takes_two_keys():
    skirmish(PATH).close()
    async with client("red") as keys:
        assert "I1 infantry" in keys.text
        assert "e  75% blue infantry" in await keys.press("right")
        assert "with chance 3/4 (75.0%)" in await keys.press("right")
        await keys.press("escape", "right")
        assert units()["A1"]["moves"] == 2
        assert "A1 attacks blue infantry at 6,2" in await keys.press("enter")


@driven
async def test_a_route_is_shown_before_it_is_taken_and_the_mouse_does_the_same():
    skirmish(PATH, undo="free").close()
    async with client("red") as keys:
        shown = await keys.press("g", "l", "l", "l")
        assert "Send I1 where? 3 steps." in shown
        assert shown.count(".o") == 2
        assert units()["I1"]["standing"] is None
        await keys.press("enter")
        assert units()["I1"]["standing"] == "goto 4,2"
        await keys.press("z")

        assert "A1 armor" in await keys.click(5, 2)
        await keys.click(4, 1)
        assert units()["A1"]["at"] == [4, 1]
        assert "Send A1 where?" in await keys.click(9, 1)
        await keys.click(9, 1)
        assert (units()["A1"]["at"][0], units()["A1"]["moves"]) == (5, 0)
        assert "Rally point" in await keys.click(1, 1, button=3)


@driven
async def test_the_map_scrolls_and_the_minimap_leads_across_it():
    Game.create(PATH, seed="wide", options={"size": "120x80"}).close()
    async with client() as keys:
        assert "@<" in keys.text
        await keys.pilot.click("Minimap", (0, 0))
        await keys.press("Y")
        assert "0,0 unexplored" in keys.text
        assert "@<" not in keys.text
        assert "32,32" in await keys.press(*"NNNN")
        assert "\n 32 " in keys.text
        assert "\n  0 " not in keys.text
        chart = keys.app.screen.query_one("MapView")
        top = chart.window.ys[0]
        keys.app.post_message(MouseScrollDown(None, 9, 9, 0, 1, 0, False, False, False))
        await keys.settle()
        assert keys.text.splitlines()[2].split()[0] == str(top + 3)


@driven
async def test_the_menus_give_standing_orders():
    harbour()

    async def order(unit, *presses):
        keys.app.screen.select(unit)
        await keys.press("enter", *presses)
        return units()[unit]["standing"]

    async with client("red") as keys:
        assert await order("T1", "r") == "wait repaired"
        await order("T1", "l")
        assert units()["I1"]["aboard"] == "T1"
        assert await order("T1", "t") == "wait full"
        assert await order("T1", "f", "enter", *"lllll", "enter") == "ferry 3,1 8,1"
        assert await order("D1", "e", "enter") == "escort T1"
        assert (await order("I2", "p", *"kkk", "enter")).startswith("patrol")
        assert await order("I2", "s") == "sentry"
        assert await order("I2", "d") == "delegate"
        assert await order("I2", "d") is None
        assert await order("I2", "h") == "home"
        await order("F1", "D", "n")
        assert "F1" in units()
        await keys.press("enter", "D", "y")
        assert "F1" not in units()


@driven
async def test_the_menus_for_cities_and_groups():
    harbour()

    def avon():
        return view()["cities"][0]

    async with client("red") as keys:
        assert "Avon builds" in await keys.press("p")
        await keys.press("d")
        assert avon()["building"] == "destroyer"
        await keys.press("c", "enter", "r", "h", "h", "enter")
        assert avon()["rally"] == [1, 1]
        await keys.press("c", "enter", "o", "a", "t", "s")
        assert avon()["rally"] is None
        assert view()["idle"] == ["T1", "D1", "F1"]
        await keys.press("a", "b", "enter", "enter", "w")
        assert view()["idle"] == ["T1", "I1", "D1", "F1"]
        await keys.press("a", "y", "d", "i")
        assert "D1" not in view()["idle"]
        await keys.press("a", "d")
        assert avon()["delegated"]
        await keys.press("a", "r")
        assert not avon()["delegated"]
        assert "still to order" in await keys.press("e")
        await keys.press("enter")
        assert view()["awaiting"] == ["red"]
        assert "blue wins" in await keys.press("a", "R", "y")


@driven
async def test_news_jumps_to_its_square_and_the_pages_open():
    skirmish(PATH).close()
    elsewhere("red", "end")
    async with client("red") as keys:
        assert "waiting for blue" in keys.text
        elsewhere("blue", "move I1 w", "end")
        assert "Turn 2: your move, red." in await keys.notice()
        assert "News: Enter jumps" in await keys.press("m")
        await keys.press("enter")
        assert keys.app.screen.cursor == (5, 2)
        await keys.press("H")
        await keys.pilot.click("#news", (3, 0))
        await keys.settle()
        assert keys.app.screen.cursor == (5, 2)
        assert "of the world explored" in await keys.press("r")
        assert "end turns until needed" in await keys.press("escape", "question_mark")
        assert "The master would" in await keys.press("escape", "i")
        await keys.press("escape", "colon")
        assert "red has no unit I9. `:units` lists them." in await keys.enter("skip I9")


@driven
async def test_taking_a_city_asks_what_it_builds():
    scene = {"map": ["." * 9] * 3, "cities": [{"at": [8, 1], "owner": "blue"}]}
    scene["cities"].append({"at": [1, 1], "name": "Crewe"})
    scene["units"] = [{"type": "armor", "owner": "red", "at": [0, 1]}]
    options = {"combat.red": "advantage-3"}
    Game.create(PATH, players=["red", "blue"], seed="1", options=options, scenario=scene).close()
    async with client("red") as keys:
        assert "Crewe builds" in await keys.press("l", "l")
        await keys.press("f")
        assert view()["cities"][0]["building"] == "fighter"


@driven
async def test_an_order_meant_for_a_turn_that_has_ended_is_not_given():
    skirmish(PATH).close()
    async with client("red") as keys:
        await keys.press("e")  # under a menu, the client does not look at the file
        elsewhere("red", "end")
        elsewhere("blue", "end")
        assert "The turn has ended meanwhile" in await keys.press("e")
        assert (view()["turn"], view()["awaiting"]) == (2, ["red"])


def test_the_news_that_a_chair_keeps_is_the_news_in_the_log():
    with skirmish(PATH, players=["red", "blue:standard"]) as game:
        chair = Chair(game, PATH, "red")
        for deed in (
            "move I1 e",
            "auto",
            "undo",
            "move A1 e",
            "skip I1",
            "say",
            "undo",
            "end",
            "undo",
        ):
            if deed == "say":
                with Game.open(PATH) as other:
                    other.say("blue", ["red"], "Truce?")
                continue
            chair.undo() if deed == "undo" else chair.order(deed)
            assert (chair.view, chair.news) == (game.view("red"), game.news("red")), deed


@driven
async def test_waiting_does_not_stop_for_news_that_was_told_already():
    scene = {"map": ["." * 14] * 3, "cities": [{"at": [13, 1], "owner": "blue"}]}
    scene["cities"] += [{"at": [0, 1], "owner": "red"}, {"at": [4, 1], "name": "Crewe"}]
    scene["units"] = [{"type": "infantry", "owner": "red", "at": [2, 1]}]
    Game.create(PATH, players=["red", "blue:easy"], seed="1", scenario=scene).close()

    def message():
        return " ".join(keys.text.splitlines()[-3:-1])

    async with client() as keys:
        await keys.press("g", "L", "enter")
        assert "Found the neutral city of Crewe" in message()
        await keys.press("tab", "g", "tab")  # troops are offered a city to take before their own
        assert keys.app.screen.cursor == (4, 1)
        await keys.press("escape", "E")
        assert view()["turn"] == 7
        assert "has built infantry I2" in message()
