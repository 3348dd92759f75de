"""Whole worlds that are imagined from one seat's view."""

import copy
import random
from functools import cache

import orjson
import pytest

from empire import Game
from empire._core import Dice
from empire.deluxe.ruleset import RULESET
from empire.reading.fields import BadField
from empire.ruleset import Briefing, Sighting

from .drawn import WON, drawn, fought
from .random_play import random_orders

FIELDS = ("map", "sight", "units", "cities", "contacts", "idle", "seats", "terms", "numbered")
ADDED = {
    "units": ("skipped", "cargo"),
    "cities": ("work", "repeat"),
    "seats": ("out",),
}


def imagined(view, secret="secret"):
    seats = tuple(player["name"] for player in view["players"])
    awaiting = [seats.index(name) for name in view["awaiting"]]
    sighting = Sighting(view, seats, seats.index(view["seat"]), view["turn"], awaiting)
    return RULESET.imagine(sighting, secret.encode().ljust(32))


def side_of(state, view):
    return RULESET.knowledge(state, state.seats.index(view["seat"]))


def agrees(state, view):
    return RULESET.view(side_of(state, view)).items() <= view.items()


def as_released(view):
    """The view without the fields that the first release did not have."""
    view = copy.deepcopy(view)
    del view["numbered"], view["terms"]["max_turns"]
    for name, fields in ADDED.items():
        view[name] = [{k: v for k, v in each.items() if k not in fields} for each in view[name]]
    return view


@cache
def glimpses(seed):
    """Each seat's view and legal orders, at many moments of a game with random orders."""
    dice = random.Random(seed)
    options = {"size": "30x24", "production.red": "advantage-3", "combat.blue": "slight"}
    options |= dice.choice([{}, {"touch_and_go": "on", "victory_share": 70}])
    players = ["red", "blue:expert", "green:standard"]
    game = Game.create(None, players=players, seed=str(seed), options=options, max_turns=130)
    found = []
    while (status := game.status(None))["awaiting"]:
        if status["awaiting"] == ["red"]:
            game.order("red", *random_orders(game.view("red"), dice), "skip I2", keep_going=True)
        if status["turn"] % 8 == 1:
            found += [(game.view(seat), game.legal(seat)) for seat in ("red", "blue", "green")]
        if game.status(None)["awaiting"] == ["red"]:
            game.order("red", "delegate all", "end force", keep_going=True)
        else:
            game.play_ai(turns=1)
    found += [(game.view(seat), []) for seat in ("red", "blue", "green")]
    return orjson.loads(orjson.dumps(found))


@pytest.mark.parametrize("seed", range(4))
def test_the_seat_has_the_same_view_and_orders_and_the_world_can_be_saved_and_copied(seed):
    for view, legal in glimpses(seed):
        state = imagined(view)
        assert agrees(state, view)
        assert state.turn == view["turn"]
        if view["awaiting"]:
            assert [state.seats[seat] for seat in state.awaiting()] == view["awaiting"]
        if view["awaiting"] == [view["seat"]]:
            assert RULESET.legal(side_of(state, view), None) == legal
        saved = state.save()
        assert agrees(state.copy(), view)
        state.load(saved)
        assert state.save() == saved
        assert agrees(state, view)


def test_the_views_that_are_tried_have_all_that_is_hard():
    views = [view for seed in range(4) for view, _ in glimpses(seed)]
    units = [unit for view in views for unit in view["units"]]
    assert any(unit["aboard"] for unit in units)
    assert any(unit["skipped"] for unit in units)
    orders = {unit["standing"].split()[0] for unit in units if unit["standing"]}
    assert orders >= {"goto", "patrol", "escort", "sentry", "delegate"}
    assert {c["visible"] for view in views for c in view["contacts"]} == {True, False}
    assert any(seat["out"] for view in views if view["awaiting"] for seat in view["seats"])
    assert any(view["outcome"] for view in views)


def test_a_view_of_the_first_release_will_do():
    for view, _ in glimpses(0):
        old = as_released(view)
        assert as_released(old | RULESET.view(side_of(imagined(old), old))) == old


def test_the_secret_decides_the_world():
    view = Game.create(None, players=["red", "blue"], seed="1").view("red")
    one, same, other = (RULESET.referee_view(imagined(view, secret)) for secret in "aab")
    assert one == same
    assert one["map"] != other["map"]


def test_a_new_game_is_imagined_with_the_usual_land_and_cities_and_one_city_each():
    view = Game.create(None, players=["red", "blue", "green"], seed="1").view("red")
    for secret in "abcde":
        world = RULESET.referee_view(imagined(view, secret))
        land = sum(len(row.replace("~", "")) for row in world["map"])
        assert 0.25 < land / 6000 < 0.45
        assert set(world["map"][0] + world["map"][-1]) == {"~"}
        assert set("".join(world["map"])) == set("~.:=&^")
        assert 100 <= len(world["cities"]) <= 121
        assert sorted(filter(None, (city["owner"] for city in world["cities"]))) == [
            *("blue", "green", "red")
        ]
        assert world["units"] == []


def test_known_land_and_sea_mostly_go_on_past_the_edge_of_the_chart():
    alike = []
    for view, _ in glimpses(1)[:24]:
        rows = RULESET.referee_view(imagined(view))["map"]
        alike += [
            (whole[x] == "~") == (whole[x + 1] == "~")
            for known, whole in zip(view["map"], rows, strict=True)
            for x in range(len(known) - 1)
            if (known[x] == " ") != (known[x + 1] == " ")
        ]
    assert sum(alike) > 0.75 * len(alike) > 100


def play_on(state, turns):
    memos = {}
    while state.winners is None and state.turn < turns:
        (seat,) = state.awaiting()
        briefing = Briefing("expert", [], memos.get(seat), Dice(b"", "ai"))
        for step in RULESET.computer(RULESET.knowledge(state, seat), briefing):
            if not isinstance(step, tuple):
                state.play_typed(seat, step)
            elif step[0] == "memo":
                memos[seat] = step[1]
            else:
                state.play(seat, *step)
            if state.awaiting() != [seat]:
                break


@pytest.mark.parametrize("turn", [1, 60])
def test_computers_play_an_imagined_world_to_an_end(turn):
    game = Game.create(None, players=["a:expert", "b:expert"], seed="2", options={"size": "40x30"})
    if turn > 1:
        game.play_ai(turns=turn)
    state = imagined(game.view("a"))
    enemy = RULESET.status(RULESET.knowledge(state, 1))
    assert enemy["cities"] > (turn > 1)
    assert (sum(enemy["units"].values()) > 0) == (turn > 1)
    play_on(state, 1500)
    assert state.reason == "conquest"


def test_play_goes_on_as_it_would_have_where_nothing_is_hidden():
    game = drawn("OTAI ~ ~\nI . o\n. . .", max_turns=9, options={"production.red": "advantage-3"})
    game.order("red", "load T1 I1", "load T1 A1", "disband I2", "skip T1")
    state = imagined(game.view("red"))
    while state.winners is None:
        (seat,) = state.awaiting()
        state.play(seat, "end", {})
        game.order(state.seats[seat], "end")
        assert agrees(state, game.view("red"))
    assert (state.turn, state.reason) == (9, "turn-limit")
    assert [unit["id"] for unit in game.view("red")["units"]][-2:] == ["I3", "I4"]


def test_the_odds_agree():
    game = drawn("A &a .", hits={"a1": 1}, options={"combat.red": "high"})
    view = game.view("red")
    assert RULESET.odds(side_of(imagined(view), view), "A1", "e") == game.odds("red", "A1", "e")


@pytest.mark.parametrize(
    "drawing", ["O ti ~", "OS ~ ~ ~ i\n~ ~ ~ S ~\n~ ~ ~ ~ ~", "O . . . i\n. . . . .\n. . . . ."]
)
def test_an_enemy_in_play_is_given_troops_wherever_they_could_hide(drawing):
    view = drawn(drawing, islets=False).view("red")
    state = imagined(view)
    state.play(0, "end", {})
    assert state.awaiting() == [1]


def test_a_submarine_that_has_just_struck_is_still_there_though_nothing_sees_it():
    game = fought("S t t\n~ t ~", "move S1 e", until=WON)
    view = game.view("blue")
    (contact,) = view["contacts"]
    assert not contact["visible"]
    units = RULESET.referee_view(imagined(view))["units"]
    assert [unit["at"] for unit in units if unit["type"] == "submarine"] == [contact["at"]]


def changed(view, path, value):
    view = holder = copy.deepcopy(view)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return view


@pytest.mark.parametrize(
    ("path", "value", "where"),
    [
        (["map"], None, "map"),
        pytest.param(["units", 0, "hits"], 10**5000, "units", id="too long to print"),
        (["sight", 0], "+     +", "sight[0]"),
        (["units", 0, "hits"], 9, "units[0].hits"),
        (["units", 0, "owner"], "blue", "units[0].owner"),
        (["units", 0, "at"], [0, 1], "units[0]"),
        (["units", 0, "standing"], "goto 70,0", "units[0].standing"),
        (["units", 1, "id"], "I1", "units[1].id"),
        (["units", 1, "aboard"], "T9", "units[1].aboard"),
        (["cities", 0, "turns_left"], 7, "cities[0].turns_left"),
        (["cities", 0, "work"], 3, "cities[0].work"),
        (["contacts", 0, "type"], "carrier", "contacts[0]"),
        (["contacts", 0, "owner"], "red", "contacts[0].owner"),
        (["numbered", "infantry"], 1, "numbered.infantry"),
        (["seats", 0, "combat"], 0, "seats[0].combat"),
        (["seats", 0, "out"], True, "seats[0].out"),
        (["idle"], [], "idle"),
        (["awaiting"], ["red", "blue"], "awaiting"),
    ],
)
def test_a_fault_names_its_field(path, value, where):
    view = drawn("O I I i . . .").view("red")
    with pytest.raises(BadField) as caught:
        imagined(changed(view, path, value))
    assert caught.value.where == where


def paths(value, path=()):
    yield path, value
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[key], (*path, key))


def mutated(view, dice):
    odd = [None, True, False, 0, -1, 1, 2, 7, 2**31, 2**70, 1.5, "", "T1", "\ud800", [], {}, [[]]]
    own = [each for each in paths(view) if each[0] and each[0][0] in FIELDS]
    path, value = dice.choice(own)
    alike = [other for at, other in own if at[-1] == path[-1] or type(other) is type(value)]
    choices = [dice.choice(odd), dice.choice(alike), dice.choice(alike)]
    if isinstance(value, list | str) and value:
        at = dice.randrange(len(value))
        spare = dice.choice(" ~.^+") if isinstance(value, str) else value[:1]
        choices += [value[:at] + value[at + 1 :], value[:at] + spare + value[at + 1 :]]
    return changed(view, path, dice.choice(choices))


@pytest.mark.parametrize("seed", range(4))
def test_a_mutated_view_is_refused_by_field_or_gives_a_world_that_plays(seed):
    dice, tries, refused = random.Random(seed), 150, 0
    for _ in range(tries):
        view = mutated(dice.choice(glimpses(seed % 4))[0], dice)
        try:
            state = imagined(view)
        except BadField:
            refused += 1
            continue
        for seat in state.awaiting():
            side = RULESET.knowledge(state, seat)
            for step in RULESET.lapse(side):
                state.play(seat, *step)
                if state.awaiting() != [seat]:
                    break
    assert tries / 3 < refused < tries
