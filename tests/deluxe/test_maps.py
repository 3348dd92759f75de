"""Maps of one's own: text grids, dealt starts, names, seats, goals, and those that are shipped."""

import random
from pathlib import Path

import orjson
import pytest

from empire import BadInput, Game, Simulation
from empire.deluxe.known.names import city_name
from empire.deluxe.scenarios import SUMMARIES
from empire.ruleset import LEVELS

from ..tampering import sql

GRID = "~~~~~~~\n~1.&*.~\n~.^=:2~\n~~~~~~~\n"
ROWS = GRID.split()


def start(scenario, *players, seed="1", **settings):
    return Simulation.create(players=players, seed=seed, scenario=scenario, **settings)


def drawn(text, *players, **settings):
    Path("grid.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
    return start("grid.txt", *players, **settings)


def owners(game):
    return {tuple(city["at"]): city["owner"] for city in game.referee_view()["cities"]}


def seats(game):
    return [f"{player['name']}:{player['kind']}" for player in game.players]


def refusal(make, *arguments, **settings):
    with pytest.raises(BadInput) as caught:
        make(*arguments, **settings)
    return caught.value.message


@pytest.fixture(autouse=True)
def in_an_empty_folder(empire):
    pass


# Grids


@pytest.mark.parametrize(
    "saved",
    [
        GRID,
        GRID.replace("\n", "\r\n"),
        GRID.replace("\n", "\r"),
        GRID.encode("utf-8-sig"),
        GRID.encode("utf-16"),
        GRID.replace("\n", " \t\n", 2),
        GRID.rstrip(),
        f"\n{GRID}\n  \n\n",
    ],
)
def test_a_grid_loads_however_it_was_saved(saved):
    game = drawn(saved)
    assert game.referee_view()["map"] == ["~~~~~~~", "~..&..~", "~.^=:.~", "~~~~~~~"]
    assert owners(game) == {(1, 1): "red", (4, 1): None, (5, 2): "blue"}


def test_in_the_classic_form_a_dot_is_sea():
    game = drawn(".....\n.*+*.\n.....")
    assert game.referee_view()["map"] == ["~~~~~", "~...~", "~~~~~"]
    assert set(owners(game).values()) == {"red", "blue"}


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("~~~\n~1.2\n~~~~\n~~~~", "Line 1, column 4 of grid.txt is missing"),
        ("\n~~~~\n~1.2~\n~~~~", "Line 3, column 5 of grid.txt is past the edge"),
        ("~~~~\n\n~1.2\n~~~~", "Line 2, column 1"),
        ("~~~~\n~1x2\n~~~~", "Line 2, column 3 of grid.txt has 'x'"),
        ("~~~~\n~1 2\n~~~~", "Line 2, column 3 of grid.txt has ' '"),
        ("~~~~\n~1+2\n~~~~", "Line 2, column 3 of grid.txt has '+'"),
        ("....\n*++*\n..~.", "Line 3, column 3 of grid.txt has '~'"),
        ("~~~~\n~1.7\n~~~~", "Line 2, column 4"),
        ("~~~~\n~1.3\n~~~~", "blue would start with nothing"),
        ("~~~~\n~1.*\n~~~~", "blue would start with nothing"),
        ("~~~~\n~..*\n~~~~", "blue would start with nothing"),
        ("~~~~\n~...\n~~~~", "red would start with nothing"),
        ("1.2", "map is 3x1"),
        (" \n", "nothing in grid.txt"),
    ],
)
def test_a_bad_grid_is_refused_with_its_place(text, named):
    assert named in refusal(drawn, text)


def test_a_grid_has_as_many_seats_as_it_marks():
    grid = "1.2\n...\n3.*"
    assert seats(drawn(grid)) == ["red:human", "blue:standard", "yellow:standard"]
    assert "seat 3 at 0,2" in refusal(drawn, grid, "ann", "bob")
    assert "dee would start with nothing" in refusal(drawn, grid, "ann", "bob", "cy", "dee")


def test_standard_input_takes_either_form_and_any_game(empire):
    for number, text in enumerate([GRID.encode(), orjson.dumps({"map": ROWS})]):
        assert empire("new", "-g", f"{number}.db", "--scenario", "-", stdin=text).code == 0
        assert sql(f"{number}.db", "PRAGMA user_version") == [(1,)]
    assert "of standard input" in empire("new", "--scenario", "-", stdin=b"1.2\n.?.\n...").err
    board = orjson.dumps({"map": ["ww.ww"] * 3})
    assert empire("new", "--rules", "drake", "--scenario", "-", stdin=board).code == 0


def test_the_map_as_text_loads_again(empire):
    empire("new", "--size", "30x20", "-p", "ann", "-p", "bob", "-p", "cy")
    text = empire("map", "--all", "--text").out
    assert empire("map", "--all", "--text", "--json").json == {"map": text.split()}
    empire("new", "-g", "again.db", "--scenario", "-", stdin=text.encode())
    assert empire("map", "-g", "again.db", "--all", "--text").out == text
    for seat, marks in (("ann", "12"), ("bob", "")):
        empire("resign", "--as", seat)
        text = empire("map", "--all", "--text").out
        assert "".join(sorted(filter(str.isdigit, text))) == marks
        assert drawn(text).outcome is None
    for more in (["--as", "cy"], ["--public"], ["--all", "--around", "1,1"]):
        assert empire("map", "--text", *more).code == 2


def test_a_plain_scenario_still_starts_without_a_seat_but_names_it(empire):
    cities = [{"at": [0, 0], "owner": "red"}, {"at": [2, 2], "owner": "blue"}]
    text = orjson.dumps({"map": ["..."] * 3, "cities": cities})
    reply = empire("new", "-p", "red", "-p", "blue", "-p", "cy", "--scenario", "-", stdin=text)
    assert (reply.code, reply.err) == (0, "cy starts with nothing, so is out of the game.\n")


def test_the_largest_world_may_stand_upright():
    players = ["red:expert", "blue:expert"]
    with Game.create("war.db", players=players, seed="1", options={"size": "150x200"}) as game:
        game.play_ai(turns=20)
        assert game.audit()["ok"]
        view = game.view("red")
        assert Simulation.imagine(view).view("red") == view
    assert sql("war.db", "PRAGMA user_version") == [(2,)]
    assert len({city_name(x, y) for x in range(150) for y in range(200)}) == 150 * 200
    assert len(drawn("1.2\n" + "...\n" * 199).referee_view()["map"]) == 200
    assert "200x150" in refusal(start, None, options={"size": "151x200"})
    assert "151x151" in refusal(start, {"map": ["." * 151] * 151})


# Dealt starts


@pytest.mark.parametrize("starts", ["even", "spread"])
def test_any_map_with_cities_enough_is_dealt_one_a_seat(starts):
    for seed in range(12):
        dice = random.Random(seed)
        width, height, ground = dice.randint(3, 14), dice.randint(3, 9), dice.choice(["~", ".~^"])
        players = [f"p{number}" for number in range(dice.randint(2, 6))]
        squares = dice.choices(ground + "*" * (seed % 2), k=width * height)
        for index in dice.sample(range(len(squares)), len(players)):
            squares[index] = "*"
        rows = ["".join(squares[y * width : (y + 1) * width]) for y in range(height)]
        game = start({"map": rows}, *players, options={"starts": starts})
        assert sorted(filter(None, owners(game).values())) == players, seed


def test_dealt_starts_are_far_apart_and_follow_the_seed():
    scenario = {"map": ["." * 21] * 3, "cities": [{"at": [x, 1]} for x in range(0, 21, 4)]}
    deals = [owners(start(scenario, seed=seed)) for seed in "1123456"]
    assert deals[0] == deals[1]
    assert {(deal[0, 1], deal[20, 1]) for deal in deals} == {("red", "blue"), ("blue", "red")}
    assert "Leave out starts" in refusal(start, {"map": ROWS}, options={"starts": "even"})


# Names, seats and goals

MISSION = {
    "name": "The ford",
    "briefing": ["Cross it. [b]`empire end`[/b]", "Then hold it."],
    "seats": ["north", {"name": "south", "kind": "easy"}],
    "goal": {"hold": ["ford"], "turns": 30},
    "map": ["1....", "..*..", "....2"],
    "cities": [{"at": [2, 1], "name": "Ford"}],
    "units": [{"type": "armor", "owner": "north", "at": [x, 0]} for x in (1, 2, 3)],
}


@pytest.mark.parametrize(
    ("players", "seated"),
    [
        ([], ["north:human", "south:easy"]),
        (["South"], ["north:standard", "south:human"]),
        (["ann"], ["ann:human", "south:easy"]),
        (["south:expert", "ann"], ["ann:human", "south:expert"]),
    ],
)
def test_players_take_a_scenarios_seats_by_name_or_in_order(players, seated):
    game = start(MISSION, *players)
    assert seats(game) == seated
    assert {unit["owner"] for unit in game.referee_view()["units"]} == {seated[0].split(":")[0]}


def test_holding_the_goal_wins_and_needs_format_2():
    with Game.create("war.db", seed="1", scenario=MISSION) as game:
        copy = game.simulate().copy()
        for each in (game, copy):
            each.order("north", "move A1 se", "move A2 s", "move A3 sw", keep_going=True)
            assert each.status(None)["outcome"] == {"winners": ["north"], "reason": "goal"}
        assert game.audit()["ok"]
    assert sql("war.db", "PRAGMA user_version") == [(2,)]


def test_a_share_and_a_turn_limit_are_the_usual_options_and_yield_to_them():
    scenario = {"map": ROWS, "goal": {"share": "60%", "turns": 9}}
    with Game.create("war.db", scenario=scenario) as game:
        terms = game.view("red")["terms"]
    assert (terms["victory_share"], terms["max_turns"]) == (60, 9)
    assert sql("war.db", "PRAGMA user_version") == [(1,)]
    terms = start(scenario, options={"victory-share": "off"}, max_turns=5).view("red")["terms"]
    assert (terms["victory_share"], terms["max_turns"]) == (None, 5)


def test_a_city_of_the_goal_is_never_dealt():
    scenario = {"map": ["*....", "..*..", "....*"], "goal": {"hold": ["0,0"]}}
    assert owners(start(scenario))[0, 0] is None


def test_the_briefing_is_shown_as_it_was_written(empire):
    reply = empire("new", "-g", "x.db", "--scenario", "-", stdin=orjson.dumps(MISSION)).out
    assert "The ford\nCross it. [b]`empire end`[/b]\n\nThen hold it.\n\n" in reply
    assert "To win, hold Ford (2,1), or put every rival out. After turn 30," in reply
    assert "Cross it. [b]`empire end`[/b]" in empire("status", "-g", "x.db").out
    assert empire("status", "-g", "x.db", "--json").json["scenario"]["name"] == "The ford"


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"name": "\x1b[2J"}, "name is"),
        ({"name": "x" * 61}, "name is"),
        ({"briefing": ["\u202e"]}, "briefing is"),
        ({"briefing": [3]}, "briefing is"),
        ({"seats": ["north", "NORTH"]}, "seats must be"),
        ({"seats": ["north", "south:hard"]}, "seats[1]"),
        ({"seats": ["north", 3]}, "seats[1]"),
        ({"seats": ["east", "west"]}, "units[0].owner"),
        ({"seats": ["north", "south", "west"]}, "west would start with nothing"),
        ({"goal": "win"}, "goal must be"),
        ({"goal": {"hold": ["Fort"]}}, "goal.hold[0]"),
        ({"goal": {"hold": [[1, 1]]}}, "goal.hold[0]"),
        ({"goal": {"hold": [[0, 0]]}}, "goal is met from the start"),
        ({"goal": {"share": 101}}, "goal.share"),
        ({"cities": [{"at": [0, 0], "owner": "south"}]}, "cities[0].owner"),
    ],
)
def test_a_bad_mission_names_its_field(change, named):
    assert named in refusal(start, MISSION | change)


@pytest.mark.parametrize(
    "change",
    [{"name": "\x1b"}, {"briefing": 3}, {"hold": []}, {"hold": [[1, 1]]}, {"hold": [[9, 9]]}],
)
def test_a_stored_mission_is_checked_again(change):
    with Game.create(None, scenario=MISSION) as game:
        game.export("war.jsonl")
    first, *rest = map(orjson.loads, Path("war.jsonl").read_bytes().splitlines())
    first["data"]["position"] |= change
    Path("war.jsonl").write_bytes(b"\n".join(map(orjson.dumps, [first, *rest])))
    with pytest.raises(BadInput, match="first event is malformed"), Game.open("war.jsonl") as game:
        game.view("north")


# Those that are shipped


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", SUMMARIES)
def test_computers_finish_every_shipped_scenario(name, level):
    game = start(name, f"red:{level}", f"blue:{level}")
    game.play_ai(to_end=True)
    assert game.outcome["winners"]


def test_shipped_scenarios_are_listed_and_a_file_of_the_name_comes_first(empire):
    listed = empire("rules", "deluxe", "--json").json["scenarios"]
    assert [each["name"] for each in listed] == list(SUMMARIES)
    assert "Did you mean earth?" in empire("new", "--scenario", "eatrh").err
    assert start("Earth", *"abcdef").scenario()["name"] == "Earth"
    Path("earth").write_text(GRID)
    assert start("earth").scenario() is None
