"""Fog: two worlds that differ only in what a seat has not seen give that seat the same bytes."""

import copy
import random
from pathlib import Path

import orjson
import pytest

from empire import Game
from empire.deluxe import orders
from empire.deluxe.orders import standing
from empire.deluxe.ruleset import Deluxe
from empire.errors import OrderRefused
from empire.play import views
from empire.ruleset import LEVELS, find_ruleset
from empire.store import retelling
from empire_cli.app import COMMANDS

from .scenes import computer_war

# For whoever holds the file, and so outside the promise.
FOR_THE_HOLDER = {"demo", "adjudicate", "audit", "export", "import", "fork"}
FOR_THE_HOLDER |= {"tournament", "mail", "invite", "tabulate", "host"}
# These have twin-worlds tests of their own, beside their other tests.
TESTED_ELSEWHERE = {"play", "remote", "receipt"}


def unit(kind, owner, x, y, **more):
    return {"type": kind, "owner": owner, "at": [x, y], **more}


def world(east, cities, units):
    west = [
        "~~~~~~~~~~~~~~~~~~~~",
        "~.......~~~~~~~~~~~~",
        "~.......~~~~~~~~~~~~",
        "~...................",
        "~.......~~~~~~~~~~~~",
        "~.......~~~~~~~~~~~~",
        "~~~~~~~~~~~~~~~~~~~~",
    ]
    return {
        "map": [left + right for left, right in zip(west, east, strict=True)],
        "cities": [*cities, {"at": [1, 1], "owner": "red"}, {"at": [4, 5]}],
        "units": [
            *units,
            unit("infantry", "red", 1, 1),
            unit("infantry", "red", 2, 3),
            unit("infantry", "red", 3, 5),
            unit("infantry", "red", 2, 2),
            unit("armor", "red", 6, 2),
            unit("transport", "red", 1, 1),
            unit("transport", "red", 8, 5),
            unit("infantry", "blue", 7, 2),
            unit("transport", "blue", 9, 6),
        ],
    }


# Red sees blue's infantry, transport and border city in both. The second world hides a submarine
# beside red's ship, cargo, a garrison, other production, other ids, and a different far east.
ONE = world(
    ["~~~~~~~~~~"] * 3 + [".........~"] + ["~~~~~~~~~~"] * 3,
    [{"at": [7, 1], "owner": "blue"}, {"at": [28, 3], "owner": "blue"}],
    [],
)
OTHER = world(
    ["~~~~~~~~~~", "~..&&....~", "~..::....~", "~........~", "~..^^....~", *["~~~~~~~~~~"] * 2],
    [
        {"at": [27, 1], "name": "Secret"},
        {"at": [7, 1], "owner": "blue", "building": "carrier", "efficiency": 50},
        {"at": [22, 2], "owner": "blue"},
    ],
    [
        unit("infantry", "blue", 26, 1),
        unit("infantry", "blue", 9, 6),
        unit("armor", "blue", 7, 1),
        unit("submarine", "blue", 9, 4),
    ],
)
# Blue's unseen orders differ too, with a fight that rolls dice, before one that red does see.
BLUE = {
    "one": ["move I1 w", "move T1 w", "end"],
    "other": ["move I1 e", "move S1 e e", "build 22,2 armor", "move I3 w", "move T1 w", "end"],
}
LOOKS = [
    "status",
    "map",
    "map --whole",
    "map --around A1",
    "map --around Secret",
    "units",
    "units --idle",
    "cities",
    "news",
    "view",
    "legal",
    "legal T2",
    "hint",
    "hint I1",
    "odds A1 e",
    "odds A1 ne",
    "odds T2 ne",
    "odds I1 7,1",
    "odds T2 9,4",
    "odds I1 Secret",
    "legal A1",
    "log",
    "log --until 1",
    "log --kind attacked,defended,sighted",
    "log --kind submarine",
    "log --unit A1",
    "log --unit S1",
    "status --at 1",
    "map --at 1",
    "units --at 2",
    "cities --at 2",
    "news --at 2",
    "view --at 2",
    "replay",
    "replay --at 1",
    "review",
    "games",
]
ORDERS = [
    "build Secret armor",
    "build 22,2 armor",
    "build 7,1 armor",
    "build 1,1 armor",
    "move S1 n",
    "move I2 e e",
    "goto I2 Secret",
    "goto I2 25,3",
    "undo",
    "load T1",
    "unload T1",
    "undo",
    "redo",
    "sentry I1",
    "wake I1",
    "skip I1",
    "airbase I4",
    "disband H1",
    "move I3 e",
    "undo",
    "rally 1,1 Secret",
    "rally 1,1 27,1",
    "patrol I1 25,3",
    "escort I1 I2",
    "home I2",
    "wait T1 full",
    "ferry T1 1,1 25,2",
    "explore troops in 0,0-3,5",
    "attack T2 9,4",
    "attack I1 Secret",
    "attack bombers 7,2",
    "sentry in Secret",
    "sentry in 7,1",
    "conquer in 1,1",
    "conquer I2",
    "rally all conquer",
    "rally 1,1,7,1 explore",
    "build all transport",
    "delegate all",
    "reclaim all",
    "delegate 1,1",
    "auto",
    "order skip=A1 move=I9=e",
    "order wake=A1 skip=T2",
    "say --to blue Hello",
    "review --at 1 --playouts 1",
    "end",
]


def transcript(empire, name, scenario):
    folder = Path(name)
    folder.mkdir()
    (folder / "world.json").write_bytes(orjson.dumps(scenario))
    shown = []

    def red(line, *more):
        words = [word.replace("=", " ") for word in line.split()]
        shown.append((line, empire(*words, *more)))

    def as_red(lines):
        for index, line in enumerate(lines):
            red(line, "--as", "red", *["--json"] * (index % 2))

    def look(but=None):
        as_red(line for line in LOOKS if line != but for _ in ("text", "json"))

    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("FORCE_COLOR", "1")
        red("new -p red -p blue --seed twins --scenario world.json --json")
        red("rules deluxe")
        look()
        as_red(ORDERS)
        assert empire("order", *BLUE[name], "--as", "blue").code == 0
        look()
        # The armor would take the border city, and so rightly learn what it hides.
        as_red(["undo", "disband A1", "ai --level standard"])
        red("advance --json")
        as_red(["end --turns 3"])
        red("advance --json")
        look()
        as_red(["resign"])
        look(but="review")  # which may show both sides, once the game is over
    return shown


def test_every_command_gives_a_seat_the_same_bytes(empire):
    one, other = transcript(empire, "one", ONE), transcript(empire, "other", OTHER)
    assert one == other

    commands = {name for group in COMMANDS.values() for name in group}
    commands |= {form.verb for form in find_ruleset("deluxe").orders}
    commands -= FOR_THE_HOLDER | TESTED_ELSEWHERE
    assert {line.split()[0] for line, reply in one if reply.code == 0} == commands
    assert "attacking blue infantry" in str(one) or "destroyed by blue infantry" in str(one)


def leak_a_count(patch):
    view = views.view

    def leaky(history, state, seat):
        return view(history, state, seat) | {"idle_enemies": len(state.sides[1].units)}

    patch.setattr(views, "view", leaky)


def leak_an_event_number(patch):
    seat_log = retelling.seat_log

    def leaky(history, seat, since):
        return (entry | {"of": history.head} for entry in seat_log(history, seat, since))

    patch.setattr(retelling, "seat_log", leaky)


def leak_news(patch):
    patch.setattr(views, "addressed_to", lambda seat, reports: [r for to, r in reports if to >= -1])


def spy_on_the_state(patch):
    states, knowledge = [], Deluxe.knowledge

    def spying(self, state, seat):
        states.append(state)
        return knowledge(self, state, seat)

    patch.setattr(Deluxe, "knowledge", spying)
    return states


def leak_by_refusal(patch):
    states, find_place = spy_on_the_state(patch), orders.find_place

    def leaky(side, place):
        if any(city.name.lower() == place for city in states[-1].cities.values()):
            raise OrderRefused("unknown-city", "That city is not yours.")
        return find_place(side, place)

    patch.setattr(orders, "find_place", leaky)


def leak_by_route(patch):
    states, can_reach = spy_on_the_state(patch), standing._can_reach

    def leaky(*arguments, **named):
        cut_off = states[-1].chart.terrain(states[-1].board.square(20, 3)) == "sea"
        return not cut_off and can_reach(*arguments, **named)

    patch.setattr(standing, "_can_reach", leaky)


@pytest.mark.parametrize(
    "plant", [leak_a_count, leak_an_event_number, leak_news, leak_by_refusal, leak_by_route]
)
def test_a_planted_leak_is_caught(empire, monkeypatch, plant):
    plant(monkeypatch)
    assert transcript(empire, "one", ONE) != transcript(empire, "other", OTHER)


def scrambled_beyond(scenario, reach, dice):
    """The same position, with new terrain and fewer things where red cannot see this turn."""
    red = [
        thing["at"] for thing in scenario["units"] + scenario["cities"] if thing["owner"] == "red"
    ]

    def far(x, y):
        return all(max(abs(x - a), abs(y - b)) > reach for a, b in red)

    twin = copy.deepcopy(scenario)
    twin["units"] = [each for each in twin["units"] if not far(*each["at"])]
    twin["cities"] = [each for each in twin["cities"] if each["owner"] or not far(*each["at"])]
    towns = [city["at"] for city in twin["cities"]]

    def beside_a_city(x, y):
        return any(max(abs(x - a), abs(y - b)) < 2 for a, b in towns)

    twin["map"] = [
        "".join(
            dice.choice("~.^&") if far(x, y) and not beside_a_city(x, y) else ground
            for x, ground in enumerate(row)
        )
        for y, row in enumerate(twin["map"])
    ]
    return twin


def twins_of_a_real_game(seed):
    with computer_war(turns=55, seed=str(seed), size="60x30") as war:
        scenario = war.referee_view()
    twin = scrambled_beyond(scenario, 8, random.Random(seed))
    assert twin["map"] != scenario["map"]
    for position in (scenario, twin):
        with Game.create(None, players=["red", "blue"], seed="twins", scenario=position) as game:
            yield game


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(4))
def test_orders_hints_and_routes_are_the_same_in_the_twin_of_a_real_game(seed, level):
    logs = []
    for game in twins_of_a_real_game(seed):
        names = [each["id"] for each in game.view("red")["units"]]
        foresight = [game.hint("red"), *(game.route("red", name, "30,15") for name in names)]
        game.stand_in("red", level)
        logs.append((list(game.log("red")), game.view("red"), foresight))
    assert logs[0] == logs[1]
    assert len(logs[0][0]) > 5


@pytest.mark.parametrize("order", ["conquer all", "goto all 30,15"])
@pytest.mark.parametrize("seed", range(2))
def test_orders_by_intent_are_the_same_in_the_twin_of_a_real_game(seed, order):
    replies = []
    for game in twins_of_a_real_game(seed):
        listed = [game.legal("red", each["id"]) for each in game.view("red")["units"]]
        replies.append((listed, game.order("red", order, "auto")["news"], game.view("red")))
    assert replies[0] == replies[1]
    assert "moved" in {item["kind"] for item in replies[0][1]}


def test_an_attack_that_closes_on_its_target_is_the_same_in_both_worlds():
    replies = []
    for world in (ONE, OTHER):
        with Game.create(None, players=["red", "blue"], seed="twins", scenario=world) as game:
            replies.append(game.order("red", "attack troops 7,2"))
    assert replies[0] == replies[1]
    assert "attacked" in {item["kind"] for item in replies[0]["news"]}
