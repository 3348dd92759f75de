"""A simulation is the same game as one with a log, in every registered game."""

import copy
import inspect
import random
import sqlite3

import orjson
import pytest

from empire import BadInput, Game, OrderRefused, Simulation
from empire.play.playable import table_of
from empire.play.table import BareTable
from empire.ruleset import LEVELS, REGISTRY

from .games import OPENING_TURNS, SMALL, awaited, fingerprint, open_up, random_order, small_game

every_game = pytest.mark.parametrize("rules", REGISTRY)


def small_simulation(rules, seed="small", **settings):
    return Simulation.create(rules, seed=seed, **SMALL.get(rules, {}) | settings)


def opened(rules):
    return open_up(small_simulation(rules), OPENING_TURNS.get(rules, 30))


def answer(game, method, *arguments, **named):
    try:
        return getattr(game, method)(*arguments, **named)
    except OrderRefused as refusal:
        return refusal.code, refusal.message, refusal.index, refusal.applied, refusal.news


def play_at_random(sim, dice, steps):
    for _ in range(steps):
        if (seat := awaited(sim)) and dice.random() < 0.3:
            sim.stand_in(seat, "expert" if dice.random() < 0.2 else "easy")
        elif seat:
            sim.order(seat, random_order(sim, seat, dice))


def test_a_shared_method_has_the_same_arguments():
    shared = {name for name in dir(Simulation) if name[0] != "_"} & {*dir(Game)} - {"create"}
    assert {"order", "play_ai", "stand_in", "view", "status", "legal", "odds"} < shared
    for name in shared - {"rules", "players"}:
        assert inspect.signature(getattr(Simulation, name)) == inspect.signature(
            getattr(Game, name)
        )


@every_game
def test_the_same_calls_give_the_same_results(rules):
    dice, sim, given = random.Random(1), small_simulation(rules), ["end"]
    seats = [player["name"] for player in sim.players]
    with small_game(rules) as game:
        while len(given) < 150 and (seat := awaited(game)):
            given.append(random_order(game, seat, dice))
            calls = [
                (("order", seat, given[-1]), {}),
                (("order", seat, *dice.choices(given, k=3)), {"keep_going": dice.random() < 0.5}),
                (("order", dice.choice(seats), given[-1]), {"if_turn": dice.randint(1, 5)}),
                (("stand_in", seat, dice.choice(LEVELS)), {}),
                (("play_ai",), {"watcher": seat}),
                (("hint", seat), {}),
                (("odds", seat, "I1", "n"), {}),
            ]
            [(call, named)] = dice.choices(calls, (6, 2, 1, 6, 1, 0.5, 1))
            assert answer(sim, *call, **named) == answer(game, *call, **named)
            status = game.status(seat)
            assert (sim.status(seat), sim.turn) == (status, status["turn"])
        assert (fingerprint(sim), sim.outcome) == (fingerprint(game), status["outcome"])


@every_game
def test_computers_play_a_simulation_to_the_same_end(rules, monkeypatch):
    players = [f"{each['name']}:expert" for each in small_simulation(rules).players]
    settings = {"players": players, "max_turns": 6 if rules in OPENING_TURNS else 80}
    with small_game(rules, **settings) as game:
        played, end = game.play_ai(to_end=True), fingerprint(game)
        halfway = game.simulate(at=end[0]["turn"] // 2)
    monkeypatch.setattr(sqlite3, "connect", None)
    sim = small_simulation(rules, **settings)
    assert sim.play_ai(to_end=True) == played
    halfway.play_ai(to_end=True)  # with the memos that the computers had then
    assert fingerprint(sim) == fingerprint(halfway) == end
    assert sim.outcome == end[0]["outcome"] is not None


@every_game
@pytest.mark.parametrize("clone", [Simulation.copy, copy.copy, copy.deepcopy])
def test_a_copy_and_its_original_never_affect_each_other(rules, clone):
    sim = opened(rules)
    play_at_random(sim, random.Random(2), 5)
    before, twin, spare = fingerprint(sim), clone(sim), clone(sim)
    play_at_random(twin, random.Random(3), 40)
    assert fingerprint(sim) == before != fingerprint(twin)
    play_at_random(sim, random.Random(3), 40)
    assert fingerprint(sim) == fingerprint(twin)
    assert fingerprint(spare) == before


@every_game
def test_simulating_leaves_the_game_alone(rules):
    with open_up(small_game(rules), 5) as game:
        before, report, sim = fingerprint(game), game.audit(), game.simulate()
        assert fingerprint(sim) == before
        play_at_random(sim, random.Random(4), 30)
        assert (fingerprint(game), game.audit()) == (before, report)


@pytest.mark.parametrize("rules", ["deluxe", "drake"])
def test_a_seed_gives_fresh_dice_on_the_same_position(rules):
    with open_up(small_game(rules), 20) as game:
        sims = [game.simulate(seed=seed) for seed in (None, "a", "a", "b")]
        assert all(fingerprint(sim) == fingerprint(game) for sim in sims)
    own, one, again, other = (fingerprint(open_up(sim, 70)) for sim in sims)
    assert own != one == again != other


@every_game
def test_a_program_is_told_the_same_news_with_and_without_a_log(rules):
    dice, sim = random.Random(5), small_simulation(rules)
    seats = range(len(sim.players))
    sim._table = BareTable(table_of(sim).now(), seats)
    with small_game(rules) as game:
        for _ in range(120):
            seat = awaited(game)
            orders = [random_order(game, seat, dice), "explore all"]
            call = (
                ("stand_in", seat) if dice.random() < 0.4 else ("order", seat, dice.choice(orders))
            )
            assert answer(sim, *call) == answer(game, *call)
            number = dice.choice(seats)
            kept, folded = (
                table_of(each).now().reports_since_played(number) for each in (sim, game)
            )
            assert kept == folded
            if not awaited(game):
                break


def test_a_simulation_has_no_past():
    with pytest.raises(BadInput, match="keeps no past"):
        small_simulation("deluxe").view("red", at=1)


@every_game
def test_an_imagined_world_agrees_with_the_view_and_plays_on(rules):
    sim, dice = opened(rules), random.Random(6)
    for _ in range(6):
        play_at_random(sim, dice, 7)
        for player in sim.players[:3]:
            seat, view = player["name"], orjson.loads(orjson.dumps(sim.view(player["name"])))
            world = Simulation.imagine(view, seed="1")
            assert world.view(seat) == view == sim.view(seat)
            assert world.legal(seat) == sim.legal(seat)
            assert world.referee_view() == Simulation.imagine(view, seed="1").referee_view()
            assert open_up(world, sim.turn + 1).outcome or world.turn == sim.turn + 2


@every_game
def test_a_finished_game_is_imagined_as_finished(rules):
    sim = open_up(small_simulation(rules, max_turns=3), 3)
    seat = sim.players[0]["name"]
    world = Simulation.imagine(sim.view(seat))
    assert world.outcome == sim.outcome is not None
    assert world.view(seat) == sim.view(seat)


@every_game
@pytest.mark.parametrize(
    "field", ["rules", "seat", "turn", "awaiting", "outcome", "players", "units"]
)
@pytest.mark.parametrize("value", ["missing", 7.5, ["nobody"], {"a": []}])
def test_a_malformed_view_is_refused_by_its_field(rules, field, value):
    sim = small_simulation(rules)
    view = sim.view(sim.players[0]["name"]) | {field: value}
    if value == "missing":
        del view[field]
    with pytest.raises(BadInput, match=f"The view's {field}") as caught:
        Simulation.imagine(view)
    assert caught.value.code == "bad-view"


@pytest.mark.parametrize("view", [None, "{}", [], small_simulation("deluxe").referee_view()])
def test_only_a_seats_view_can_be_imagined(view):
    with pytest.raises(BadInput, match="view"):
        Simulation.imagine(view)
