"""The master: its ideas on drawn boards, its look-ahead, and its weights."""

import random

import pytest

from empire import Game, Simulation, run_tournament
from empire._core import Dice
from empire.drake.ai.temper import TUNING
from empire.drake.known import MAX_HEIGHT, MAX_WIDTH
from empire.drake.lookahead import LookAhead
from empire.drake.ruleset import RULESET
from empire.play.playable import table_of
from empire.ruleset import Briefing

from ..games import awaited
from .tables import DOUBLES, PLAIN, SEVEN, goods, standing, table, units
from .test_computer import FIELD, crowded_table

MASTER = TUNING.levels["master"]
BLIND = {**MASTER, "tension": 0}

# Blue's army guards a capital that is next to a port.
HARBOUR = """
    w.w+~~~~+w.w~
    ....~~~~....~
    ....~~~~....~
"""
HARBOUR_PIECES = {"red": "@0,0 P0,0 P2,0 B6,0 A6,0>B1", "blue": "@9,0 P11,0 A9,0"}

MEADOW = """
    .......w.~
    ...w.....~
    w........~
    ........w~
"""


def orders(state, weights=None):
    """The master's turn, taken on a copy of a state."""
    state = state.copy()
    seat, briefing = state.position.mover, Briefing("master", [], None, Dice(b"", "ai"), weights)
    given = []
    for step in RULESET.computer(RULESET.knowledge(state, seat), briefing):
        state.play(seat, *step)
        given.append(RULESET.phrase(step))
    return given


def state_of(game):
    return table_of(game).now().state


def test_it_takes_the_only_mine_of_a_good_that_a_rival_lacks():
    picture = """
        w.w.o.s.....c.w.w~
        w.c.o.s..........~
        .................~
    """
    pieces = {"red": "@0,0 P0,0 P2,0 P0,1 P2,1 P4,0 P6,0 P8,0", "blue": "@14,0 P14,0 P16,0"}
    for level, taken in (("expert", False), ("master", True)):
        game = table(picture, **pieces)
        game.stand_in("red", level)
        assert ((12, 0) in units(game, "red").values()) == taken


def test_it_builds_where_the_goods_lie():
    """Its rival is overseas, so that to keep that one from the mines cannot come first."""
    picture = """
        w..w....~w~
        .s.o.c..~.~
        ........~.~
    """
    red = "@0,0 P0,0 P3,0 P5,1 P6,2 steel5,1 chemicals5,1 oil6,2"
    game = table(picture, red=red, blue="@9,0 P9,0")
    game.stand_in("red", "master")
    game.order("blue", "end")
    game.stand_in("red", "master")
    built = [(item["type"], item["at"]) for item in game.log("red") if item["kind"] == "built"]
    assert built == [("army", [5, 1])]
    assert goods(game, "red") == {}


def test_it_guards_its_capital_before_it_runs_for_mines():
    game = table(FIELD, [DOUBLES], red="@0,0 P2,2", blue="@9,0 P9,0 P5,0")
    game.stand_in("red", "master")
    assert units(game, "red") == {"P1": (0, 0)}


def test_looking_ahead_it_lands_under_a_guard_and_takes_the_capital():
    game = table(HARBOUR, **HARBOUR_PIECES)
    assert "unload B1" not in orders(state_of(game), BLIND)
    assert game.hint("red") == ["move B1 e e", "unload B1", "move A1 e", "end"]
    game.stand_in("red", "master")
    assert standing(game, "blue")["state"] == "petrified"


def test_looking_ahead_it_saves_a_capital_that_its_plan_would_lose():
    """To post a guard first would leave one die, where it takes two to strike the army."""
    red, blue = "@3,1 P0,2 P2,1 A4,1", "@8,3 P8,3 A6,1"
    for weights, outcome in ((BLIND, "petrified"), (MASTER, "live")):
        game = table(MEADOW, red=red, blue=blue)
        table_of(game).now().weights[0] = weights
        for _ in range(6):
            seat = awaited(game)
            game.stand_in(seat, "master" if seat == "red" else "expert")
        assert standing(game, "red")["state"] == outcome


def twins():
    """States that differ only in the dice to come, staged or from the secret."""
    for seed in range(8):
        game = crowded_table(random.Random(seed))
        for _ in range(6):
            state, twin = state_of(game), state_of(crowded_table(random.Random(f"other {seed}")))
            twin.load(state.save())
            twin.change_dice(b"another secret")
            yield state, twin
            game.stand_in(awaited(game), "standard")
            if awaited(game) is None:
                break


def test_its_orders_owe_nothing_to_the_dice_to_come():
    """In positions where it does look ahead, and where that changes what it does."""
    changed = 0
    for state, twin in twins():
        given = orders(state)
        assert orders(twin) == given
        changed += given != orders(state, BLIND)
    assert changed >= 2


def test_a_look_ahead_that_draws_on_the_secret_is_caught(monkeypatch):
    def peeking(state):
        secret = b"%d" % state.dice("throw").below(1 << 30)
        monkeypatch.setattr(LookAhead, "_play_out", lambda *given: honest(*given[:2], secret))
        return orders(state)

    honest = LookAhead._play_out
    assert any(peeking(state) != peeking(twin) for state, twin in twins())


@pytest.mark.parametrize("future", [SEVEN, DOUBLES])
def test_nor_does_its_hint(future):
    one, other = (table(HARBOUR, [PLAIN, *rest], **HARBOUR_PIECES) for rest in ([], [future] * 9))
    assert one.hint("red") == other.hint("red")


def test_any_weights_within_their_ranges_play_legally():
    for seed in range(30):
        chance = random.Random(seed)
        weights = {
            name: chance.choice([least, most, chance.randint(least, most)])
            for name, (least, most) in TUNING.ranges.items()
        }
        if seed % 2:
            game = crowded_table(chance).simulate()
        else:
            options = {"board": "random", "size": "36x16"}
            game = Simulation.create("drake", ["red", "blue"], f"any/{seed}", options)
        table_of(game).now().weights.update(dict.fromkeys(range(3), weights))
        for _ in range(12 if seed % 2 else 100):
            if (seat := awaited(game)) is not None:
                game.stand_in(seat, "master")
        assert game.turn > 1


def play_legally(game, end, turns):
    """With every weight at one end of its range, but always looking ahead."""
    weights = {name: ends[end] for name, ends in TUNING.ranges.items()} | {"tension": 10}
    table_of(game).now().weights.update(dict.fromkeys(range(6), weights))
    for _ in range(turns):
        if (seat := awaited(game)) is not None:
            game.stand_in(seat, "master")
    assert game.turn > 1


@pytest.mark.parametrize("end", [0, 1])
@pytest.mark.parametrize("size", ["36x16", f"{MAX_WIDTH}x{MAX_HEIGHT}"])
def test_six_masters_with_extreme_weights_play_on_random_boards(end, size):
    seats = ["red", "blue", "green", "white", "black", "grey"]
    play_legally(
        Simulation.create("drake", seats, "six", {"board": "random", "size": size}), end, 90
    )


@pytest.mark.parametrize("end", [0, 1])
def test_six_masters_with_extreme_weights_fight_on_the_least_board(end):
    """One has nothing but its capital."""
    seats = {
        f"seat{n}": f"@{n % 3},{n // 3} " + f"P{n % 3},{n // 3} A{n % 3},{n // 3}" * (n < 5)
        for n in range(6)
    }
    play_legally(table("www www ~+s", **seats).simulate(), end, 18)


def test_a_file_of_weights_changes_its_play_and_its_own_do_not():
    def scores(weights):
        entrants = {"mine": {"base": "master", **weights}, "own": "master"}
        report = run_tournament(entrants, 8, rules="drake", max_turns=60)
        return {each["name"]: each["score"] for each in report["standings"]}

    assert scores({}) == {"mine": 0.5, "own": 0.5}
    assert scores({f"army_{number}": 40 for number in range(1, 6)})["mine"] < 0.5


def test_it_beats_the_expert_in_games_that_audit():
    wins = 0
    for number in range(30):
        players = ["master:master", "expert:expert"][:: -1 if number % 2 else 1]
        game = Game.create(None, "drake", players, f"master/{number // 2}")
        game.play_ai(to_end=True)
        assert game.audit()["ok"]
        wins += game.status(None)["outcome"]["winners"] == ["master"]
    assert wins >= 20
