"""The computer players: single decisions on drawn boards, and whole games."""

import random
from collections import Counter
from pathlib import Path

from empire import Game, OrderRefused
from empire.drake.known import check
from empire.drake.orders.syntax import FORMS
from empire.ruleset import LEVELS

from ..games import awaited, random_order
from .tables import DOUBLES, PLAIN, goods, standing, table, units

REPLAY = Path(__file__).parents[2] / "replays" / "drake-earth.jsonl.gz"

FIELD = """
    w..w.....w~
    .s.o.c....~
    ..........~
"""
STRAIT = """
    w.w+~~~+..w~
    ....~~~....~
    ....~~~....~
"""


def test_it_takes_wheat_first():
    game = table(FIELD, red="@@0,0 P0,0 P0,0", blue="@9,0")
    game.stand_in("red")
    assert (3, 0) in units(game, "red").values()


def test_it_walks_into_an_unguarded_capital():
    game = table(FIELD, red="@0,0 P0,0 P5,1", blue="@9,0")
    game.stand_in("red")
    assert standing(game, "blue")["state"] == "petrified"


def test_it_guards_its_capital_from_a_stranger():
    game = table(FIELD, red="@0,0 P3,0", blue="@9,0 P9,0 P6,2")
    game.stand_in("red")
    assert units(game, "red") == {"P1": (0, 0)}


def test_it_mines_hauls_and_builds():
    red = "@0,0 P0,0 P3,0 P1,1 oil0,0 chemicals0,0"
    game = table(FIELD, [DOUBLES], red=red, blue="@9,0 P9,0")
    game.stand_in("red")
    assert (units(game, "red").get("A1"), goods(game, "red")) == ((0, 0), {})


def test_the_expert_runs_for_a_second_mine_before_it_produces():
    picture = """
        w..w.....w~
        .s.s.o.c..~
        ..........~
    """
    red = "@0,0 P0,0 P3,0 P1,1 P3,2 oil0,0 chemicals0,0"
    game = table(picture, [DOUBLES], red=red, blue="@9,0 P9,0")
    news = game.stand_in("red", "expert")["news"]
    assert [item["squares"] for item in news if item["kind"] == "produced"] == [[[1, 1], [3, 1]]]


def test_it_strikes_an_army_that_comes_within_reach():
    game = table(FIELD, red="@0,0 P0,0 A1,2", blue="@9,0 P9,0 A3,2")
    game.stand_in("red")
    assert "A1" not in units(game, "blue")


def test_it_bombs_an_army_on_doubles():
    game = table(FIELD, [DOUBLES], red="@0,0 P0,0 F2,2!", blue="@9,0 P9,0 A6,2")
    game.stand_in("red")
    assert "A1" not in units(game, "blue")


def test_it_ships_an_army_over_the_sea_to_take_a_capital():
    game = table(STRAIT, [PLAIN], red="@0,0 P2,0 A3,1 B5,1", blue="@10,0 P10,0")
    for _ in range(16):
        game.stand_in("red") if awaited(game) == "red" else game.order("blue", "end")
    assert standing(game, "blue")["state"] == "petrified"


def test_it_ships_settlers_when_home_is_full():
    game = table(STRAIT, red="@0,0 P2,0 M3,0" + " P3,0" * 9, blue="@10,0 P10,0")
    for _ in range(12):
        game.stand_in("red") if awaited(game) == "red" else game.order("blue", "end")
    assert sum(x >= 7 for id, (x, _) in units(game, "red").items() if id[0] == "P") == 3


def test_whole_games_end_audit_and_use_every_piece():
    seen = set()
    for seed in range(4):
        players = [f"s{n}:{LEVELS[(n + seed) % 3]}" for n in range(4)]
        game = Game.create(None, "drake", players, f"whole/{seed}")
        game.play_ai(to_end=True)
        assert game.status(None)["outcome"]
        assert game.audit()["ok"]
        seen |= {item.get("type", item["kind"]) for item in game.log("s0")}
    assert seen >= {"merchant", "battleship", "airplane", "bomb", "army", "fortified"}
    assert seen >= {"unloaded", "bombed", "petrified"}


def test_standard_beats_easy():
    wins = Counter()
    for number in range(20):
        players = ["standard:standard", "easy:easy"][:: -1 if number % 2 else 1]
        game = Game.create(None, "drake", players, f"levels/{number // 2}")
        game.play_ai(to_end=True)
        wins.update(game.status(None)["outcome"]["winners"])
    assert wins["standard"] >= 15


def crowded_table(chance):
    """A small world that is thick with pieces, where every rule soon comes up."""
    seats = {}
    for name, x in (("red", 0), ("blue", 3), ("green", 6)):
        pieces = f"P{x},0 P{x},1 P{x},2 A{x + 1},0 M{x},2 B{x + 1},3 F{x + 1},1! se{x},0"
        piles = "".join(f" {good}{x},2" for good in ("steel", "oil", "chemicals", "gold") * 2)
        seats[name] = f"{chance.choice(['@', '@@'])}{x},0 {pieces}{piles}"
    picture = """
        w..w..w..
        .s.o.c.gw
        +~.+.~W+.
        ~~~~~~~~~
    """
    throws = [(chance.randint(1, 6), chance.randint(1, 6)) for _ in range(200)]
    return table(picture, throws, **seats)


def test_it_can_take_over_from_any_play_and_every_legal_order_is_accepted():
    verbs = set()
    for seed in range(40):
        chance = random.Random(seed)
        game = crowded_table(chance)
        for _ in range(70):
            if (seat := awaited(game)) is None:
                break
            if chance.random() < 0.15:
                game.stand_in(seat, chance.choice(LEVELS))
            else:
                order = random_order(game, seat, chance)
                verbs.add(order.split()[0])
                game.order(seat, order)
        assert game.audit()["ok"]
    assert verbs >= {form.verb for form in FORMS} - {"capital", "goto", "wake", "auto", "resign"}


def test_a_mangled_step_raises_only_what_the_fold_catches():
    chance, outcomes = random.Random(1), Counter()
    position = crowded_table(chance)._table.now().state.position
    junk = [None, -1, 2**70, 1.5, True, "", "P1", "M1", "nw", "oil", "army", "blue", [], {}]
    junk += [[0, 2], [0, 99], [-1, 0], [0.0, 0], ["e"], [None], ["P3"], {"oil": -1}, {"oil": 2**40}]
    keys = ["unit", "steps", "with", "carry", "at", "type", "corner", "good", "bomb"]
    keys += ["units", "goods", "seat"]
    for _ in range(20_000):
        data = {"unit": chance.choice(["P1", "M1", "F1"]), "at": [0, 2], "steps": ["e"]}
        data |= {key: chance.choice(junk) for key in chance.sample(keys, 3)}
        try:
            check(position, chance.choice(FORMS).verb, data)
            outcomes["legal"] += 1
        except OrderRefused:
            outcomes["refused"] += 1
        except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
            outcomes["malformed"] += 1
    assert min(outcomes[each] for each in ("legal", "refused", "malformed")) > 1000


def test_the_recorded_game_still_folds_to_its_end():
    with Game.open(REPLAY) as game:
        assert game.audit()["ok"]
        assert game.status(None)["outcome"]["reason"] == "conquest"
