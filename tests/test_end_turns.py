"""`end --turns` ends turns as `end` does, and stops when something needs the player."""

import pytest

from empire import BadInput, Game, OrderRefused, Simulation
from empire.play.playable import Playable
from empire.ruleset import REGISTRY

from .drake.tables import DOUBLES, PLAIN, SEVEN, scenario
from .games import SMALL


def strip(*units, cities=()):
    return {
        "map": ["." * 30] * 3,
        "cities": [{"at": [0, 0], "owner": "red"}, {"at": [29, 0], "owner": "blue"}, *cities],
        "units": [{"type": "infantry", "owner": owner, "at": [x, 2]} for owner, x in units],
    }


def run(game, turns=20, seat="red"):
    result = game.end_turns(seat, turns)
    return result["ended"], result["stopped"] and result["stopped"]["code"]


def test_it_stops_for_a_new_unit_and_says_so(empire):
    empire("new", "--size", "20x20", "--seed", "1")
    assert "Ended 2 turns, and nothing needs you yet." in empire("end", "--turns", 2).out
    reply = empire("end", "--turns", 50).out
    assert "has built infantry I1" in reply
    assert "Ended 4 turns: a unit needs orders.\nTurn 7: your move" in reply
    reply = empire("end", "--turns", 50, "--json").json  # the turn in hand is always ended
    assert (reply["ended"], reply["stopped"]["code"], reply["idle"]) == (1, "idle", ["I1"])
    assert "not 3" in empire("end", "--turns", 5, "--if-turn", 3).out
    assert empire("undo", "--json").json["turn"] == 7


@pytest.mark.parametrize(
    "more", [("--turns", 0), ("--turns", 2, "--no-ai"), ("force", "--turns=2")]
)
def test_what_cannot_apply_is_refused(empire, more):
    empire("new", "--size", "20x20")
    assert empire("end", *more).code == 2
    assert empire("status", "--json").json["turn"] == 1


def test_the_library_refuses_as_an_order_does():
    game = Simulation.create(players=["red", "blue"], scenario=strip())
    with pytest.raises(BadInput, match="from 1 up"):
        game.end_turns("red", 0)
    with pytest.raises(OrderRefused, match="not blue's turn"):
        game.end_turns("blue", 5)
    assert run(game) == (1, "waiting")


def test_it_stops_for_grave_news_though_nothing_is_idle():
    game = Simulation.create(scenario=strip(("red", 1), cities=[{"at": [6, 1]}]))
    game.order("red", "goto I1 20,2")
    result = game.end_turns("red", 20)
    assert result["stopped"] == {"code": "news", "message": "you have found a city"}
    assert (result["ended"], game.view("red")["idle"]) == (4, [])


def test_a_turn_that_stays_open_says_so_whatever_else_has_happened():
    start = strip(("red", 1), ("blue", 5))
    start["units"][0]["type"] = "armor"
    game = Simulation.create(players=["red", "blue"], scenario=start)
    game.order("red", "goto A1 20,2", "end")
    game.order("blue", "end")
    assert run(game) == (0, "held")


def test_conquerors_see_to_neutral_cities_until_one_falls():
    start = strip(("red", 1), ("red", 2), cities=[{"at": [6, 1]}])
    game = Simulation.create(players=["red", "blue:easy"], seed="2", scenario=start)
    game.order("red", "conquer all", "rally all conquer")
    result = game.end_turns("red", 30)
    assert {"discovered", "repulsed"} <= {item["kind"] for item in result["news"]}
    assert result["stopped"]["message"] == "you have a new city"


def test_it_stops_at_the_end_of_the_game():
    assert run(Simulation.create(scenario=strip(), max_turns=3)) == (3, "game-over")


@pytest.mark.parametrize("rules", REGISTRY)
def test_the_log_is_that_of_so_many_ends(rules):
    first, *others = SMALL.get(rules, {}).get("players", ["red", "blue"])
    settings = {**SMALL.get(rules, {}), "players": [first, *(f"{name}:easy" for name in others)]}
    with (
        Game.create(None, rules, seed="ends", **settings) as one,
        Game.create(None, rules, seed="ends", **settings) as other,
    ):
        for game in (one, other):
            game.stand_in(first)
            game.play_ai()
        result, news = one.end_turns(first, 10), []
        for _ in range(result["ended"]):
            news += other.order(first, "end")["news"] + other.play_ai(watcher=first)["news"]
        assert result["stopped"]
        assert (result["news"], one.audit()["head"]) == (news, other.audit()["head"])


def test_a_failure_says_how_many_turns_stand(empire, monkeypatch):
    empire("new", "--size", "20x20")
    play_ai = Playable.play_ai

    def failing(game, **named):
        if game.status("red")["turn"] == 3:
            raise BadInput("bad-file", "The disk is full.")
        return play_ai(game, **named)

    monkeypatch.setattr(Game, "play_ai", failing)
    reply = empire("end", "--turns", 5, "--json")
    assert (reply.code, reply.json["ended"]) == (3, 3)


@pytest.mark.parametrize(
    ("red", "last", "stop"),
    [
        ("@0,0 P1,0 P2,0", DOUBLES, (3, "you may produce")),
        ("@0,0 P1,0 P2,0", SEVEN, (3, "P3 is born")),
        ("@0,0 P1,0 P3,0", DOUBLES, (5, None)),
        ("@0,0 P1,0 P1,0", PLAIN, (1, "P2 could take a square: `goto P2 free`")),
    ],
)
def test_the_1938_game_runs_to_a_throw_that_offers_something(red, last, stop):
    rows = ["wws." + "~" * 16 + "ww" + "~" * 18, *["~" * 40] * 2]
    start = scenario(" ".join(rows), [*[PLAIN] * 6, last], red=red, blue="@20,0 P21,0")
    result = Simulation.create("drake", ["red", "blue:easy"], scenario=start).end_turns("red", 5)
    assert (result["ended"], result["stopped"] and result["stopped"]["message"]) == stop
